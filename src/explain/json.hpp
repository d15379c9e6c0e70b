// explain's JSON. Its fields are a promise: add to them, and never rename or remove one.
#pragma once

#include "explain/ranking.hpp"

namespace hipguide {

// What the site's paste box works from.
std::string as_json(const Rules& rules);

std::string as_json(const Rules& rules, const std::vector<Explanation>& matches,
                    const std::vector<Explanation>& if_rocm);

}  // namespace hipguide
