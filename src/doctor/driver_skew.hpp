#pragma once

#include "doctor/machine.hpp"

namespace hipguide::doctor {

// Whether AMD supports this machine's driver with its ROCm.
Outcome check_skew(Machine& machine);

}  // namespace hipguide::doctor
