#pragma once

#include "support/text.hpp"

namespace hipguide::doctor {

// Prints the nodes whose reports differ from most of the others, and returns the exit status.
// A path is a file of reports, a folder of such files, or "-" for standard input.
int compare_reports(const Strings& paths, bool as_json);

}  // namespace hipguide::doctor
