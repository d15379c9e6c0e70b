// The containers in which compilers keep one image of the device code for each GPU.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scan/binary/bytes.hpp"

namespace hipguide::binary {

// Also how the sections of a -fgpu-rdc object are named, with a bundle id after it.
inline constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";

struct Image {
  std::string target;
  Bytes bytes;
};

struct Container {
  std::vector<Image> images;
  uint64_t size = 0;
  // Whether it has every target of its source file. The new driver makes a container for each.
  bool is_bundle = false;
};

bool is_container(std::string_view start);

// The container at the start of `bytes`, which may go on after it.
Container read_container(const Bytes& bytes);

// Where the next container starts, or the size of `bytes`.
uint64_t find_container(const Bytes& bytes, uint64_t from);

// "gfx942:xnack-" for "hipv4-amdgcn-amd-amdhsa--gfx942:xnack-". Empty for the host's entry.
std::string bundle_target(std::string_view id);

}  // namespace hipguide::binary
