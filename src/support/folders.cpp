#include "support/folders.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace hipguide {

Strings names_in(const fs::path& folder) {
  Strings names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names, [](const std::string& left, const std::string& right) {
    return strverscmp(left.c_str(), right.c_str()) < 0;
  });
  return names;
}

std::vector<fs::path> newest_first(const fs::path& folder, std::string_view prefix) {
  std::vector<fs::path> found;
  const Strings names = names_in(folder);
  for (const std::string& name : std::views::reverse(names)) {
    if (name.starts_with(prefix)) found.push_back(folder / name);
  }
  return found;
}

}  // namespace hipguide
