// `hipguide doctor`, as docs/reference/doctor.md describes it.
#pragma once

#include <cstddef>
#include <string>

#include "support/text.hpp"

namespace hipguide {

struct DoctorOptions {
  std::string python;
  bool no_kernel = false;
  size_t gpus = 0;  // How many must be usable; 0 for any number.
  double timeout_seconds = 60;
  std::string node;
  bool strict = false;
  bool quiet = false;
  bool json = false;
  bool markdown = false;
  Strings compare;
};

// Returns the exit status.
int run_doctor(const DoctorOptions& options);

}  // namespace hipguide
