// Reads back what as_json() wrote.
#pragma once

#include <string>
#include <vector>

#include "doctor/report.hpp"

namespace hipguide::doctor {

struct StoredReports {
  std::vector<Report> reports;
  Strings losses;  // Each report that is damaged or missing: where, and why.
};

// Every report in a text, however they are indented, joined, labelled or mixed with other output.
StoredReports parse_reports(const std::string& text);

}  // namespace hipguide::doctor
