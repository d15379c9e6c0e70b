#pragma once

#include <vector>

#include "runner/checker.hpp"

namespace hipguide {

struct OriginalsOptions {
  bool compile_only = false;
  bool json = false;
  bool verbose = false;
};

// `check --target nvidia`. Returns the exit status.
int check_originals(const fs::path& root, std::vector<Case> cases, const CheckPlan& plan,
                    const OriginalsOptions& options);

}  // namespace hipguide
