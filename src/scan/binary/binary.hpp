// What GPU code a program, library or object holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scan/binary/bytes.hpp"
#include "support/text.hpp"

namespace hipguide {

struct KernelFlaw {
  enum class Kind : uint8_t { empty, only_traps, spills };
  Kind kind;
  std::string kernel;  // Demangled.
  std::string target;
  std::string detail;
};

struct GpuBinary {
  std::string member;  // Its name in a wheel or an archive, or empty for the file itself.
  Strings targets;     // Such as "gfx942:xnack-" or "sm_90", sorted.
  bool runs_on_gfx942 = false;
  bool nvidia_only = false;
  std::vector<KernelFlaw> flaws;
  Strings notes;   // What qualifies `runs_on_gfx942` or `flaws`, as sentences.
  Strings damage;  // The parts that could not be read, each with its cause.
};

// Whether a file that starts with these bytes (64 are enough) is for inspect_binary.
bool is_binary(std::string_view start);

GpuBinary inspect_binary(const binary::Bytes& file);

// NVIDIA's assembly, which names its target near its start. No targets if it does not.
GpuBinary inspect_ptx(std::string_view start);

}  // namespace hipguide
