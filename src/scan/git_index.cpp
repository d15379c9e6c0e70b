// The layout is that of git's gitformat-index.
#include "scan/git_index.hpp"

#include <algorithm>
#include <climits>
#include <fstream>
#include <sstream>

namespace hipguide {
namespace {

uint32_t big_endian(std::string_view bytes) {
  uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
  return value;
}

// Empty if it cannot be read.
std::string contents_of(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return "";
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

// Version 4 starts each path with how many bytes to drop from the one before.
size_t take_count(std::string_view& bytes) {
  size_t count = 0;
  while (!bytes.empty()) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    count |= byte & 0x7f;
    if (byte < 0x80) break;
    count = (count + 1) << 7;
  }
  return count;
}

}  // namespace

std::optional<GitIndex> GitIndex::parse(std::string_view bytes, size_t hash_size) {
  constexpr size_t header_size = 12;
  constexpr size_t mode_at = 24;
  constexpr size_t hash_at = 40;
  constexpr uint32_t submodule_mode = 0160000;
  constexpr uint32_t has_more_flags = 0x4000;
  if (!bytes.starts_with("DIRC") || bytes.size() < header_size) return std::nullopt;
  const uint32_t version = big_endian(bytes.substr(4, 4));
  if (version < 2 || version > 4) return std::nullopt;
  GitIndex index;
  std::string path;
  std::string_view rest = bytes.substr(header_size);
  for (uint32_t left = big_endian(bytes.substr(8, 4)); left > 0; --left) {
    size_t fixed = hash_at + hash_size + 2;
    if (rest.size() < fixed + 2) return std::nullopt;
    const uint32_t mode = big_endian(rest.substr(mode_at, 4));
    if ((big_endian(rest.substr(fixed - 2, 2)) & has_more_flags) != 0) fixed += 2;
    rest.remove_prefix(fixed);
    const size_t dropped = version == 4 ? take_count(rest) : path.size();
    const size_t length = rest.find('\0');
    if (dropped > path.size() || length > PATH_MAX) return std::nullopt;
    path.replace(path.size() - dropped, dropped, rest.substr(0, length));
    if (path.size() > PATH_MAX) return std::nullopt;
    const size_t zeros = version == 4 ? 1 : 8 - (fixed + length) % 8;
    rest.remove_prefix(std::min(length + zeros, rest.size()));
    index.paths_.push_back(path);
    if (mode == submodule_mode) index.submodules_.push_back(path);
  }
  // A split index keeps most of its paths in another file.
  while (rest.size() >= 8 + hash_size) {
    if (rest.starts_with("link")) return std::nullopt;
    rest.remove_prefix(std::min(8 + size_t{big_endian(rest.substr(4, 4))}, rest.size()));
  }
  if (rest.size() != hash_size || !std::ranges::is_sorted(index.paths_)) return std::nullopt;
  return index;
}

std::shared_ptr<const GitIndex> GitIndex::read(const fs::path& top) {
  constexpr std::string_view pointer = "gitdir:";
  fs::path folder = top / ".git";
  // In a submodule or a second work tree, .git is a file that names the folder.
  if (const std::string text = contents_of(folder); text.starts_with(pointer)) {
    folder = top / trim(text.substr(pointer.size()));
  }
  const fs::path common = folder / trim(contents_of(folder / "commondir"));
  std::error_code error;
  if (!fs::is_directory(folder, error)) return nullptr;
  std::optional<GitIndex> index = GitIndex();
  if (fs::exists(folder / "index", error) || error) {
    const bool sha256 = contains(contents_of(common / "config"), "objectformat = sha256");
    index = parse(contents_of(folder / "index"), sha256 ? 32 : 20);
  }
  if (!index) return nullptr;
  index->exclude_file_ = common / "info/exclude";
  return std::make_shared<GitIndex>(std::move(*index));
}

bool GitIndex::tracks(std::string_view path) const {
  if (std::ranges::binary_search(paths_, path, std::less<std::string_view>{})) return true;
  const std::string folder = std::string(path) + "/";
  const auto next = std::ranges::lower_bound(paths_, folder);
  return next != paths_.end() && next->starts_with(folder);
}

bool GitIndex::is_submodule(std::string_view path) const {
  return std::ranges::binary_search(submodules_, path, std::less<std::string_view>{});
}

}  // namespace hipguide
