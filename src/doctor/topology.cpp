#include "doctor/topology.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace hipguide::doctor {
namespace {

Gpu describe(const std::string& node, Properties& properties) {
  const uint64_t version = properties["gfx_target_version"];
  const uint64_t major = version / 10000;
  const uint64_t minor = version / 100 % 100;
  const uint64_t stepping = version % 100;
  const bool is_target = major >= 7 && major < 100 && minor < 16 && stepping < 16;
  const uint64_t location = properties["location_id"];
  return {
      .node = node,
      .target = is_target ? target_name(major, minor, stepping) : "",
      // The low three bits number a card's partitions.
      .address = std::format("{:04x}:{:02x}:{:02x}", properties["domain"], location >> 8,
                             (location >> 3) & 0x1f),
      .uuid = std::format("GPU-{:016x}", properties["unique_id"]),
      .render_node = "/dev/dri/renderD" + std::to_string(properties["drm_render_minor"]),
      .compute_units = properties["simd_count"] / std::max<uint64_t>(properties["simd_per_cu"], 1),
      .firmware = properties["fw_version"],
      .device_id = properties["device_id"]};
}

}  // namespace

Topology read_topology(const System& system) {
  Topology topology;
  for (const std::string& node : system.list(topology_nodes)) {
    const std::string file = std::format("{}/{}/properties", topology_nodes, node);
    Properties properties = system.properties(file);
    if (!properties.contains("simd_count")) {
      const int error = system.read(file).error;
      if (error == EPERM) {
        ++topology.withheld;
      } else {
        topology.oddities.push_back(
            std::format("{}: {}", file, error != 0 ? error_text(error) : "no simd_count"));
      }
    } else if (properties["simd_count"] > 0) {
      topology.gpus.push_back(describe(node, properties));
    }
  }
  return topology;
}

std::set<std::string> read_cpu_nodes(const System& system) {
  std::set<std::string> nodes;
  for (const std::string& node : system.list(topology_nodes)) {
    Properties properties =
        system.properties(std::format("{}/{}/properties", topology_nodes, node));
    if (!properties.contains("simd_count") || properties["simd_count"] > 0) break;
    nodes.insert(node);
  }
  return nodes;
}

std::string target_name(uint64_t major, uint64_t minor, uint64_t stepping) {
  return std::format("gfx{}{:x}{:x}", major, minor, stepping);
}

bool is_instinct(const std::string& target) {
  constexpr std::array targets{"gfx908", "gfx90a", "gfx942", "gfx950"};
  return std::ranges::count(targets, target) != 0;
}

Strings targets_of(const std::vector<Gpu>& gpus) {
  Strings targets;
  for (const Gpu& gpu : gpus) {
    if (std::ranges::count(targets, gpu.target) == 0) targets.push_back(gpu.target);
  }
  return targets;
}

}  // namespace hipguide::doctor
