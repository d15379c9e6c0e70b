// Evidence from outside the simulator: runs on hardware, and nvcc's compiles.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/judge.hpp"
#include "support/files.hpp"

namespace hipguide {

struct Record {
  std::string id;
  std::string variant;
  std::string target;
  std::string evidence;
  bool ok = false;
  std::string gpu;
  std::string driver;
  Versions versions;  // From NVIDIA, without `rocm` and `release`.
  std::string date;
  std::map<std::string, std::string> files;  // Name to SHA-256.
  std::string sources;                       // sources_digest(). Empty from NVIDIA.
  Transcript commands;

  // On an MI300X these and `ok` follow from the commands, and from what the case expects today.
  std::string outcome;
  Strings problems;
  std::vector<double> microseconds;  // A launch, as snippets/support/timing.hpp printed them.

  bool stale = false;

  bool passed_on_nvidia() const { return ok && evidence == "nvidia"; }
};

// In UTC, as a record gives it.
std::string today();

std::string nvidia_results_json(const std::vector<Record>& records);

// The case's evidence/ folder, then this machine's nvcc result.
std::vector<Record> load_records(const fs::path& root, const Case& entry);

// Fills in what follows from the commands.
void judge_record(const Case& entry, const Step& step, Record& record);

// Writes a run on an MI300X, or a pass on an NVIDIA GPU, into its case, and any other under build/.
void save_record(const fs::path& root, const Case& entry, const Record& record);

// Whether the case has run on that hardware as its page says, faults and hangs included.
bool records_confirm(const Case& entry, const std::vector<Record>& records,
                     const std::string& target);

}  // namespace hipguide
