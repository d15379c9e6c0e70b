// The GPUs that the kernel driver offers for compute, which no variable can change.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "doctor/system.hpp"

namespace hipguide::doctor {

inline constexpr const char* topology_nodes = "/sys/class/kfd/kfd/topology/nodes";

// A whole card, or one partition of it.
struct Gpu {
  std::string node;
  std::string target;   // Empty if the driver gives none.
  std::string address;  // Of its card.
  std::string uuid;
  std::string render_node;
  uint64_t compute_units = 0;
  uint64_t firmware = 0;
  uint64_t device_id = 0;
  // The N of the runtime's "node-N", which counts only the nodes that this process can open.
  size_t runtime_node = 0;

  std::string folder() const { return topology_nodes + ("/" + node); }
};

struct Topology {
  std::vector<Gpu> gpus;
  size_t withheld = 0;  // Nodes that a device cgroup keeps for other jobs.
  Strings oddities;
};

Topology read_topology(const System& system);
// They come before every GPU's.
std::set<std::string> read_cpu_nodes(const System& system);

std::string target_name(uint64_t major, uint64_t minor, uint64_t stepping);
bool is_instinct(const std::string& target);
// The distinct targets, in order of appearance.
Strings targets_of(const std::vector<Gpu>& gpus);

}  // namespace hipguide::doctor
