// Compares what a step did with what its case expects.
#pragma once

#include <string>
#include <vector>

#include "catalog/case.hpp"
#include "runner/observation.hpp"

namespace hipguide {

struct Problem {
  std::string file;
  int line = 0;
  std::string message;

  std::string text() const { return file + ":" + std::to_string(line) + ": " + message; }
};

struct Result {
  const Step* step = nullptr;
  Observation observation;
  Outcome outcome = Outcome::skipped;
  std::string evidence;  // Empty if nothing ran.
  int assertions = 0;
  std::vector<Problem> problems;
  bool cached = false;

  bool ok() const { return problems.empty(); }
};

Result judge(const Case& entry, const Step& step, Observation observation);

// What shows that the command would fault or hang a real GPU, or empty.
std::string sign_of_harm(const CommandRun& run);

// The labels that the case earns on the simulator if it meets its expectations.
Strings expected_evidence(const Case& entry);

}  // namespace hipguide
