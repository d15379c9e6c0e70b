#include "scan/binary/kernels.hpp"

#include <optional>
#include <unordered_map>

#include "scan/binary/instructions.hpp"
#include "scan/binary/metadata.hpp"

// libstdc++'s demangler in the form that can be stopped. abi::__cxa_demangle cannot, and a name of
// a few hundred bytes can stand for terabytes of text.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __gcclibcxx_demangle_callback(const char* name,
                                             void (*write)(const char*, size_t, void*), void* to);

namespace hipguide::binary {
namespace {

using Functions = std::unordered_map<std::string, Elf64_Sym>;

Functions functions_of(const Elf& code_object) {
  const Section* table = code_object.find(SHT_SYMTAB);
  if (table == nullptr) table = code_object.find(SHT_DYNSYM);
  if (table == nullptr) throw Damage("a code object has no symbols");
  const Bytes symbols = code_object.contents(*table).in_memory();
  const Bytes names = code_object.contents(code_object.section(table->header.sh_link)).in_memory();
  Functions functions;
  for (uint64_t at = 0; at < symbols.size(); at += sizeof(Elf64_Sym)) {
    const auto symbol = symbols.get<Elf64_Sym>(at);
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF) {
      functions.emplace(names.c_string(symbol.st_name), symbol);
    }
  }
  return functions;
}

std::string code_of(const Elf& code_object, const Elf64_Sym& function) {
  const Section& section = code_object.section(function.st_shndx);
  return code_object.contents(section)
      .part(function.st_value - section.header.sh_addr, function.st_size, "a kernel")
      .whole();
}

// rocPRIM and rocRAND instantiate a kernel for each value of their target_arch, and leave all but
// this GPU's empty. CUB launches its EmptyKernel only to learn what it was compiled for.
bool is_placeholder(std::string_view name) {
  return (contains(name, "11target_archE") && !contains(name, "11target_archE942E")) ||
         contains(name, "11EmptyKernel");
}

std::optional<KernelFlaw> flaw_of(const KernelMetadata& kernel, const std::string& code,
                                  const Behaviour& does) {
  using enum KernelFlaw::Kind;
  const auto flaw = [](KernelFlaw::Kind kind, const std::string& detail) {
    return KernelFlaw{.kind = kind, .detail = detail};
  };
  if (code.empty()) {
    // Assembly that was written by hand often gives no size, but does use registers.
    if (kernel.vector_registers > 0) return std::nullopt;
    return flaw(empty, "it has no instructions, not even the one that ends it");
  }
  const bool can_trap = does.traps || does.assertions > 0;
  const bool works = does.uses_memory || does.calls > does.assertions;
  if (!does.ends && (can_trap || does.calls > 0)) {
    return flaw(only_traps, "it can end only in a trap or a failed assertion");
  }
  if (!works && can_trap) {
    return flaw(only_traps, "it reads and writes no data, and has a trap or a failed assertion");
  }
  if (!works && !does.branches) return flaw(empty, "it ends without reading or writing any data");
  // With no scratch, the registers went to the accumulation registers, which costs little.
  if (kernel.spilled_vector_registers > 0 && kernel.scratch_bytes > 0) {
    return flaw(spills, "it spills " + std::to_string(kernel.spilled_vector_registers) +
                            " vector registers, and uses " + std::to_string(kernel.scratch_bytes) +
                            " bytes of scratch for each thread");
  }
  return std::nullopt;
}

}  // namespace

std::vector<KernelFlaw> find_flaws(const Elf& code_object) {
  std::vector<KernelFlaw> flaws;
  const std::vector<KernelMetadata> kernels = read_metadata(code_object);
  if (kernels.empty()) return flaws;
  const Functions functions = functions_of(code_object);
  std::optional<uint64_t> assert_fail;
  if (const auto found = functions.find("__assert_fail"); found != functions.end()) {
    assert_fail = found->second.st_value;
  }
  for (const KernelMetadata& kernel : kernels) {
    const auto function =
        functions.find(kernel.descriptor.substr(0, kernel.descriptor.rfind(".kd")));
    if (function == functions.end()) continue;  // An assembler needs only the descriptor.
    const auto& [name, symbol] = *function;
    const std::string code = code_of(code_object, symbol);
    auto flaw = flaw_of(kernel, code, behaviour_of(code, symbol.st_value, assert_fail));
    if (!flaw || (flaw->kind == KernelFlaw::Kind::empty && is_placeholder(name))) continue;
    flaw->kernel = name;
    flaws.push_back(*flaw);
  }
  return flaws;
}

std::string demangle(const std::string& name) {
  static constexpr size_t longest = 1000;
  struct TooLong {};
  const auto write = [](const char* text, size_t size, void* to) {
    // The demangler keeps everything on the stack, so it can be left at any point.
    if (static_cast<std::string*>(to)->append(text, size).size() > longest) throw TooLong{};
  };
  std::string plain;
  try {
    // Without the test of its start, a kernel called "f" would become "float".
    if (!name.starts_with("_Z") ||
        __gcclibcxx_demangle_callback(name.c_str(), write, &plain) != 0) {
      plain.clear();
      write(name.data(), name.size(), &plain);
    }
  } catch (const TooLong&) {
    return plain.substr(0, longest) + "...";
  }
  return plain;
}

}  // namespace hipguide::binary
