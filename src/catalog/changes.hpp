#pragma once

#include "catalog/catalog.hpp"

namespace hipguide {

// The ids of the cases that differ from the main branch, committed or not, and of those that use a
// shared file that does. `names` narrows them as it does for Catalog::select.
Strings changed_cases(const Catalog& catalog, const Strings& names);

}  // namespace hipguide
