// Layer 4's checks of the *_VISIBLE_DEVICES variables.
#pragma once

#include "doctor/machine.hpp"

namespace hipguide::doctor {

// Sets `machine.visible`.
Outcome check_masks(Machine& machine);
Outcome check_mixed_targets(Machine& machine);

}  // namespace hipguide::doctor
