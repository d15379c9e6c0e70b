#pragma once

#include "sim/launcher/box.hpp"
#include "support/files.hpp"

namespace hipguide::sim {

// Writes the box's PCI devices, sysfs and device nodes under `root`, laid out as Linux does.
void stage(const Box& box, const fs::path& root);

}  // namespace hipguide::sim
