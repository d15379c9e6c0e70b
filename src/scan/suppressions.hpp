// Comments such as `hipguide: ignore[wavefront/shuffle-width]`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "support/text.hpp"

namespace hipguide {

class Suppressions {
 public:
  static constexpr std::string_view marker = "hipguide:";

  // `comment` starts at the marker.
  void add(std::string_view comment, uint32_t line) {
    const std::string text =
        trim(comment.substr(marker.size(), comment.find('\n') - marker.size()));
    const std::string verb = text.substr(0, text.find_first_of("[ \t*"));
    if (verb == "ignore-next-line") {
      ++line;
    } else if (verb == "ignore-file") {
      line = every_line;
    } else if (verb != "ignore") {
      return;
    }
    const std::string rest = trim(text.substr(verb.size()));
    if (!rest.starts_with('[')) {
      silenced_.emplace(line, "");
      return;
    }
    for (const std::string& name :
         split_lines(replace_all(rest.substr(1, rest.find(']') - 1), ",", "\n"))) {
      if (!trim(name).empty()) silenced_.emplace(line, trim(name));
    }
  }

  // A case is named by its id, its chapter or its slug.
  bool covers(const std::string& id, uint32_t line) const {
    if (silenced_.empty()) return false;
    const size_t slash = id.find('/');
    return std::ranges::any_of(
        Strings{"", id, id.substr(0, slash), id.substr(slash + 1)}, [&](const std::string& name) {
          return silenced_.contains({line, name}) || silenced_.contains({every_line, name});
        });
  }

 private:
  static constexpr uint32_t every_line = 0;
  std::set<std::pair<uint32_t, std::string>> silenced_;
};

}  // namespace hipguide
