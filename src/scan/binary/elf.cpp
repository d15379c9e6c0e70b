#include "scan/binary/elf.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace hipguide::binary {
namespace {

// EF_AMDGPU_MACH, from "ELF Code Object" in LLVM's AMDGPU guide. Bundles name their own targets,
// so this is only for a bare code object.
constexpr uint32_t first_machine = 0x20;
// clang-format off
constexpr std::array machines{
    "600",  "601",  "700",  "701",  "702",  "703",  "704",  "",
    "801",  "802",  "803",  "810",  "900",  "902",  "904",  "906",
    "908",  "909",  "90c",  "1010", "1011", "1012", "1030", "1031",
    "1032", "1033", "602",  "705",  "805",  "1035", "1034", "90a",
    "940",  "1100", "1013", "1150", "1103", "1036", "1101", "1102",
    "1200", "1250", "1151", "941",  "942",  "",     "1201", "950",
    "1310", "9-generic", "10-1-generic", "10-3-generic", "11-generic", "1152", "", "",
    "1153", "12-generic", "1251", "12-5-generic", "1172", "1170", "1171", "9-4-generic"};
// clang-format on

std::string amd_target(const Elf64_Ehdr& header) {
  const uint32_t machine = header.e_flags & 0xff;
  const uint32_t index = machine - first_machine;
  if (index >= machines.size() || *machines.at(index) == '\0') {
    return "amdgcn-machine-" + std::to_string(machine);
  }
  std::string target = std::string("gfx") + machines.at(index);
  constexpr int code_object_v4 = 2;  // Earlier ones have no "any" setting, and other bits.
  if (header.e_ident[EI_ABIVERSION] < code_object_v4) return target;
  for (const auto& [feature, shift] : {std::pair{":sramecc", 10}, std::pair{":xnack", 8}}) {
    const uint32_t setting = header.e_flags >> shift & 3;  // Unsupported, any, off or on.
    if (setting >= 2) target.append(feature).append(setting == 2 ? "-" : "+");
  }
  return target;
}

std::string nvidia_target(const Elf64_Ehdr& header) {
  const int shift = header.e_ident[EI_ABIVERSION] >= 8 ? 8 : 0;
  return "sm_" + std::to_string(header.e_flags >> shift & 0xff);
}

}  // namespace

std::string elf_target(const Bytes& file) {
  const auto header = file.get<Elf64_Ehdr>(0);
  if (header.e_machine == EM_AMDGPU) return amd_target(header);
  return header.e_machine == EM_CUDA ? nvidia_target(header) : "";
}

Elf::Elf(Bytes file) : file_(std::move(file)) {
  const auto header = file_.get<Elf64_Ehdr>(0);
  if (header.e_type == ET_CORE) return;
  if (header.e_shoff == 0) throw Damage("its section table has been stripped");
  constexpr std::string_view what = "its section table";
  // Numbers that are too large for the file's header are in that of the first section.
  const auto first = file_.part(header.e_shoff, sizeof(Elf64_Shdr), what).get<Elf64_Shdr>(0);
  const uint64_t count = header.e_shnum == 0 ? first.sh_size : header.e_shnum;
  const uint64_t names_index = header.e_shstrndx == SHN_XINDEX ? first.sh_link : header.e_shstrndx;

  const Bytes table = file_.table(header.e_shoff, count, sizeof(Elf64_Shdr), what).in_memory();
  for (uint64_t at = 0; at < table.size(); at += sizeof(Elf64_Shdr)) {
    sections_.push_back({"", table.get<Elf64_Shdr>(at)});
  }
  const Bytes names = contents(section(names_index)).in_memory();
  // The names that matter are short, and a file may give one long name to every section.
  constexpr uint64_t longest_name = 128;
  for (auto& [name, section_header] : sections_) {
    name = names.peek(section_header.sh_name, longest_name);
    name.resize(std::min(name.find('\0'), name.size()));
  }
}

const Section& Elf::section(uint64_t index) const {
  if (index >= sections_.size()) throw Damage("it refers to a section that it does not have");
  return sections_[index];
}

const Section* Elf::find(uint32_t type) const {
  for (const Section& section : sections_) {
    if (section.header.sh_type == type) return &section;
  }
  return nullptr;
}

Bytes Elf::contents(const Section& section) const {
  if (section.header.sh_type == SHT_NOBITS) return file_.from(file_.size());
  return file_.part(section.header.sh_offset, section.header.sh_size, "a section");
}

std::vector<Bytes> Elf::notes(std::string_view owner, uint32_t type) const {
  std::vector<Bytes> found;
  for (const Section& section : sections_) {
    if (section.header.sh_type != SHT_NOTE) continue;
    const Bytes all = contents(section);
    for (uint64_t at = 0; at + sizeof(Elf64_Nhdr) <= all.size();) {
      const auto note = all.get<Elf64_Nhdr>(at);
      const uint64_t name_at = at + sizeof note;
      const uint64_t text_at = name_at + round_up(note.n_namesz, 4);
      if (note.n_type == type && all.c_string(name_at) == owner) {
        found.push_back(all.part(text_at, note.n_descsz, "a note"));
      }
      at = text_at + round_up(note.n_descsz, 4);
    }
  }
  return found;
}

}  // namespace hipguide::binary
