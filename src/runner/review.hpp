// What can be said of a case as a whole, from the results of its steps.
#pragma once

#include <string>
#include <vector>

#include "runner/judge.hpp"
#include "runner/records.hpp"

namespace hipguide {

struct SignatureMatch {
  std::string pattern;
  int line = 0;
  std::string message;  // The part of the line that matched.
  std::string example;  // The whole line.
  std::string origin;   // "run", "quote", or "expectation" of a version that did not run.
};

struct Review {
  std::vector<Result> results;
  std::vector<Record> records;
  std::vector<SignatureMatch> signatures;
  std::vector<Problem> problems;  // Those of the results, and of the case itself.
  Strings evidence;
};

// `results` should hold every step, on one version of ROCm or several.
Review review_case(const fs::path& root, const Case& entry, std::vector<Result> results);

// Judges the case's snapshots. This machine's results stand in for one that is missing or stale,
// and for all if HIPGUIDE_RESULTS is "local". Each of `rocms` must have results; with none, any
// one.
Review review_stored(const fs::path& root, const Case& entry, const Strings& rocms = {});

}  // namespace hipguide
