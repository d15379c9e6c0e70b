// The compiler's report on each kernel, which a code object carries as a MessagePack note.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scan/binary/elf.hpp"

namespace hipguide::binary {

struct KernelMetadata {
  std::string descriptor;  // Its symbol, which is the function's with ".kd".
  uint64_t vector_registers = 0;
  uint64_t spilled_vector_registers = 0;
  uint64_t scratch_bytes = 0;  // For each thread.
};

std::vector<KernelMetadata> read_metadata(const Elf& code_object);

}  // namespace hipguide::binary
