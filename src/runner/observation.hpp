// What happened when a step ran, apart from what was expected of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/case.hpp"
#include "runner/toolchain.hpp"

namespace hipguide {

// What the simulator reported, apart from what was printed. See hipguide/sim/reports.hpp.
struct SimulatorEvent {
  std::string kind;
  std::string kernel;  // Empty where it is not known, as is `source`.
  std::string source;

  bool operator==(const SimulatorEvent&) const = default;
};

struct CommandRun {
  Stage stage = Stage::build;
  std::string command;
  std::string output;
  int status = 0;
  std::string limit;  // The limit that ended it, or empty.
  std::vector<SimulatorEvent> events;
};
using Transcript = std::vector<CommandRun>;

// As a terminal would show it.
std::string text_of(const Transcript& transcript);

struct Observation {
  std::string sources;    // sources_digest() at the time.
  std::string build_key;  // A hash of all that the build depends on.
  std::string key;        // A hash of all that any of this depends on.
  Versions versions;
  std::string target;
  std::string skipped;  // Why commands were left out, or empty.
  std::string ported;   // What hipify-perl made of the source.
  Strings software;     // What its commands ran, such as "ROCm 7.2" or "PyTorch 2.9.1".
  Transcript transcript;
  Transcript reseeded;  // The device commands again, with another wave order and poison.
};

std::string files_digest(const Case& entry);
std::string sources_digest(const Case& entry, const Step& step);

// Such as "rocm7" or "mi300x-rocm7".
std::string version_folder(const std::string& rocm, const std::string& target);

// This machine's observations on one major version of ROCm, in build/results/. Only the simulator's
// can stand in for a snapshot, so those of another target are kept apart.
class ResultStore {
 public:
  ResultStore(const fs::path& root, const std::string& rocm, const std::string& target = "sim");

  static Strings rocms_in(const fs::path& root);

  // A file that is damaged or in another format counts as missing: it is only a cache.
  std::optional<Observation> load(const Case& entry, const Step& step) const;
  void save(const Case& entry, const Step& step, const Observation& observation) const;
  void forget(const Case& entry) const;

 private:
  fs::path folder_;
};

}  // namespace hipguide
