// The verbs that work on cases. Each returns the process's exit status.
#pragma once

#include <cstdint>
#include <string>

#include "cli/verbs.hpp"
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

inline constexpr const char* changed_help = "Only the cases that differ from the main branch";

// Narrows `names` to the cases that changed. False, with a word to the user, if there are none.
bool keep_changed(Strings& names);
void add_runner_options(CLI::App& verb, RunnerOptions& options);

int list_cases(const Strings& names, bool json);
int run_case(const RunOptions& options);
int check_cases(const CheckOptions& options);
int report_cases(const Strings& lanes);

}  // namespace hipguide
