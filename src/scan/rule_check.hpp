// Holds a case's scan rules to its own files and to their examples.
#pragma once

#include <string>
#include <vector>

#include "catalog/case.hpp"

namespace hipguide {

struct RuleProblem {
  int line = 0;  // In the case's match_file.
  std::string message;
};

// Compiles nothing. Throws InputError for a pattern that is not well formed.
std::vector<RuleProblem> check_scan_rules(const Case& entry);

}  // namespace hipguide
