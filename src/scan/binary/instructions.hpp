// Just enough of gfx942's encodings to tell whether a kernel does anything.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hipguide::binary {

// What a kernel has an instruction for, whether or not a run would reach it.
struct Behaviour {
  bool ends = false;
  bool branches = false;
  bool traps = false;
  bool uses_memory = false;  // Other than its arguments and its scratch.
  unsigned calls = 0;
  unsigned assertions = 0;  // References to __assert_fail.
};

Behaviour behaviour_of(std::string_view code, uint64_t address,
                       std::optional<uint64_t> assert_fail);

}  // namespace hipguide::binary
