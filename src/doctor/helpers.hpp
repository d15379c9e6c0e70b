// The two programs that travel inside the binary, so that doctor is one file.
#pragma once

#include <string>

#include "doctor/machine.hpp"
#include "support/process.hpp"

namespace hipguide::doctor {

// Runs src/doctor/probe from memory. A machine that cannot start it gives status 127 and the cause.
ProcessResult run_probe(const Machine& machine, const Strings& arguments, Environment environment);

// Runs inventory.py under the interpreter of --python.
ProcessResult run_inventory(const Machine& machine, const std::string& mode);

// How a helper stopped early, with the last thing that it printed of its own accord.
std::string describe_ending(const Machine& machine, const ProcessResult& result);

}  // namespace hipguide::doctor
