#include "scan/ignore_file.hpp"

#include <fnmatch.h>

#include <ranges>

namespace hipguide {
namespace {

Strings parts_of(std::string_view path) {
  Strings parts;
  for (const auto part : std::views::split(path, '/')) {
    if (!part.empty()) parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

// `**` stands for any number of folders.
bool parts_match(const Strings& pattern, const Strings& path) {
  size_t in_pattern = 0;
  std::optional<size_t> after_stars;
  size_t resume = 0;
  for (size_t at = 0; at < path.size();) {
    if (in_pattern < pattern.size() && pattern[in_pattern] == "**") {
      after_stars = ++in_pattern;
      resume = at;
    } else if (in_pattern < pattern.size() &&
               fnmatch(pattern[in_pattern].c_str(), path[at].c_str(), 0) == 0) {
      ++in_pattern;
      ++at;
    } else if (after_stars) {
      in_pattern = *after_stars;
      at = ++resume;
    } else {
      return false;
    }
  }
  return in_pattern == pattern.size();
}

}  // namespace

IgnoreFile::IgnoreFile(std::string_view text) {
  for (std::string line : split_lines(text)) {
    while (line.ends_with(' ') && !line.ends_with("\\ ")) line.pop_back();
    if (line.starts_with('#')) continue;
    const bool ignores = !line.starts_with('!');
    if (!ignores) line.erase(0, 1);
    Strings parts = parts_of(line);
    if (parts.empty()) continue;
    if (parts.size() == 1 && !line.starts_with('/')) parts.insert(parts.begin(), "**");
    // `folder/**` names what the folder holds, and not the folder.
    if (parts.back() == "**") parts.emplace_back("*");
    rules_.push_back({std::move(parts), ignores, line.ends_with('/')});
  }
}

std::optional<bool> IgnoreFile::verdict(std::string_view path, bool is_folder) const {
  const Strings parts = parts_of(path);
  if (parts.empty()) return std::nullopt;
  for (const Rule& rule : std::views::reverse(rules_)) {
    if (rule.folders_only && !is_folder) continue;
    // The name alone rules most patterns out.
    if (fnmatch(rule.parts.back().c_str(), parts.back().c_str(), 0) != 0) continue;
    if (parts_match(rule.parts, parts)) return rule.ignores;
  }
  return std::nullopt;
}

}  // namespace hipguide
