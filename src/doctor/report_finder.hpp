// Finds the text of each JSON report in the merged output of many nodes.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace hipguide::doctor {

struct FoundReport {
  size_t line = 0;
  std::string label;  // What srun, pdsh or kubectl put before its lines.
  std::string json;   // Empty if there is damage.
  std::string damage;
};

// In the order of their first lines.
std::vector<FoundReport> find_reports(const Strings& lines);

// The first word that a launcher put before a line, such as "3:" or "[pod/a/doctor]", or empty.
std::string label_of(const std::string& line);

}  // namespace hipguide::doctor
