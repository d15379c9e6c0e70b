// Where a step's `device` commands run.
#pragma once

#include <string>

#include "catalog/case.hpp"
#include "support/process.hpp"

namespace hipguide {

// Whether a step of the case needs a machine that only the simulator can stage.
bool stages_a_machine(const Case& entry);

struct Target {
  std::string name = "sim";  // Or "mi300x", or "launcher".
  std::string launcher;
  bool may_be_disrupted = false;

  bool is_simulator() const { return name == "sim"; }
  bool is_hardware() const { return name == "mi300x"; }
  std::string description() const;

  // All of a staged case stays on the simulator: its fixed step alone would prove nothing.
  Target for_case(const Case& entry) const { return stages_a_machine(entry) ? Target{} : *this; }

  // Nothing says that a launcher is harmless, so it is treated as a GPU is.
  bool is_disrupted_by(const Step& step) const { return step.disruptive && !is_simulator(); }

  // `environment`, with what a device command needs there.
  Environment for_device(Environment environment) const;

  // The command line that runs `command` there. Seed 0 leaves the simulator its defaults.
  std::string wrap(const std::string& command, const Step& step, int seed) const;
};

// `requested` is "sim", "mi300x" or "auto". An MI300X that is asked for, or is present under
// "auto", must work: this never falls back to the simulator. `system` holds sys/ and dev/.
Target choose_target(const std::string& requested, const std::string& launcher,
                     const fs::path& system = "/");

}  // namespace hipguide
