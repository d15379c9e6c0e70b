#include "runner/gpu.hpp"

#include <linux/magic.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "support/error.hpp"

namespace hipguide {
namespace {

constexpr const char* witness_source = R"hip(
#include <hip/hip_runtime.h>
#include <cstdio>

__global__ void count_lanes(int* lanes) { atomicAdd(lanes, 1); }

#define REQUIRE(call) \
  if (hipError_t error = (call)) return std::printf(#call ": %s\n", hipGetErrorString(error)), 1

int main() {
  hipDeviceProp_t gpu;
  int lanes = 0;
  int* counter = nullptr;
  REQUIRE(hipGetDeviceProperties(&gpu, 0));
  REQUIRE(hipMalloc(&counter, sizeof lanes));
  REQUIRE(hipMemcpy(counter, &lanes, sizeof lanes, hipMemcpyHostToDevice));
  count_lanes<<<1, 64>>>(counter);
  REQUIRE(hipMemcpy(&lanes, counter, sizeof lanes, hipMemcpyDeviceToHost));
  std::printf("%d lanes ran on %s (%s, %d compute units)\n", lanes, gpu.name, gpu.gcnArchName,
              gpu.multiProcessorCount);
}
)hip";

bool is_in_sysfs(const char* path) {
  struct statfs system{};
  return statfs(path, &system) == 0 && system.f_type == SYSFS_MAGIC;
}

bool is_the_kfd_device(const char* path) {
  constexpr const char* numbers = "/sys/class/kfd/kfd/dev";
  struct stat device{};
  if (stat(path, &device) != 0 || !S_ISCHR(device.st_mode) || !is_in_sysfs(numbers)) return false;
  return trim(read_text(numbers)) ==
         std::to_string(major(device.st_rdev)) + ":" + std::to_string(minor(device.st_rdev));
}

std::string driver_version() {
  constexpr const char* path = "/sys/module/amdgpu/version";
  return fs::exists(path) ? trim(read_text(path)) : "";
}

}  // namespace

bool shows_simulator(std::string_view text) {
  return contains(text, "hipguide sim") || contains(text, "(simulated)");
}

void require_real_driver() {
  if (is_in_sysfs("/sys/class/kfd/kfd/topology/nodes") && is_the_kfd_device("/dev/kfd")) return;
  throw InputError(
      "cannot run on an MI300X: /dev/kfd and /sys/class/kfd are staged files, not the driver's");
}

Witness::Witness(const Toolchain& toolchain, Target target)
    : target_(std::move(target)), environment_(target_.for_device(toolchain.environment)) {
  environment_["HOME"] = environment_["TMPDIR"] = folder_.path();
  write_file(folder_.path() / "witness.hip", witness_source);
  const ProcessResult build = run("hipcc --offload-arch=gfx942 witness.hip -o witness");
  if (build.status != 0) {
    throw InputError("hipcc cannot build a program for gfx942:\n" + plain_text(build.output));
  }
}

Gpu Witness::examine() const {
  static const RE2 answer(R"((?m)^64 lanes ran on (.*\(gfx942.*)$)");
  const ProcessResult result = run(target_.wrap("./witness", {}, 0));
  const std::string output = plain_text(result.output);
  Gpu gpu;
  if (result.status != 0 || !RE2::PartialMatch(output, answer, &gpu.name)) {
    throw InputError("a small gfx942 kernel does not run on " + target_.description() +
                     " (exit status " + std::to_string(result.status) + ")\n" + output);
  }
  gpu.name = trim(gpu.name);
  if (!target_.is_hardware()) return gpu;
  if (shows_simulator(output)) {
    throw InputError("cannot run on an MI300X: programs here get " + gpu.name);
  }
  gpu.driver = driver_version();
  return gpu;
}

ProcessResult Witness::run(const std::string& command) const {
  return run_process(
      {.argv = {"bash", "-c", command}, .environment = environment_, .folder = folder_.path()});
}

}  // namespace hipguide
