#pragma once

#include "support/text.hpp"

namespace hipguide {

struct ScanOptions {
  Strings paths;
  Strings excluded;  // Patterns, as in .gitignore.
  bool json = false;
  bool sarif = false;
  bool no_ignore = false;
};

int scan_paths(const ScanOptions& options);

}  // namespace hipguide
