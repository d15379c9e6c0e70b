#include "scan/file_scanner.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <set>
#include <system_error>

#include "scan/cuda_text.hpp"
#include "scan/findings.hpp"
#include "scan/language.hpp"
#include "scan/placeholders.hpp"
#include "support/archive.hpp"
#include "support/encoding.hpp"

namespace hipguide {
namespace {

using namespace std::string_view_literals;
using binary::Bytes;
using binary::mebibyte;

constexpr int deepest_nesting = 4;
constexpr uint64_t largest_source = 256 * mebibyte;
constexpr size_t searched_for_cuda = mebibyte;
constexpr size_t first_block_size = 4096;
constexpr size_t longest_name = 1024;

// These bound the time that an archive can take. Matching is far slower than unpacking.
uint64_t most_unpacked(uint64_t size) { return 1000 * size + 1024 * mebibyte; }
uint64_t most_matched(uint64_t size) { return 100 * size + largest_source; }

// A file on disk, a member of an archive, or what a compressed file unpacks to.
struct Content {
  std::string name;    // Tells its language.
  std::string member;  // As it is shown. Empty for the file on disk.
  Stream& stream;
  std::optional<uint64_t> size;
  const Bytes* on_disk = nullptr;
  int depth = 0;
};

std::string member_of(const Content& outer, const std::string& name) {
  const std::string shown = printable_path(name.substr(0, longest_name));
  return outer.member.empty() ? shown : outer.member + "(" + shown + ")";
}

bool is_text(std::string_view start) {
  TextDecoder decoder(start);
  const std::string_view text = decoder.decode(start);
  const auto is_control = [](uint8_t code) { return code < '\t' || (code > '\r' && code < ' '); };
  return 20 * std::ranges::count_if(text, is_control) <= std::ssize(text);
}

// Whether the name says that there is something for scan inside.
bool promises_code(const std::string& name) {
  const std::string inner = name_without_compression(name);
  return is_source_name(inner) || is_archive_name(inner) || is_gpu_code_name(inner) ||
         (inner != name && is_library_name(inner));
}

Packing packing_for(const Content& content, std::string_view start) {
  const Packing packing = packing_of(start);
  if (packing != Packing::none) return packing;
  // The oldest tar has no magic, and a zip file may start with a script that runs it.
  if (extension_of(content.name) == "tar") return Packing::tar;
  return is_zip_name(content.name) ? Packing::zip : Packing::none;
}

// Throws for a file that is known by its start to hide what scan would read.
void refuse_closed_formats(const Content& content, std::string_view start) {
  if (start.starts_with("version https://git-lfs") &&
      (promises_code(content.name) || is_library_name(content.name))) {
    throw Damage("it is only a Git LFS pointer: run git lfs pull");
  }
  if (start.starts_with("!<thin>\n")) {
    throw Damage("a thin archive holds only names: scan the objects themselves");
  }
  if (start.starts_with("7z\xbc\xaf\x27\x1c") || start.starts_with("Rar!\x1a\x07") ||
      start.starts_with("\xed\xab\xee\xdb")) {
    throw Damage("scan cannot open 7z, RAR or RPM files: unpack it first");
  }
  if (start.starts_with("MZ") && (contains(start, ".nv_fatb") || contains(start, ".hip_fat"))) {
    throw Damage("it is a Windows binary, whose GPU code scan cannot read");
  }
}

}  // namespace

class FileScanner::Reading {
 public:
  Reading(FileScanner& scanner, const FoundFile& file, const Bytes& bytes)
      : scanner_(scanner), file_(file), bytes_(bytes), matched_(most_matched(bytes.size())) {}

  FileReport run() && {
    std::string block;
    uint64_t at = 0;
    Stream stream([&]() -> std::string_view {
      block = bytes_.peek(at, at == 0 ? first_block_size : Bytes::block_size);
      at += block.size();
      return block;
    });
    const std::string& name = file_.other_name.empty() ? file_.path : file_.other_name;
    const bool known = attempt({name, "", stream, bytes_.size(), &bytes_});
    if (report_.problems.empty()) {
      if (known) {
        report_.read = std::max<size_t>(report_.read, 1);
      } else if (file_.named) {
        report_.problems.push_back({"", "not a binary, and not in a language that scan reads"});
      }
    }
    return std::move(report_);
  }

