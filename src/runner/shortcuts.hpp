#pragma once

#include <optional>
#include <string>

#include "runner/toolchain.hpp"

namespace hipguide {

// A quicker command with the same effect, where there is one. Nine tenths of a snippet's compile is
// parsing hip_runtime.h, which is precompiled in `store`, and every step compiles the same check,
// which ccache remembers.
std::optional<std::string> shortcut_for(const std::string& command, const fs::path& folder,
                                        const Toolchain& toolchain, const fs::path& store);

// False if the plain command must run after all: errors, and anything said about a header, should
// be exactly what the reader would see.
bool can_trust_shortcut(int status, const std::string& output);

}  // namespace hipguide
