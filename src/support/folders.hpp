// What a folder holds, in the order of versions: 10.2 comes before 10.10.
#pragma once

#include <string_view>
#include <vector>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hipguide {

// Empty for a folder that is missing or cannot be read.
Strings names_in(const fs::path& folder);
std::vector<fs::path> newest_first(const fs::path& folder, std::string_view prefix);

}  // namespace hipguide
