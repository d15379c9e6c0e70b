// The text of a case in the current format.
#pragma once

#include <map>
#include <set>

#include "catalog/manifest.hpp"

namespace hipguide {

struct Conversion {
  CaseText text;
  std::map<size_t, std::string> comments;  // Those of each signature that left.
};

// `entry` is what `old` parses to. Its signatures with the numbers `leaving` are left out.
Conversion convert(const CaseText& old, const Case& entry, const std::set<size_t>& leaving);

// The signature's rank and conditions, as lines of a table.
std::string conditions_text(const Signature& signature);

}  // namespace hipguide
