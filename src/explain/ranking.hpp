#pragma once

#include <vector>

#include "explain/rules.hpp"
#include "explain/search.hpp"

namespace hipguide {

struct Explanation {
  const Rule* rule;
  const Sighting* sighting;
};

// One match for each case that the sightings point to, best first. With `assume_rocm`, a log
// that names no vendor counts as one from ROCm.
std::vector<Explanation> rank_matches(const Rules& rules, const std::vector<Sighting>& sightings,
                                      bool assume_rocm);

}  // namespace hipguide
