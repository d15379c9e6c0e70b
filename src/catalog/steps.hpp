#pragma once

#include <vector>

#include "catalog/case.hpp"
#include "support/toml_table.hpp"

namespace hipguide {

// The manifest's steps, with every default filled in, down to the commands.
std::vector<Step> parse_steps(const TomlTable& manifest, const Case& entry);

}  // namespace hipguide
