// Layer 2: a gfx target for each GPU, from the driver. Layer 5 holds the runtime to it.
#include <algorithm>
#include <format>

#include "doctor/machine.hpp"

namespace hipguide::doctor {
namespace {

Outcome check_topology(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  const auto& [gpus, withheld, oddities] = machine.topology;
  const Remedy remedy{Fault::host, "read the first error in `sudo dmesg | grep -E 'amdgpu|kfd'`",
                      "machine/driver-not-bound"};
  const std::string odd = oddities.empty() ? "" : "; " + listed(oddities, 2);
  if (gpus.empty()) return fail("/dev/kfd opens, but the driver lists no GPU" + odd, remedy);

  const std::string detail = "the driver lists " + counted(gpus.size(), "GPU");
  const size_t accelerators = std::ranges::count_if(machine.cards, [](const Card& card) {
    return card.is_accelerator && card.driver == "amdgpu";
  });
  if (gpus.size() + withheld < accelerators) {
    // The missing one may be another job's.
    return Finding{machine.is_tenant() ? Status::warn : Status::fail,
                   detail + " for " + counted(accelerators, "card") + odd, remedy};
  }
  return odd.empty() ? ok(detail) : warn(detail + odd, remedy);
}

Outcome check_target(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  std::map<std::string, size_t> kinds;
  for (const Gpu& gpu : machine.usable) {
    if (gpu.target.empty()) {
      return fail("node " + gpu.node + " has no valid gfx_target_version",
                  {Fault::host, "install an amdgpu driver that knows this GPU",
                   "machine/unsupported-os-kernel"});
    }
    ++kinds[std::format("{} with {} CUs", gpu.target, gpu.compute_units)];
  }
  Strings parts;
  for (const auto& [kind, count] : kinds) parts.push_back(std::format("{} x {}", count, kind));
  const std::string detail = machine.facts["gpus"] = join(parts, ", ");
  if (std::ranges::any_of(targets_of(machine.usable), is_instinct)) return ok(detail);
  return warn(
      detail + ": not an Instinct GPU that this guide knows, so libraries may lack code for it",
      {machine.software(), "use builds that name " + machine.usable.front().target,
       "machine/unsupported-gpu"});
}

}  // namespace

Rules target_rules() { return {{"topology", check_topology}, {"gfx-target", check_target}}; }

}  // namespace hipguide::doctor
