// The verbs that work on cases. Each returns the process's exit status.
#pragma once

#include <cstdint>
#include <string>

#include "support/process.hpp"

namespace hipguide {

struct RunnerOptions {
  std::string target;
  std::string launcher;
  int64_t seconds = Limits{}.time / std::chrono::seconds(1);
  uint64_t resident_bytes = Limits{}.resident_bytes;
  bool json = false;

  Limits limits() const {
    return {.time = std::chrono::seconds(seconds), .resident_bytes = resident_bytes};
  }
};

struct RunOptions {
  RunnerOptions runner{.target = "auto"};
  std::string id;
  bool fixed_only = false;
};

struct CheckOptions {
  RunnerOptions runner{.target = "sim"};
  Strings names;
  unsigned jobs = 0;  // 0 for one a core.
  bool fresh = false;
  unsigned repeat = 1;
  bool verbose = false;
  std::string shard;  // "K/N", or empty for all.
  bool disruptive = false;
  bool record = false;
};

int list_cases(const Strings& names, bool json);
int run_case(const RunOptions& options);
int check_cases(const CheckOptions& options);
int report_cases(const Strings& lanes);

}  // namespace hipguide
