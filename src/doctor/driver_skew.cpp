#include "doctor/driver_skew.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

namespace hipguide::doctor {
namespace {

constexpr const char* skew_case = "machine/driver-user-space-skew";
constexpr const char* no_limit = ": doctor knows no limit for this pair";

// The version of the amdgpu-dkms module. Two of AMD's driver releases differ only in its patch.
struct Module {
  Version version;
  uint64_t patch = 0;

  auto operator<=>(const Module&) const = default;
};

struct Range {
  Version driver;
  Version oldest;
  Version newest;
};

// AMD's "User and AMD GPU Driver (amdgpu) support matrix", which ends with ROCm 7.2.
constexpr auto matrix = std::to_array<Range>({
    {{6, 3}, {5, 6}, {6, 2}},
    {{6, 7}, {5, 7}, {6, 4}},
    {{6, 8}, {6, 0}, {7, 0}},
    {{6, 10}, {6, 1}, {7, 0}},
    {{6, 12}, {6, 1}, {7, 2}},
    {{6, 14}, {6, 2}, {7, 2}},
    {{6, 16}, {6, 3}, {7, 2}},
});

struct Floor {
  Version from_rocm;
  Module module;
  const char* driver;
};

// From ROCm 7.9, each release's notes list its drivers. These are the oldest for Instinct GPUs.
constexpr Version newest_listed{10, 2};
constexpr auto floors = std::to_array<Floor>({
    {{7, 9}, {{6, 14}, 0}, "amdgpu 30.10 (module 6.14)"},
    {{10, 2}, {{6, 16}, 13}, "amdgpu 30.30 (module 6.16.13)"},
});

std::optional<Module> parse_module(const std::string& text) {
  const std::optional<Version> version = parse_version(text);
  if (!version) return std::nullopt;
  const Strings parts = split(text, '.');
  return Module{*version, parts.size() > 2 ? parse_number(parts[2]).value_or(0) : 0};
}

Finding judge_by_floor(const std::string& pair, Version rocm, Module module, const Floor& floor) {
  const std::string wanted = floor.driver + std::string(" or later");
  if (module < floor.module) {
    return warn(pair + ": AMD supports that ROCm on " + wanted,
                {Fault::host, "update amdgpu-dkms to " + wanted, skew_case});
  }
  return ok(pair + (rocm > newest_listed ? no_limit : ": AMD asks for " + wanted));
}

Finding judge_by_matrix(const Machine& machine, const std::string& pair, Version rocm,
                        Version driver) {
  // What the matrix's last driver has dropped, no later one takes up again.
  if (const Range& last = matrix.back(); driver > last.driver && rocm < last.oldest) {
    return warn(pair + ": AMD supports no ROCm before " + last.oldest.text() + " on that driver",
                {machine.software(), "use ROCm 10", skew_case});
  }
  const auto row = std::ranges::find(matrix, driver, &Range::driver);
  if (row == matrix.end() || rocm > matrix.back().newest) return ok(pair + no_limit);
  if (rocm >= row->oldest && rocm <= row->newest) return ok(pair + ", which AMD supports");
  const std::string range = std::format("ROCm {} to {}", row->oldest.text(), row->newest.text());
  if (rocm > row->newest) {
    return warn(pair + ": AMD supports that driver with " + range,
                {Fault::host, "update amdgpu-dkms, or use " + range, skew_case});
  }
  return warn(pair + ": AMD supports that driver from ROCm " + row->oldest.text(),
              {machine.software(), "use " + range, skew_case});
}

}  // namespace

Outcome check_skew(Machine& machine) {
  if (!machine.runtime || !machine.runtime->version || machine.is_wsl) return std::nullopt;
  const Version rocm = *machine.runtime->version;
  const std::string pair = "ROCm " + rocm.text() + " on driver " + machine.facts["driver"];
  const std::optional<Module> module = parse_module(machine.driver_version);
  if (!module) return ok(pair + no_limit);
  for (const Floor& floor : std::views::reverse(floors)) {
    if (rocm >= floor.from_rocm) return judge_by_floor(pair, rocm, *module, floor);
  }
  return judge_by_matrix(machine, pair, rocm, module->version);
}

}  // namespace hipguide::doctor
