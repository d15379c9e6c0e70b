// Code objects, bundles, archives and wheels: scan's reader, and the simulator's symbol lookup.
#include <elf.h>

#include <algorithm>

#include "harness.hpp"
#include "report/symbols.hpp"
#include "scan/file_scanner.hpp"

using namespace hipguide;

namespace {

void require_printable(const std::string& text) {
  require(std::ranges::none_of(text, [](uint8_t code) { return code < ' ' || code == 0x7f; }),
          "what scan prints from a binary has no control characters");
}

}  // namespace

void try_input(std::string_view input) {
  binary::Budget budget(16 * binary::mebibyte);
  const binary::Bytes file(std::string(input), budget);
  static const RuleSet rules(load_scan_cases(Catalog::locate()));
  const FileReport report = FileScanner(rules).scan({.path = "file", .named = true}, file);
  require(report.read > 0 || !report.problems.empty(), "a named file is read or reported");
  for (const ReadProblem& problem : report.problems) require_printable(problem.message());
  for (const GpuBinary& found : report.binaries) {
    require(!found.targets.empty() || !found.damage.empty(), "an entry has code or damage");
    require_printable(found.member);
    std::ranges::for_each(found.targets, require_printable);
    std::ranges::for_each(found.damage, require_printable);
    for (const KernelFlaw& flaw : found.flaws) require_printable(flaw.kernel);
  }

  // A code object has no entry point, so that field is free to choose the address to name.
  Elf64_Ehdr header{};
  input.copy(reinterpret_cast<char*>(&header), sizeof header);
  if (header.e_machine != EM_AMDGPU) return;
  const gpu::Host host{
      .find_code = [&](uint64_t) { return gpu::CodeObject{{input.begin(), input.end()}}; }};
  require(!gpu::kernel_name(host, header.e_entry).empty(), "a kernel has a name or an address");
}
