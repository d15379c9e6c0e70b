#pragma once

#include <vector>

#include "runner/observation.hpp"

namespace hipguide {

// What the simulator appended to `file`, if anything: each event once, in a fixed order.
std::vector<SimulatorEvent> read_events(const fs::path& file);

}  // namespace hipguide
