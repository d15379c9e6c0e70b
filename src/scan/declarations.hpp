// The packages and images that a file asks for.
#pragma once

#include <string_view>

#include "catalog/scan_rules.hpp"
#include "scan/clue.hpp"

namespace hipguide {

// Adds every name that stands where a dependency would, known to the catalog or not.
void add_declarations(std::string_view text, Language language, Clues& clues);

}  // namespace hipguide
