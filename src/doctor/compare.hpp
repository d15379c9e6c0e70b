// The nodes whose reports differ from most of the others.
#pragma once

#include <set>

#include "support/text.hpp"

namespace hipguide::doctor {

struct Difference {
  std::string what;
  std::string value;
  std::string usual;  // Empty if no value is the commonest.
  std::string detail;
  Strings nodes;
};

struct Comparison {
  size_t reports = 0;
  std::vector<Difference> differences;
  std::set<std::string> odd_nodes;
  Strings unreadable;
};

// A path is a file of reports, a folder of such files, or "-" for standard input.
Comparison compare_reports(const Strings& paths);

std::string as_text(const Comparison& comparison);
std::string as_json(const Comparison& comparison);

}  // namespace hipguide::doctor
