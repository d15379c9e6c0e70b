// The kernels of a gfx942 code object that are empty, only trap, or spill.
#pragma once

#include <string>
#include <vector>

#include "scan/binary/binary.hpp"
#include "scan/binary/elf.hpp"

namespace hipguide::binary {

// The kernels' names are still mangled, and `target` is not filled in.
std::vector<KernelFlaw> find_flaws(const Elf& code_object);

// A name that would be very long is cut, and ends in "...".
std::string demangle(const std::string& name);

}  // namespace hipguide::binary
