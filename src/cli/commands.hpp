// What the verbs that work on cases share.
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

inline constexpr const char* changed_help = "Only the cases that differ from the main branch";

// Narrows `names` to the cases that changed. If there are none, says so unless `quiet`, and is
// false.
bool keep_changed(Strings& names, bool quiet = false);
void add_runner_options(CLI::App& verb, RunnerOptions& options,
                        const Strings& targets = {"sim", "mi300x", "auto"});

}  // namespace hipguide
