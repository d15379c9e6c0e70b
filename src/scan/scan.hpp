#pragma once

#include "scan/report.hpp"
#include "scan/rule_set.hpp"
#include "scan/walk.hpp"

namespace hipguide {

// The report starts with the listing's files, in their order. Its findings point into `rules`.
ScanReport scan_listing(const RuleSet& rules, const Listing& listing);

}  // namespace hipguide
