// `hipguide show`: a case's page, in the terminal.
#pragma once

#include <string>

namespace hipguide {

// A unified diff, with its added and removed lines in colour where that is wanted.
std::string styled_diff(const std::string& diff);

}  // namespace hipguide
