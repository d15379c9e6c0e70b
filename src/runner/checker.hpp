// Checks many cases: every harmless step in parallel, and then the disruptive ones one by one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/review.hpp"
#include "runner/target.hpp"

namespace hipguide {

struct CheckPlan {
  Target target;
  Limits limits;
  unsigned jobs = 0;  // 0 for one a core.
  unsigned repeat = 1;
  bool fresh = false;
  bool record = false;  // Write records of hardware, or rehearse that.
  bool update = false;  // Write the snapshots that are missing or untrue.
  bool verify = false;  // Run afresh, and fail on such a snapshot.
};

// No two calls overlap.
struct CheckProgress {
  std::function<void(const std::string&)> on_note;
  std::function<void(const Case&, const Review&)> on_case;
};

struct CheckSummary {
  std::vector<Review> reviews;  // Parallel to the cases.
  size_t hardware_records = 0;
  size_t updated = 0;
  Strings to_update;  // The cases that passed, and that a plan with `verify` would fail.
};

CheckSummary check_cases(const fs::path& root, const std::vector<Case>& cases,
                         const CheckPlan& plan, const CheckProgress& progress);

// `shard` is "K/N", or empty for all.
std::vector<Case> shard_of(std::vector<Case> cases, const std::string& shard);

}  // namespace hipguide
