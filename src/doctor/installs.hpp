// Where ROCm is installed, and which release each install is.
#pragma once

#include <string>
#include <vector>

#include "doctor/machine.hpp"

namespace hipguide::doctor {

struct Install {
  fs::path library;     // Its HIP runtime, with links resolved.
  std::string release;  // Such as "10.1.0", or empty.
};

// In the order in which a job would meet them.
std::vector<Install> find_installs(const Machine& machine);

// The release that the install of any ROCm library records, or empty.
std::string recorded_release(const fs::path& library);

// The release that has this version of HIP, or empty.
std::string release_of_hip(const std::string& hip_version);

// The release in a wheel's version, such as "2.13.0+rocm10.0.0", or empty.
std::string release_of_wheel(const std::string& version);

bool in_one_install(const fs::path& library, const fs::path& other);

// With links resolved, or empty if there is no such file.
fs::path resolved(const fs::path& path);

}  // namespace hipguide::doctor