 private:
  // This and read() return whether it was of a kind that scan reads.
  bool attempt(const Content& content) {
    try {
      return read(content);
    } catch (const Damage& damage) {
      const std::string cause = printable_path(damage.what());
      const std::string inner = name_without_compression(content.name);
      if (is_never_code(inner) && !(file_.named && content.depth == 0)) return false;
      report_.problems.push_back({content.member, cause});
      if (!is_source_name(inner)) {
        report_.binaries.push_back({.member = content.member, .damage = {cause}});
      }
      return true;
    }
  }

  bool read(const Content& content) {
    const std::string start(content.stream.peek(first_block_size));
    // What macOS keeps beside a file, under a name that ends in the same way, and an empty zip.
    if (start.starts_with("\0\5\26\7"sv)) return false;
    if (start.starts_with("PK\5\6")) return true;
    if (content.depth > deepest_nesting) {
      throw Damage("it is inside more than " + std::to_string(deepest_nesting) + " archives");
    }
    refuse_closed_formats(content, start);
    if (is_binary(start)) {
      report_binary(report_, content.member, scanner_.rules_, inspect_binary(bytes_of(content)));
    } else if (const Packing packing = packing_for(content, start); is_compression(packing)) {
      return read_compressed(content, packing);
    } else if (packing != Packing::none) {
      read_archive(content, packing);
    } else if (is_notebook_name(content.name)) {
      report_notebook(report_, content.member, scanner_.matcher_, text_of(content));
    } else if (content.depth == 0 && !file_.named && is_install_guide_name(content.name)) {
      report_guide(report_, scanner_.matcher_, content.stream.peek(searched_for_cuda));
      return false;
    } else {
      return read_text_file(content, start);
    }
    return true;
  }

  bool read_text_file(const Content& content, std::string_view start) {
    const std::string& name = content.name;
    std::optional<Language> language = language_of_name(name);
    if (!language) language = language_of_shebang(start);
    if (!language && promises_code(name)) {
      throw Damage("it is damaged, or in a format that scan cannot read");
    }
    if (!language && !is_never_code(name) && is_text(start)) {
      if (name.empty()) throw Damage("its name cannot be decoded");
      const std::string_view text = content.stream.peek(searched_for_cuda);
      if (extension_of(name) == "ptx") {
        GpuBinary ptx = inspect_ptx(text);
        if (ptx.targets.empty()) return false;
        report_binary(report_, content.member, scanner_.rules_, std::move(ptx));
        return true;
      }
      if (find_gpu_function(text) != std::string_view::npos ||
          (is_template_name(name) && mentions_cuda(text) && is_filled_cuda(text))) {
        language = Language::cpp;
      }
    }
    if (!language) return false;
    report_source(report_, content.member,
                  scanner_.matcher_.scan(text_of(content), *language, is_template_name(name)));
    if (!is_text(start)) {
      report_.problems.push_back({content.member, "it is not text in UTF-8, UTF-16 or Latin-1"});
    }
    return true;
  }

  static bool is_filled_cuda(std::string_view text) {
    std::string code(text);
    fill_placeholders(code, Language::cpp);
    return is_cuda_source(code) || is_cuda_fragment(code);
  }

  bool read_compressed(const Content& content, Packing compression) {
    Stream stream(metered(decompress(content.stream, compression)));
    const std::string name = name_without_compression(content.name);
    Content inner{name, content.member, stream, std::nullopt, nullptr, content.depth};
    // A compressed tar file is one archive.
    if (packing_for(inner, stream.peek(packing_start_size)) == Packing::tar) return read(inner);
    inner.member = member_of(content, name.substr(name.rfind('/') + 1));
    ++inner.depth;
    return attempt(inner);
  }

