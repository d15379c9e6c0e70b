// What a step really ran: a case that only calls PyTorch on the CPU says nothing about ROCm.
#pragma once

#include <string>
#include <vector>

#include "runner/judge.hpp"

namespace hipguide {

// "ROCm 10.0", whose HIP calls itself 7.15.
std::string release_name(const Versions& versions);

// Whether any of these commands, or a script or source that they name, calls on ROCm.
bool calls_on_rocm(const Case& entry, const std::vector<Command>& commands);

// What the commands that ran made use of, with the versions that this toolchain has.
Strings software_of(const Case& entry, const Transcript& transcript, const Toolchain& toolchain);

// Such as "ROCm 7.2 and 6.4", or "PyTorch 2.9.1 on the CPU". Empty if nothing ran.
std::string describe_software(const std::vector<Result>& results);

}  // namespace hipguide
