// A case's runs on the simulator, as the repository keeps them: evidence/rocm7.json and rocm6.json.
// People call these records too; in the code, a Record is from hardware.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/judge.hpp"

namespace hipguide {

// The major versions that have snapshots, newest first.
inline const Strings recorded_rocms{"7", "6"};

// Snapshots are of Debian's builds, which CI runs. ROCm 10 has a HIP 7, and is none of them.
bool is_recorded(const Versions& toolchain);

struct Snapshot {
  enum class State : uint8_t { missing, stale, damaged, current };

  std::string path;  // From the project's root.
  State state = State::missing;
  std::vector<Observation> steps;  // Parallel to the case's, if it is current.

  bool is_missing_or_stale() const { return state == State::missing || state == State::stale; }

  // What is wrong with one that is not current, and the command that mends it.
  Problem problem(const Case& entry) const;
};

Snapshot load_snapshot(const fs::path& root, const Case& entry, const std::string& rocm);

// `steps` is parallel to the case's, and has been made stable.
void save_snapshot(const fs::path& root, const Case& entry, const std::vector<Observation>& steps);

// Files in the case's evidence/ that are named as snapshots, and that no run would write.
std::vector<Problem> orphan_snapshots(const fs::path& root, const Case& entry);

}  // namespace hipguide
