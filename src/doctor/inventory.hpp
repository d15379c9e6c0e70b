#pragma once

#include "doctor/machine.hpp"

namespace hipguide::doctor {

// Reads the files of the interpreter that --python names. Throws InputError if it cannot be run.
Python take_inventory(const Machine& machine);

// Adds what only importing torch can tell.
void import_torch(const Machine& machine, Python::Torch& torch);

struct Launch {
  size_t gpus = 0;    // That the framework sees.
  size_t passed = 0;  // They are tried in order, up to the first that fails.
  std::string error;
};

// Runs a kernel on each GPU through "torch" or "jax", and checks its result.
Launch launch_through(const Machine& machine, const std::string& framework);

}  // namespace hipguide::doctor
