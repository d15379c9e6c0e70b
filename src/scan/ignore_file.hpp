#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace hipguide {

// The patterns of one .gitignore.
class IgnoreFile {
 public:
  explicit IgnoreFile(std::string_view text);

  // Whether a path, from this file's folder, is ignored. Empty if no pattern names it.
  std::optional<bool> verdict(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    Strings parts;
    bool ignores;
    bool folders_only;
  };
  std::vector<Rule> rules_;
};

}  // namespace hipguide
