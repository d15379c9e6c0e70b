// Layer 6: PyTorch, from what it was built for to a kernel that it launches.
#include <re2/re2.h>

#include <algorithm>
#include <format>

#include "doctor/environment.hpp"
#include "doctor/frameworks.hpp"

namespace hipguide::doctor {
namespace {

// A build's entry may have features (gfx942:xnack-) or stand for a family (gfx11-generic).
bool covers(const std::string& entry, const std::string& target) {
  const std::string name = entry.substr(0, entry.find(':'));
  if (name == "gfx9-4-generic") return target == "gfx942" || target == "gfx950";
  if (!name.ends_with("-generic") || is_instinct(target)) return name == target;
  return target.starts_with(replace_all(replace_all(name, "generic", ""), "-", ""));
}

Remedy get_kernels(const Machine& machine, const std::string& target) {
  if (std::ranges::count(machine.python->split_packages, "torch") != 0) {
    return {machine.software(), install_kernels(machine, "torch"),
            "dependencies/device-wheel-missing"};
  }
  return {machine.software(),
          std::format("install a wheel that has it, such as AMD's `torch[device-{0}]` for ROCm 10, "
                      "or build with PYTORCH_ROCM_ARCH={0}",
                      target),
          "dependencies/arch-not-in-binary"};
}

// HIP's messages and names for code that is not there. They differ from release to release.
bool says_code_is_missing(const std::string& error) {
  static const RE2 message(
      "kernel image|invalid (device function|kernel file)|shared object initialization failed|"
      "hipError(InvalidImage|InvalidKernelFile|InvalidDeviceFunction|NoBinaryForGpu)");
  return RE2::PartialMatch(error, message);
}

}  // namespace

bool has_rocm_torch(const Machine& machine) {
  return machine.python->torch && !machine.python->torch->hip.empty();
}

Outcome check_torch_build(Machine& machine) {
  if (!machine.python->torch) return std::nullopt;
  const Python::Torch& torch = *machine.python->torch;
  machine.facts["torch"] = torch.version;
  const std::string name = "torch " + torch.version;
  if (!torch.hip.empty()) {
    return ok(name + " is a ROCm build, for " +
              (torch.rocm.empty() ? "HIP " + torch.hip : "ROCm " + torch.rocm));
  }
  const bool is_cuda = !torch.cuda.empty();
  std::string detail =
      name + (is_cuda ? " is a CUDA build, for CUDA " + torch.cuda : " is a CPU build");
  if (torch.version.empty()) detail = "torch has no readable version.py";
  return wrong_build(machine, detail,
                     {machine.software(), install_torch(machine),
                      is_cuda ? "dependencies/cuda-wheel-on-amd" : "dependencies/cpu-wheel"});
}

Outcome check_torch_rocm(Machine& machine) {
  if (!has_rocm_torch(machine) || !machine.runtime) return std::nullopt;
  const std::optional<Version> built_for = parse_version(machine.python->torch->rocm);
  const std::optional<Version> loaded = machine.runtime->version;
  if (!built_for || !loaded) return std::nullopt;
  if (*built_for == *loaded)
    return ok("torch gets ROCm " + loaded->text() + ", as it was built to");
  return warn(
      std::format("torch was built for ROCm {}, and gets ROCm {} from {}", built_for->text(),
                  loaded->text(), machine.runtime->library.parent_path().string()),
      {machine.software(), "give it ROCm " + built_for->text() + ", or " + install_torch(machine),
       "machine/mixed-rocm-libraries"});
}

Outcome check_torch_import(Machine& machine) {
  if (!has_rocm_torch(machine)) return std::nullopt;
  Python::Torch& torch = *machine.python->torch;
  import_torch(machine, torch);
  if (torch.import_error.empty()) return ok("torch imports");
  return fail("`import torch` fails: " + torch.import_error,
              {machine.software(), install_torch(machine), "machine/rocm-soname-mismatch"});
}

Outcome check_torch_targets(Machine& machine) {
  if (!has_rocm_torch(machine)) return std::nullopt;
  const Python::Torch& torch = *machine.python->torch;
  for (const Gpu& gpu : machine.visible) {
    const std::string target = effective_target(gpu);
    if (torch.targets.empty()) {
      return warn("torch does not say whether it was built for " + target,
                  get_kernels(machine, target));
    }
    if (std::ranges::none_of(torch.targets,
                             [&](const auto& entry) { return covers(entry, target); })) {
      return fail("torch holds no code for " + target + ", only for " + listed(torch.targets, 20),
                  get_kernels(machine, target));
    }
  }
  return ok("torch was built for " + listed(torch.targets, 20));
}

// The build's list is no proof: a wheel names every target whose kernels can be installed beside
// it.
Outcome check_torch_kernel(Machine& machine) {
  if (!has_rocm_torch(machine) || machine.options.no_kernel) return std::nullopt;
  const Launch launch = launch_through(machine, "torch");
  const size_t gpu = launch.passed;
  const std::string target =
      gpu < machine.visible.size() ? effective_target(machine.visible[gpu]) : "gfx942";
  Remedy remedy = get_kernels(machine, target);
  if (launch.gpus == 0) {
    remedy = {machine.software(), "run it with `AMD_LOG_LEVEL=3` to see why",
              machine.is_wsl ? "machine/wsl-bundled-runtime" : "machine/no-device-kfd"};
  } else if (!says_code_is_missing(launch.error)) {
    // Missing code can also crash the runtime, or stop a library in words of its own.
    remedy.fix = "run it with `AMD_LOG_LEVEL=3` to see why; if code for " + target +
                 " is missing, " + remedy.fix;
  }
  return judge_launch("torch", launch, remedy);
}

Outcome check_companions(Machine& machine) {
  if (!has_rocm_torch(machine)) return std::nullopt;
  const Remedy remedy{machine.software(), "reinstall them with torch, from one index",
                      "dependencies/companion-wheel-mismatch"};
  const Strings tritons = packages_where(machine, [](const Package& package) {
    const std::string& name = package.name;
    return name == "triton" || name == "triton-rocm" || name == "amd-triton" ||
           name.starts_with("pytorch-triton");
  });
  if (tritons.size() > 1) return warn(listed(tritons) + " all install the triton module", remedy);
  const Strings strangers = packages_where(machine, [](const Package& package) {
    return (package.name == "torchvision" || package.name == "torchaudio") &&
           package.version.ends_with("+cpu");
  });
  if (!strangers.empty()) return warn("built for a CPU torch: " + listed(strangers), remedy);
  return ok("none conflicts with this torch");
}

}  // namespace hipguide::doctor
