#pragma once

#include <optional>
#include <string>

#include "doctor/topology.hpp"

namespace hipguide::doctor {

// Nothing if it is unset. An empty value often means something else.
std::optional<std::string> variable(const std::string& name);

// "NAME=VALUE", if the value looks like a list of GPUs or a version: another might be a secret.
std::string assignment(const std::string& name);

// The target that the runtime will take this GPU for, given HSA_OVERRIDE_GFX_VERSION.
std::string effective_target(const Gpu& gpu);

}  // namespace hipguide::doctor
