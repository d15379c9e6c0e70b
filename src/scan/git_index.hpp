// What a git repository tracks. It is read without git, which a container may lack, and which
// refuses a checkout that another user owns.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {

class GitIndex {
 public:
  // `top` holds .git. Null if what it tracks cannot be told.
  static std::shared_ptr<const GitIndex> read(const fs::path& top);
  static std::optional<GitIndex> parse(std::string_view bytes, size_t hash_size);

  // Paths are from the top. A folder is tracked if anything in it is.
  bool tracks(std::string_view path) const;
  bool is_submodule(std::string_view path) const;
  const fs::path& exclude_file() const { return exclude_file_; }

 private:
  Strings paths_;  // Sorted, as git keeps them.
  Strings submodules_;
  fs::path exclude_file_;
};

}  // namespace hipguide
