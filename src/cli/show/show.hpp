// `hipguide show`: a case's page, in the terminal.
#pragma once

#include <string>

#include "runner/observation.hpp"

namespace hipguide {

// A unified diff, with its added and removed lines in colour where that is wanted.
std::string styled_diff(const std::string& diff);

std::string styled_transcript(const Transcript& transcript);

}  // namespace hipguide
