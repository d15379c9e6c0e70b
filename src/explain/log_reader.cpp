#include "explain/log_reader.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <iostream>
#include <memory>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace hipguide {
namespace {

void refuse_archive(const std::string& name, std::string_view start) {
  for (const auto& [magic, command] : {std::pair{"PK\x03\x04", "unzip -p"},
                                       {"\x28\xB5\x2F\xFD", "zstdcat"},
                                       {"\3757zXZ", "xzcat"},
                                       {"BZh91AY", "bzcat"}}) {
    if (!start.starts_with(magic)) continue;
    throw InputError(name + " is compressed, and not with gzip. Try: " + command +
                     " FILE | hipguide explain -");
  }
}

std::string utf16_mark(std::string_view start) {
  const std::string mark(start.substr(0, 2));
  return mark == "\xFF\xFE" || mark == "\xFE\xFF" ? mark : "";
}

}  // namespace

void read_log(const std::string& path, const LineHandler& handler) {
  const std::string name = path == "-" ? "the input" : plain_text(path);
  // zlib passes on unchanged whatever is not gzip.
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(
      path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw InputError("cannot read " + name + ": " + std::strerror(errno));

  LogCleaner cleaner(handler);
  std::string buffer(size_t{1} << 16, '\0');
  std::string mark;
  bool read_some = false;
  int status = Z_OK;
  while (status == Z_OK) {
    const int size = gzread(file.get(), buffer.data(), buffer.size());
    gzerror(file.get(), &status);  // The next read would clear it.
    if (size <= 0) break;
    const std::string_view chunk(buffer.data(), size);
    if (!std::exchange(read_some, true)) {
      refuse_archive(name, chunk);
      mark = utf16_mark(chunk);
    }
    // UTF-16 with no mark needs no decoding, since the cleaner drops its zero bytes.
    cleaner.feed(mark.empty() ? chunk : std::string_view(to_utf8(mark + std::string(chunk))));
  }
  const std::string system_error = std::strerror(errno);
  cleaner.finish();

  if (status == Z_OK) return;
  if (status == Z_ERRNO) throw InputError("cannot read " + name + ": " + system_error);
  if (!read_some) throw InputError("cannot read " + name + ": its gzip data is damaged");
  // A job that was killed leaves such a log, and its start still tells.
  std::cerr << "hipguide: " << name << " is cut short or damaged; using the part before that\n";
}

}  // namespace hipguide
