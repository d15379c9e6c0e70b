// Names for device addresses, from the code object that the host says is loaded there.
#pragma once

#include <string>
#include <vector>

#include "hipguide/gpu/chip.hpp"
#include "lanes.hpp"

namespace hipguide::gpu {

/// The demangled name of the kernel with this descriptor, or else the address.
std::string kernel_name(const Host& host, u64 kernel_object);

struct CodeLocation {
  std::string address;               ///< As llvm-objdump shows it, if the code object is known.
  std::vector<std::string> sources;  ///< file:line, innermost first; empty without -g.
};

CodeLocation locate_code(const Host& host, u64 address);

}  // namespace hipguide::gpu
