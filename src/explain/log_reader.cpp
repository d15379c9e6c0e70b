#include "explain/log_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {

std::string read_log(const std::string& path, const LineHandler& handler) {
  const std::string name = path == "-" ? "the input" : plain_text(path);
  const auto unreadable = [&](const std::string& cause) {
    return InputError("cannot read " + name + ": " + cause);
  };
  const FileDescriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY));
  if (file.get() < 0) throw unreadable(std::strerror(errno));
  std::string buffer(size_t{1} << 16, '\0');
  Stream stored([&] {
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    if (size < 0) throw unreadable(std::strerror(errno));
    return std::string_view(buffer.data(), size);
  });
  const Packing packing = packing_of(stored.peek(packing_start_size));
  if (packing == Packing::zip) {
    throw InputError(name + " is a zip archive. Try: unzip -p FILE | hipguide explain -");
  }

  LogCleaner cleaner(handler);
  bool read_some = false;
  std::string warning;
  try {
    Stream log(is_compression(packing) ? decompress(stored, packing)
                                       : BlockSource([&] { return stored.next(); }));
    TextDecoder decoder(log.peek(TextDecoder::start_size));
    for (std::string_view block = log.next(); !block.empty(); block = log.next()) {
      cleaner.feed(decoder.decode(block));
      read_some = true;
    }
  } catch (const Damage& damage) {
    if (!read_some) throw unreadable(damage.what());
    // A job that was killed leaves such a log, and its start still tells.
    warning = name + " is cut short or damaged; using the part before that";
  }
  cleaner.finish();
  return warning;
}

}  // namespace hipguide
