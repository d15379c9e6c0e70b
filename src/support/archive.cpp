#include "support/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <filesystem>

#include "support/text.hpp"

namespace hipguide {
namespace {

using namespace std::string_view_literals;

constexpr size_t block_size = 65536;
constexpr std::string_view gzip_magic = "\x1f\x8b\x08";

// libarchive does not check gzip's checksum, so it would pass garbled text as sound.
class Gunzip {
 public:
  explicit Gunzip(Stream& packed) : packed_(packed) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, gzip_only + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  std::string_view read() {
    stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
    stream_.avail_out = output_.size();
    while (stream_.avail_out == output_.size()) {
      if (input_.empty()) input_ = packed_.next();
      if (between_parts_) {
        if (input_.empty()) break;
        // Zeros may pad a file, and another may be joined to it.
        input_.remove_prefix(std::min(input_.find_first_not_of('\0'), input_.size()));
        if (input_.empty()) continue;
        inflateReset(&stream_);
      }
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input_.data()));
      stream_.avail_in = input_.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      input_.remove_prefix(input_.size() - stream_.avail_in);
      if (status == Z_BUF_ERROR) throw Damage("its gzip data is cut short");
      between_parts_ = status == Z_STREAM_END;
      if (status != Z_OK && !between_parts_) throw Damage("its gzip data is corrupt");
    }
    return {output_.data(), output_.size() - stream_.avail_out};
  }

 private:
  Stream& packed_;
  z_stream stream_{};
  std::string_view input_;
  std::string output_ = std::string(block_size, '\0');
  bool between_parts_ = false;
};

// libarchive drops a name that the thread's locale cannot spell.
class Utf8Names {
 public:
  Utf8Names() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    outer_ = uselocale(utf8);
  }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { uselocale(outer_); }

 private:
  locale_t outer_;
};

// Each of these adds to what the static program links: see ../CMakeLists.txt.
void enable(archive* handle, Packing packing) {
  if (packing == Packing::zip) archive_read_support_format_zip_seekable(handle);
  if (packing == Packing::ar) archive_read_support_format_ar(handle);
  if (packing == Packing::tar) {
    archive_read_support_format_tar(handle);
    archive_read_set_format_option(handle, "tar", "read_concatenated_archives", "1");
  }
  if (packing == Packing::xz) archive_read_support_filter_xz(handle);
  if (packing == Packing::bzip2) archive_read_support_filter_bzip2(handle);
  if (packing == Packing::zstd) archive_read_support_filter_zstd(handle);
  if (is_compression(packing)) {
    archive_read_support_format_raw(handle);
    archive_read_support_format_empty(handle);
  }
}

std::string text_of(const char* text) { return text == nullptr ? "" : text; }

}  // namespace

struct ArchiveReader::State {
  Packing packing;
  Stream* stream = nullptr;
  SeekableInput file{};
  uint64_t position = 0;
  std::string input;
  std::string output = std::string(block_size, '\0');
  std::exception_ptr failure;  // An exception must not pass through libarchive.
  std::unique_ptr<archive, int (*)(archive*)> handle{nullptr, archive_read_free};
  size_t headers_read = 0;
  bool encrypted = false;
  bool gave_up = false;