  void read_archive(const Content& content, Packing packing) {
    if (content.on_disk == nullptr && packing != Packing::zip) {
      ArchiveReader reader(content.stream, packing);
      read_members(content, reader);
      return;
    }
    const Bytes bytes = bytes_of(content);
    ArchiveReader reader(
        {bytes.size(), [&](uint64_t at, char* to, size_t size) { bytes.copy(at, to, size); }},
        packing);
    read_members(content, reader);
  }

  void read_members(const Content& archive, ArchiveReader& reader) {
    const auto normal = [](const std::string& name) {
      return fs::path(name).lexically_normal().string();
    };
    std::set<std::string> sources;
    std::vector<ArchiveMember> links;
    while (const std::optional<ArchiveMember> member = reader.next()) {
      if (report_.findings.size() + report_.problems.size() > most_matches) {
        throw Damage("it has over 100,000 findings or problems, and the rest was not read");
      }
      bytes_.budget().spend(first_block_size + member->name.size() + member->link.size());
      if (!member->link.empty()) {
        if (!is_source_name(member->name)) continue;
        links.push_back(*member);
        sources.insert(normal(member->name));
        continue;
      }
      Stream stream(metered([&] { return reader.read(); }));
      if (attempt({member->name, member_of(archive, member->name.empty() ? "?" : member->name),
                   stream, member->size, nullptr, archive.depth + 1})) {
        sources.insert(normal(member->name));
      }
    }
    for (const ArchiveMember& link : links) {
      if (sources.contains(normal(link.link))) continue;
      report_.problems.push_back(
          {member_of(archive, link.name),
           "a link to " + printable_path(link.link) + ", which was not read"});
    }
  }

  BlockSource metered(BlockSource source) {
    return [this, source = std::move(source)] {
      const std::string_view block = source();
      bytes_.budget().spend(block.size());
      return block;
    };
  }

  Bytes bytes_of(const Content& content) {
    if (content.on_disk != nullptr) return *content.on_disk;
    binary::Spool spool(content.size, bytes_.budget());
    for (std::string_view block; !(block = content.stream.next()).empty();) spool.append(block);
    return std::move(spool).finish();
  }

  std::string_view text_of(const Content& content) {
    const auto check = [](uint64_t size) {
      if (size <= largest_source) return;
      throw Damage("larger than " + std::to_string(largest_source / mebibyte) + " MiB");
    };
    check(content.size.value_or(0));
    std::string& text = scanner_.buffer_;
    text.clear();
    for (std::string_view block; !(block = content.stream.next()).empty();) {
      check(text.size() + block.size());
      matched_.spend(block.size());
      text += block;
    }
    return text;
  }

  FileScanner& scanner_;
  const FoundFile& file_;
  const Bytes& bytes_;
  binary::Budget matched_;
  FileReport report_{.path = file_.path, .named = file_.named};
};

FileReport FileScanner::scan(const FoundFile& file, const Bytes& bytes) {
  return Reading(*this, file, bytes).run();
}

FileReport FileScanner::scan(const FoundFile& file) {
  const auto unread = [&](const std::string& cause, bool matters = true) {
    FileReport report{.path = file.path};
    if (matters || file.named) report.problems.push_back({"", cause});
    return report;
  };
  const auto unopened = [&] {
    const std::string cause = std::generic_category().message(errno);
    return unread(cause, !is_never_code(file.path));
  };
  if (!file.problem.empty()) return unread(file.problem);
  // Opening a device can act on it, and opening a pipe can wait for ever.
  struct stat status{};
  if (stat(file.path.c_str(), &status) != 0) return unopened();
  if (!S_ISREG(status.st_mode)) return unread("not a regular file", promises_code(file.path));
  const int descriptor = open(file.path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return unopened();
  try {
    binary::Budget budget(most_unpacked(status.st_size));
    return scan(file, Bytes(std::make_shared<FileDescriptor>(descriptor), status.st_size, budget));
  } catch (const std::bad_alloc&) {
    return unread("there is not enough memory to read it");
  }
}

}  // namespace hipguide
