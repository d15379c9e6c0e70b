// Takes out of a run what belongs to one machine or one moment, so that it can be committed.
#pragma once

#include <string>
#include <vector>

#include "runner/observation.hpp"

namespace hipguide {

// Each address, process id, time and temporary name gets a fixed value of the same shape. This
// machine becomes HOST, and its user USER. A line that would lose a text that the step expects, or
// one of the case's signatures, stays as it is.
Observation made_stable(const fs::path& root, const Case& entry, const Step& step,
                        Observation seen);

// Patterns for the texts that the step's expectations ask for, and the case's signatures.
Strings message_patterns(const Case& entry, const Step& step);

}  // namespace hipguide
