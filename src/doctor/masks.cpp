#include "doctor/masks.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "doctor/environment.hpp"

namespace hipguide::doctor {
namespace {

constexpr const char* rocr_mask = "ROCR_VISIBLE_DEVICES";
constexpr const char* hip_mask = "HIP_VISIBLE_DEVICES";
constexpr const char* cuda_mask = "CUDA_VISIBLE_DEVICES";
constexpr const char* masks_case = "machine/visible-devices-stacking";

// It keeps the scheduler's choice of GPUs, in the one form that every version of Ray accepts.
constexpr const char* move_to_hip =
    "`export HIP_VISIBLE_DEVICES=$ROCR_VISIBLE_DEVICES; "
    "unset ROCR_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES`";

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

enum class Reader : uint8_t { rocr, hip };

std::optional<size_t> index_of(std::string entry, const std::vector<Gpu>& gpus, Reader reader) {
  if (reader == Reader::rocr) entry = replace_all(lower_case(trim(entry)), "gpu-", "GPU-");
  if (entry.starts_with("GPU-")) {
    const auto found =
        std::ranges::find_if(gpus, [&](const Gpu& gpu) { return gpu.uuid.starts_with(entry); });
    return found == gpus.end() ? std::nullopt : std::optional<size_t>(found - gpus.begin());
  }
  const auto index = parse_number(entry);
  if (!index || *index >= gpus.size()) return std::nullopt;
  return reader == Reader::rocr || std::to_string(*index) == entry ? index : std::nullopt;
}

// Both readers stop at the first entry that names no GPU. ROCr also stops at a repeat.
bool apply_mask(const std::string& name, Reader reader, std::vector<Gpu>& gpus) {
  const std::vector<Gpu> offered = std::exchange(gpus, {});
  for (const std::string& entry : split(*variable(name), ',')) {
    const auto index = index_of(entry, offered, reader);
    if (!index) return false;
    const bool repeated = std::ranges::count(gpus, offered[*index].node, &Gpu::node) != 0;
    if (repeated && reader == Reader::rocr) return false;
    if (!repeated) gpus.push_back(offered[*index]);
  }
  return true;
}

// HIP reads one of its two variables.
const char* upper_mask() {
  return !variable(hip_mask) && variable(cuda_mask) ? cuda_mask : hip_mask;
}

std::string describe(const std::vector<Gpu>& gpus) {
  Strings entries;
  for (const Gpu& gpu : gpus) {
    entries.push_back(std::format("{}={} (node-{}, {})", entries.size(), gpu.address,
                                  gpu.runtime_node, fs::path(gpu.render_node).filename().string()));
  }
  return listed(entries);
}

Remedy mend_mask(const std::string& culprit) {
  std::string fix = "`unset " + culprit + "`";
  // Or HIP would fall back on the other.
  if (culprit == hip_mask && variable(cuda_mask))
    fix = std::format("`unset {} {}`", hip_mask, cuda_mask);
  if (culprit != rocr_mask && variable(rocr_mask)) fix = move_to_hip;
  return {Fault::environment,
          std::format("{}, or make {} count from 0 among the GPUs that reach it", fix, culprit),
          masks_case};
}

bool has_ray(const Machine& machine) {
  return machine.python && std::ranges::count(machine.python->packages, "ray", &Package::name) != 0;
}

}  // namespace

Outcome check_masks(Machine& machine) {
  if (machine.is_wsl) return std::nullopt;
  const std::array<std::pair<std::string, Reader>, 2> masks{
      {{rocr_mask, Reader::rocr}, {upper_mask(), Reader::hip}}};
  machine.visible = machine.usable;
  Strings steps;
  std::string culprit;
  for (const auto& [name, reader] : masks) {
    if (!variable(name) || machine.visible.empty()) continue;
    const size_t before = machine.visible.size();
    const bool is_sound = apply_mask(name, reader, machine.visible) && !machine.visible.empty();
    if (!is_sound && culprit.empty()) culprit = name;
    steps.push_back(
        std::format("{} leaves {} of {}", assignment(name), machine.visible.size(), before));
  }
  machine.facts["visible_gpus"] = std::to_string(machine.visible.size());
  std::string detail = steps.empty() ? "no mask is set" : join(steps, ", then ");
  if (machine.visible.empty()) return fail(detail, mend_mask(culprit));
  detail += "; HIP's devices are " + describe(machine.visible);
  if (!culprit.empty()) {
    return warn(detail + "; the list stops at an entry that is no GPU", mend_mask(culprit));
  }
  if (variable(hip_mask) && variable(cuda_mask) && variable(hip_mask) != variable(cuda_mask)) {
    return warn(detail + "; HIP ignores " + assignment(cuda_mask),
                {Fault::environment, std::format("`unset {}`", cuda_mask), masks_case});
  }
  if (variable("GPU_DEVICE_ORDINAL") && steps.empty()) {
    return warn(
        detail + "; HIP ignores " + assignment("GPU_DEVICE_ORDINAL"),
        {Fault::environment, "`export HIP_VISIBLE_DEVICES=$GPU_DEVICE_ORDINAL`", masks_case});
  }
  if (has_ray(machine) && variable(rocr_mask) && !variable(hip_mask)) {
    return warn(detail + "; Ray refuses ROCR_VISIBLE_DEVICES without HIP_VISIBLE_DEVICES",
                {Fault::environment, move_to_hip, masks_case});
  }
  return ok(detail);
}

Outcome check_mixed_targets(Machine& machine) {
  const Strings targets = targets_of(machine.visible);
  if (targets.size() < 2) return std::nullopt;
  const std::string& largest =
      std::ranges::max_element(machine.visible, {}, &Gpu::compute_units)->target;
  Strings keep;
  Strings renumbered;
  for (const Gpu& gpu : machine.visible) {
    if (gpu.target != largest) continue;
    const auto found = std::ranges::find(machine.usable, gpu.node, &Gpu::node);
    renumbered.push_back(std::to_string(keep.size()));
    keep.push_back(std::to_string(found - machine.usable.begin()));
  }
  // HIP's mask alone would leave the lower runtime using the other GPU, and Ray refuses ROCr's
  // alone.
  std::string fix = std::format("export {}={} {}={}", rocr_mask, join(keep, ","), hip_mask,
                                join(renumbered, ","));
  if (variable(cuda_mask)) fix += std::format(" {}={}", cuda_mask, join(renumbered, ","));
  return warn("programs see " + listed(targets) + ", and need code for each",
              {Fault::environment, "`" + fix + "`", "machine/igpu-enumerated"});
}

}  // namespace hipguide::doctor
