// Layer 5: the runtime sees the driver's GPUs, and each of them computes the right answer.
#include <algorithm>
#include <format>

#include "doctor/environment.hpp"
#include "doctor/helpers.hpp"
#include "doctor/machine.hpp"
#include "hipguide/sim/staging.hpp"

namespace hipguide::doctor {
namespace {

// The hipRTC of the same install. Before ROCm 7 the runtime held a copy of its own.
fs::path compiler_beside(const fs::path& hip) {
  const std::string name = replace_all(hip.filename(), "libamdhip64", "libhiprtc");
  const fs::path compiler = hip.parent_path() / name;
  std::error_code missing;
  return fs::exists(compiler, missing) ? compiler : hip;
}

ProbeRun probe(const Machine& machine) {
  const fs::path& hip = machine.runtime->library;
  const ProcessResult result =
      run_probe(machine, {hip, compiler_beside(hip)}, inherited_environment());
  ProbeRun run;
  std::optional<size_t> current;
  bool finished = false;
  for (const std::string& line : split_lines(result.output)) {
    const Strings words = split(line, ' ');
    if (words.size() < 2 || words[0] != "probe:") continue;
    const std::string& key = words[1];
    const std::string value = printable(join({words.begin() + 2, words.end()}, " "));
    const uint64_t number = parse_number(value).value_or(0);
    run.started |= key == "started";
    finished |= key == "finished";
    if (key == "version") run.version = number;
    if (key == "unloadable") run.unloadable = value;
    if (key == "uncompiled") run.uncompiled = value;
    if (key == "device" && words.size() == 4) {
      run.devices.push_back({words[2].substr(0, words[2].find(':')), words[3]});
    }
    if (key == "trying" && number < run.devices.size()) {
      current = number;
      run.devices[number].tried = true;
    }
    if (key == "passed" && current) run.devices[*current].passed = true;
    if (key == "error") (current ? run.devices[*current].error : run.error) = value;
  }
  if (!finished || result.status != 0) run.ending = describe_ending(machine, result);
  run.is_beyond_simulator = machine.system.is_staged() && result.status == sim::exit_cannot_run;
  return run;
}

Remedy look_into_runtime(const Machine& machine) {
  if (machine.is_wsl) {
    return {machine.software(),
            "install ROCDXG (librocdxg) beside ROCm 10; with older releases, load the "
            "libhsa-runtime64.so of AMD's WSL packages",
            "machine/wsl-bundled-runtime"};
  }
  return {Fault::host, "run `AMD_LOG_LEVEL=3 rocminfo`, and read `sudo dmesg | grep amdgpu`",
          "machine/no-device-kfd"};
}

Outcome check_runtime(Machine& machine) {
  const ProbeRun& run = machine.probe = probe(machine);
  if (!run.started) {
    return warn("no kernel was tried: the helper " + run.ending,
                {machine.software(), "run doctor where glibc is 2.34 or later", ""});
  }
  if (!run.unloadable.empty()) {
    return fail("the HIP runtime does not load: " + run.unloadable,
                {machine.software(), "reinstall ROCm 6 or later, and keep one on LD_LIBRARY_PATH",
                 "machine/rocm-soname-mismatch"});
  }
  if (!run.error.empty()) return fail(run.error, look_into_runtime(machine));
  if (run.devices.empty()) {
    return fail("the HIP runtime " + (run.ending.empty() ? "lists no GPU" : run.ending),
                look_into_runtime(machine));
  }
  machine.facts["hip_version"] = std::to_string(run.version);
  const std::string detail = "HIP sees " + counted(run.devices.size(), "GPU");
  if (machine.is_wsl) return ok(detail);

  Strings seen;
  Strings expected;
  for (const ProbeRun::Device& device : run.devices) seen.push_back(device.target);
  for (const Gpu& gpu : machine.visible) expected.push_back(effective_target(gpu));
  if (std::ranges::is_permutation(seen, expected)) return ok(detail + ", as the driver does");
  return fail(std::format("{} ({}), where the driver offers {} ({})", detail, listed(seen),
                          expected.size(), listed(expected)),
              {machine.software(), "install a ROCm that knows every one of these GPUs",
               "machine/driver-user-space-skew"});
}

Outcome check_kernel(Machine& machine) {
  const ProbeRun& run = machine.probe;
  if (!run.started) return std::nullopt;
  if (run.is_beyond_simulator) {
    return warn("the simulator cannot run this GPU's kernel: it " + run.ending,
                {Fault::host, "run doctor on the real card", "machine/unsupported-gpu"});
  }
  Strings failures;
  size_t passed = 0;
  for (size_t index = 0; index < run.devices.size(); ++index) {
    const ProbeRun::Device& device = run.devices[index];
    const bool was_last =
        device.tried && (index + 1 == run.devices.size() || !run.devices[index + 1].tried);
    const std::string cause = device.error.empty() && was_last ? run.ending : device.error;
    if (!cause.empty()) {
      failures.push_back(std::format("GPU {} ({}): {}", index, device.address, cause));
    }
    passed += device.passed ? 1 : 0;
  }
  if (failures.empty() && !run.ending.empty()) failures.push_back("the helper " + run.ending);
  const std::string detail =
      std::format("the right answer on {} of {}", passed, counted(run.devices.size(), "GPU"));
  if (!failures.empty()) {
    return fail(detail + "; " + listed(failures, 3),
                {Fault::host, "read `sudo dmesg | grep amdgpu`, then reset the GPU or reboot",
                 "machine/no-device-kfd"});
  }
  if (passed == run.devices.size()) return ok(detail);
  return warn(detail + "; " + run.uncompiled,
              {machine.software(), "install hipRTC and the device libraries of this ROCm",
               "dependencies/rocm-toolchain-missing"});
}

}  // namespace

Rules kernel_rules() { return {{"runtime", check_runtime}, {"kernel", check_kernel}}; }

}  // namespace hipguide::doctor
