#pragma once

#include <vector>

#include "catalog/case.hpp"
#include "cli/commands.hpp"

namespace hipguide {

// `check --target nvidia`. Returns the exit status.
int check_originals(const fs::path& root, std::vector<Case> cases, const CheckOptions& options);

}  // namespace hipguide