  static la_ssize_t read_input(archive* /*handle*/, void* self, const void** block) {
    State& state = *static_cast<State*>(self);
    try {
      const std::string_view bytes = state.stream ? state.stream->next() : state.read_file();
      state.position += bytes.size();
      *block = bytes.data();
      return std::ssize(bytes);
    } catch (...) {
      state.failure = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  std::string_view read_file() {
    input.resize(std::min<uint64_t>(block_size / 4, file.size - position));
    file.copy(position, input.data(), input.size());
    return input;
  }

  static la_int64_t seek(archive* /*handle*/, void* self, la_int64_t offset, int origin) {
    State& state = *static_cast<State*>(self);
    const uint64_t base = origin == SEEK_CUR   ? state.position
                          : origin == SEEK_END ? state.file.size
                                               : 0;
    if (base + offset > state.file.size) return ARCHIVE_FATAL;
    state.position = base + offset;
    return static_cast<la_int64_t>(state.position);
  }

  static la_int64_t skip(archive* /*handle*/, void* self, la_int64_t wanted) {
    State& state = *static_cast<State*>(self);
    const uint64_t count = std::min<uint64_t>(wanted, state.file.size - state.position);
    state.position += count;
    return static_cast<la_int64_t>(count);
  }

  void open() {
    handle.reset(archive_read_new());
    if (!handle) throw std::bad_alloc();
    enable(handle.get(), packing);
    archive_read_set_callback_data(handle.get(), this);
    archive_read_set_read_callback(handle.get(), read_input);
    if (stream == nullptr) {
      archive_read_set_seek_callback(handle.get(), seek);
      archive_read_set_skip_callback(handle.get(), skip);
    }
    if (archive_read_open1(handle.get()) != ARCHIVE_OK) {
      if (failure || packing != Packing::zip) fail("it is damaged");
      throw Damage("its list of members is missing, so it is probably cut short");
    }
    if (is_compression(packing) && archive_filter_count(handle.get()) < 2) {
      throw Damage("its header is damaged");
    }
  }

  // libarchive gives a zip file up at one corrupt member, though the others stand alone.
  void resume() {
    position = 0;
    open();
    archive_entry* entry = nullptr;
    for (size_t left = headers_read; left > 0; --left)
      archive_read_next_header(handle.get(), &entry);
  }

  [[noreturn]] void fail(const std::string& summary) const {
    if (failure) std::rethrow_exception(failure);
    const std::string cause = trim(plain_text(text_of(archive_error_string(handle.get()))));
    throw Damage(cause.empty() ? summary : summary + ": " + cause);
  }

  // libarchive takes a cut between two members for the end.
  void check_end() const {
    if (failure) std::rethrow_exception(failure);
    const la_int64_t used = archive_filter_bytes(handle.get(), 0);
    if ((packing == Packing::tar && used == archive_read_header_position(handle.get())) ||
        (packing == Packing::ar && std::cmp_less(used, position))) {
      throw Damage("it is cut short after a member");
    }
  }
};

ArchiveReader::ArchiveReader(Stream& input, Packing packing)
    : state_(new State{.packing = packing, .stream = &input}) {
  state_->open();
}

ArchiveReader::ArchiveReader(SeekableInput input, Packing packing)
    : state_(new State{.packing = packing, .file = std::move(input)}) {
  state_->open();
}

ArchiveReader::~ArchiveReader() = default;

std::optional<ArchiveMember> ArchiveReader::next() {
  const Utf8Names names;
  if (std::exchange(state_->gave_up, false)) state_->resume();
  for (archive_entry* entry = nullptr;;) {
    ++state_->headers_read;
    const int status = archive_read_next_header(state_->handle.get(), &entry);
    if (status == ARCHIVE_EOF) {
      state_->check_end();
      return std::nullopt;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
      state_->fail("it is damaged, and the rest was not read");
    }
    ArchiveMember member{.name = text_of(archive_entry_pathname(entry)),
                         .link = text_of(archive_entry_hardlink(entry))};
    if (const char* target = archive_entry_symlink(entry)) {
      member.link = std::filesystem::path(member.name).parent_path() / target;
    }
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    if (archive_entry_size_is_set(entry) != 0) member.size = archive_entry_size(entry);
    state_->encrypted = archive_entry_is_encrypted(entry) != 0;
    return member;
  }
}

std::string_view ArchiveReader::read() {
  if (state_->encrypted) throw Damage("it is encrypted");
  std::string& output = state_->output;
  const la_ssize_t count = archive_read_data(state_->handle.get(), output.data(), output.size());
  state_->gave_up = count == ARCHIVE_FATAL && state_->packing == Packing::zip;
  if (count < 0) state_->fail("it cannot be unpacked");
  return {output.data(), static_cast<size_t>(count)};
}

Packing packing_of(std::string_view start) {
  constexpr size_t tar_magic_at = 257;
  const std::string_view tar_magic = start.substr(std::min(tar_magic_at, start.size()), 8);
  if (tar_magic.starts_with("ustar\0"sv) || tar_magic == "ustar  \0"sv) return Packing::tar;
  for (const auto& [magic, packing] : {std::pair{gzip_magic, Packing::gzip},
                                       {"\3757zXZ\0"sv, Packing::xz},
                                       {"\x28\xb5\x2f\xfd", Packing::zstd},
                                       {"P*M\x18", Packing::zstd},  // As pzstd starts.
                                       {"PK\3\4", Packing::zip},
                                       {"!<arch>\n", Packing::ar}}) {
    if (start.starts_with(magic)) return packing;
  }
  if (start.starts_with("BZh") && start.size() > 4) {
    // A block, or the end of an empty file.
    const std::string_view next = start.substr(4, 6);
    if (next == "1AY&SY" || next == "\x17rE8P\x90") return Packing::bzip2;
  }
  return Packing::none;
}

BlockSource decompress(Stream& packed, Packing compression) {
  if (compression == Packing::gzip) {
    return [gunzip = std::make_shared<Gunzip>(packed)] { return gunzip->read(); };
  }
  const auto reader = std::make_shared<ArchiveReader>(packed, compression);
  if (!reader->next()) return [] { return std::string_view(); };
  return [reader] { return reader->read(); };
}

}  // namespace hipguide
