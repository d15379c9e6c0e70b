// Layer 7's checks of how the job's cards are divided and connected. Other jobs' are not judged.
#pragma once

#include "doctor/machine.hpp"

namespace hipguide::doctor {

Outcome check_iommu(Machine& machine);
Outcome check_atomics(Machine& machine);
Outcome check_partitions(Machine& machine);
Outcome check_xgmi(Machine& machine);

}  // namespace hipguide::doctor
