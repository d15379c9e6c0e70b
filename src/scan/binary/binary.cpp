#include "scan/binary/binary.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <utility>

#include "scan/binary/elf.hpp"
#include "scan/binary/kernels.hpp"
#include "scan/binary/offload.hpp"

namespace hipguide {
namespace binary {
namespace {

constexpr size_t most_damage = 8;  // In one member; after that, reading it stops.
constexpr std::string_view spirv = "amdgcnspirv";

// Names come from the file, and go to a terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return text;
}

bool is_gfx942_code(std::string_view target) {
  const std::string_view processor = target.substr(0, target.find(':'));
  return processor == "gfx942" || processor == "gfx9-4-generic";
}

// MI300X's SRAM always has ECC.
bool serves_gfx942(std::string_view target) {
  return target == spirv || (is_gfx942_code(target) && !contains(target, "sramecc-"));
}

bool is_nvidia(std::string_view target) {
  return target.starts_with("sm_") || target.starts_with("compute_");
}

// Reads one program, library, object, code object or bundle.
class Inspection {
 public:
  explicit Inspection(const Bytes& file) {
    attempt([&] {
      file.peek(0, elf_magic.size()) == elf_magic ? read_elf(file) : read_containers(file, "");
    });
  }

  GpuBinary result() && {
    found_.targets.assign(targets_.begin(), targets_.end());
    found_.runs_on_gfx942 = std::ranges::any_of(targets_, serves_gfx942);
    found_.nvidia_only = !targets_.empty() && std::ranges::all_of(targets_, is_nvidia);
    add_notes();
    return std::move(found_);
  }

 private:
  template <class Action>
  bool attempt(const Action& action, const std::string& where = "") {
    if (found_.damage.size() > most_damage) return false;
    try {
      action();
      return true;
    } catch (const Damage& damage) {
      found_.damage.push_back(
          found_.damage.size() == most_damage
              ? "there is more damage, and the rest was not read"
              : printable(where.empty() ? damage.what() : where + ": " + damage.what()));
      return false;
    }
  }

  void read_elf(const Bytes& file) {
    if (const std::string target = elf_target(file); !target.empty()) {
      read_image({target, file});
      return;
    }
    const Elf elf(file);
    for (const Section& section : elf.sections()) {
      const std::string& name = section.name;
      if (name == ".hip_fatbin" || name == ".llvm.offloading" || name == ".nv_fatbin" ||
          name == "__nv_relfatbin") {
        attempt([&] { read_containers(elf.contents(section), name + " "); }, name);
      } else if (name.starts_with(bundle_magic)) {
        const std::string target = bundle_target(name.substr(bundle_magic.size()));
        if (!target.empty()) attempt([&] { read_image({target, elf.contents(section)}); }, name);
      } else if (name == ".rocm_kpack_ref") {
        attempt(
            [] { throw Damage("its GPU code is in .kpack files, which hipguide cannot read"); });
      }
    }
  }

  // The linker leaves one container for each source file, with zeros between them.
  void read_containers(const Bytes& bytes, const std::string& section) {
    for (uint64_t at = after_zeros(bytes, 0); at < bytes.size();) {
      Container container;
      const std::string where = section + "at byte " + std::to_string(at);
      if (!attempt([&] { container = read_container(bytes.from(at)); }, where)) {
        if (found_.damage.size() > most_damage) return;
        at = find_container(bytes, at + 1);
        continue;
      }
      for (const Image& image : container.images) read_image(image);
      if (container.is_bundle && !container.images.empty()) {
        ++bundles_;
        bundles_without_gfx942_ +=
            std::ranges::none_of(container.images, serves_gfx942, &Image::target);
      }
      at = after_zeros(bytes, at + container.size);
    }
  }

  static uint64_t after_zeros(const Bytes& bytes, uint64_t at) {
    constexpr uint64_t page = 4096;
    for (; at < bytes.size(); at += page) {
      const size_t first = bytes.peek(at, page).find_first_not_of('\0');
      if (first != std::string::npos) return at + first;
    }
    return bytes.size();
  }

  void read_image(const Image& image) {
    const std::string target = printable(image.target);
    targets_.insert(target);
    if (!is_gfx942_code(target)) return;
    attempt([&] { read_kernels(image.bytes, target); }, "the code for " + target);
  }

  void read_kernels(const Bytes& code, const std::string& target) {
    const std::string start = code.peek(0, elf_magic.size());
    if (start.empty()) return;  // The bundler writes such an entry for an input that is missing.
    if (start.starts_with("BC\xc0\xde")) {
      has_bitcode_ = true;
      return;
    }
    if (start != elf_magic) throw Damage("it is neither a code object nor bitcode");
    if (const std::string actual = elf_target(code); !is_gfx942_code(actual)) {
      throw Damage("it is really for " + (actual.empty() ? "a CPU" : actual));
    }
    for (KernelFlaw& flaw : find_flaws(Elf(code))) {
      // A template's kernel is in every file that uses it, and in each variant of the target.
      if (!reported_.emplace(flaw.kind, flaw.kernel).second) continue;
      flaw.kernel = printable(demangle(flaw.kernel));
      flaw.target = target;
      found_.flaws.push_back(std::move(flaw));
    }
  }

  void add_notes() {
    const auto note = [&](const std::string& text) { found_.notes.push_back(text); };
    if (!found_.runs_on_gfx942) {
      if (std::ranges::any_of(targets_, is_gfx942_code)) {
        note("Its gfx942 code is for sramecc-, and MI300X is sramecc+.");
      }
      return;
    }
    const auto only = [&](std::string_view part) {
      return std::ranges::all_of(targets_, [&](const std::string& target) {
        return !serves_gfx942(target) || contains(target, part);
      });
    };
    if (only("xnack+")) note("Its gfx942 code loads only with HSA_XNACK=1.");
    if (only("generic")) note("It serves gfx942 through gfx9-4-generic, which has no fp8.");
    if (only(spirv)) note("It serves gfx942 through SPIR-V, so its kernels are not checked.");
    if (has_bitcode_) note("It has bitcode, whose kernels can be checked only after linking.");
    if (bundles_without_gfx942_ > 0) {
      note("There is no gfx942 code in " + std::to_string(bundles_without_gfx942_) + " of its " +
           std::to_string(bundles_) + " bundles, so some of its kernels cannot be launched.");
    }
  }

  GpuBinary found_;
  std::set<std::string> targets_;
  std::set<std::pair<KernelFlaw::Kind, std::string>> reported_;
  size_t bundles_ = 0;
  size_t bundles_without_gfx942_ = 0;
  bool has_bitcode_ = false;
};

}  // namespace
}  // namespace binary

bool is_binary(std::string_view start) {
  return start.starts_with(binary::elf_magic) || binary::is_container(start);
}

GpuBinary inspect_binary(const binary::Bytes& file) { return binary::Inspection(file).result(); }

GpuBinary inspect_ptx(std::string_view start) {
  static const RE2 target(R"((?m)^\s*\.target\s+sm_(\w{1,8}))", RE2::Latin1);
  std::string number;
  if (!RE2::PartialMatch(re2::StringPiece(start.data(), start.size()), target, &number)) return {};
  return {.targets = {"compute_" + number}, .nvidia_only = true};
}

}  // namespace hipguide
