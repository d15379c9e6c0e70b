// The parts of a 64-bit little-endian ELF file, for a CPU or for a GPU.
#pragma once

#include <elf.h>

#include <string>
#include <string_view>
#include <vector>

#include "scan/binary/bytes.hpp"

namespace hipguide::binary {

inline constexpr std::string_view elf_magic = "\177ELF\2\1";

struct Section {
  std::string name;
  Elf64_Shdr header;
};

// The GPU that the file is for, such as "gfx942:xnack-" or "sm_90". Empty for a CPU.
std::string elf_target(const Bytes& file);

class Elf {
 public:
  explicit Elf(Bytes file);

  const std::vector<Section>& sections() const { return sections_; }
  const Section& section(uint64_t index) const;
  const Section* find(uint32_t type) const;
  Bytes contents(const Section& section) const;
  std::vector<Bytes> notes(std::string_view owner, uint32_t type) const;

 private:
  Bytes file_;
  std::vector<Section> sections_;
};

}  // namespace hipguide::binary
