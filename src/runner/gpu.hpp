// Finding out what device code really runs on. Files can be staged, so none is taken on trust.
#pragma once

#include <string>
#include <string_view>

#include "runner/target.hpp"
#include "runner/toolchain.hpp"

namespace hipguide {

struct Gpu {
  std::string name;    // Such as "AMD Instinct MI300X (gfx942:sramecc+:xnack-, 304 compute units)".
  std::string driver;  // The amdgpu module's version. Empty for the kernel's own, which has none.
};

// Whether a command, its output or a GPU's name comes from the simulator.
bool shows_simulator(std::string_view text);

// Throws InputError unless /dev/kfd and its topology are the kernel's own.
void require_real_driver();

// A small HIP program, built and run as a step's program is.
class Witness {
 public:
  Witness(const Toolchain& toolchain, Target target);

  // Throws InputError unless a kernel runs on a gfx942, and for hardware on a real one.
  Gpu examine() const;

 private:
  ProcessResult run(const std::string& command) const;

  Target target_;
  Environment environment_;
  TemporaryFolder folder_;
};

}  // namespace hipguide
