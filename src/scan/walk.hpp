// The files under some paths, without those that git ignores.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide {

struct FoundFile {
  std::string path;
  bool named = false;      // On the command line.
  std::string problem;     // Why a folder could not be listed, or a link followed.
  std::string other_name;  // Of the same file through a link, if only that one tells its language.
};

struct NamedFolder {
  std::string path;
  size_t first_file;
  size_t end_file;
};

struct Listing {
  // Each once: in the order of the paths, then by name, with what only links reach last.
  std::vector<FoundFile> files;
  size_t ignored = 0;
  std::vector<NamedFolder> folders_with_ignored;
};

// Throws InputError for a path that is missing.
Listing find_files(const Strings& paths, bool honour_ignores, const Strings& excluded);

}  // namespace hipguide
