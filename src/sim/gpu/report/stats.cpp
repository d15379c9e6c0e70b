#include "report/stats.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

namespace hipguide::gpu {
namespace {

constexpr u64 lds_banks = 32;
constexpr u64 cache_line = 128;

constexpr std::array<const char*, unit_count> unit_names{
    "valu", "mfma", "salu", "smem", "global", "flat", "scratch", "lds", "branch", "wait", "other"};

constexpr auto totals = std::to_array<std::pair<const char*, u64 Counters::*>>({
    {"dispatches", &Counters::dispatches},
    {"workgroups", &Counters::workgroups},
    {"waves", &Counters::waves},
    {"valu_active_lanes", &Counters::valu_active_lanes},
    {"lds_accesses", &Counters::lds_accesses},
    {"lds_bank_conflicts", &Counters::lds_bank_conflicts},
    {"global_accesses", &Counters::global_accesses},
    {"global_transactions", &Counters::global_transactions},
    {"global_bytes_read", &Counters::global_bytes_read},
    {"global_bytes_written", &Counters::global_bytes_written},
    {"global_atomics", &Counters::global_atomics},
    {"scratch_bytes_read", &Counters::scratch_bytes_read},
    {"scratch_bytes_written", &Counters::scratch_bytes_written},
});

/// The distinct units of `size` bytes that some lanes touch.
std::vector<u64> touched(const Addresses& at, LaneMask lanes, unsigned bytes, u64 size) {
  std::vector<u64> units;
  units.reserve(wave_size);
  for_each_lane(lanes, [&](unsigned lane) {
    const u64 address = at.of(lane).address;
    const u64 count = (((address % size) + bytes - 1) / size) + 1;
    for (u64 i = 0; i < count; ++i) units.push_back((address / size) + i);
  });
  std::ranges::sort(units);
  units.erase(std::ranges::unique(units).begin(), units.end());
  return units;
}

/// LDS serves as many neighbouring lanes in a cycle as fill its banks. Each further dword that they
/// want from one bank costs another cycle.
u64 bank_conflicts(const Addresses& at, LaneMask lanes, unsigned bytes) {
  const unsigned together = 4 * lds_banks / std::bit_ceil(std::max(bytes, 4U));
  u64 conflicts = 0;
  for (unsigned first = 0; first < wave_size; first += together) {
    std::array<u64, lds_banks> wanted{};
    for (const u64 dword : touched(at, bits(lanes, first, together) << first, bytes, 4)) {
      ++wanted[dword % lds_banks];
    }
    conflicts += std::max<u64>(std::ranges::max(wanted), 1) - 1;
  }
  return conflicts;
}

u64 total_instructions(const Counters& counters) {
  return std::accumulate(counters.instructions.begin(), counters.instructions.end(), u64{0});
}

}  // namespace

void Counters::count(const Addresses& at, unsigned bytes, Direction direction) {
  std::array<LaneMask, 3> by_space{};
  for_each_lane(at.lanes, [&](unsigned lane) {
    by_space[static_cast<std::size_t>(at.of(lane).space)] |= LaneMask{1} << lane;
  });
  const auto [global, lds, scratch] = by_space;
  const bool reads = direction == Direction::read;
  if (lds != 0) {
    ++lds_accesses;
    lds_bank_conflicts += bank_conflicts(at, lds, bytes);
  }
  if (global != 0) {
    ++global_accesses;
    global_transactions += touched(at, global, bytes, cache_line).size();
    if (direction == Direction::atomic) {
      global_atomics += std::popcount(global);
    } else {
      (reads ? global_bytes_read : global_bytes_written) += u64{bytes} * std::popcount(global);
    }
  }
  (reads ? scratch_bytes_read : scratch_bytes_written) += u64{bytes} * std::popcount(scratch);
}

Counters& Counters::operator+=(const Counters& other) {
  for (const auto& [name, member] : totals) this->*member += other.*member;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    instructions[unit] += other.instructions[unit];
  }
  return *this;
}

std::string stats_as_text(const std::vector<KernelStats>& kernels) {
  std::string text = "hipguide sim: statistics from a model of the chip, not from hardware\n";
  const auto line = [&](std::string label, u64 count) {
    constexpr std::size_t width = 40;
    const std::string number = std::to_string(count);
    label.resize(std::max(width - number.size(), label.size() + 1), ' ');
    text += "  " + label + number + "\n";
  };
  for (const auto& [name, counters] : kernels) {
    text += "kernel: " + name + "\n";
    line("instructions", total_instructions(counters));
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
      const u64 count = counters.instructions[unit];
      if (count != 0) line(std::string("  ") + unit_names[unit], count);
    }
    for (const auto& [label, member] : totals) line(label, counters.*member);
  }
  return text;
}

std::string stats_as_json(const std::vector<KernelStats>& kernels) {
  using Json = nlohmann::json;
  Json list = Json::array();
  for (const auto& [name, counters] : kernels) {
    Json& kernel = list.emplace_back();
    kernel["name"] = name;
    kernel["instructions"]["total"] = total_instructions(counters);
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
      kernel["instructions"][unit_names[unit]] = counters.instructions[unit];
    }
    for (const auto& [label, member] : totals) kernel[label] = counters.*member;
  }
  const Json all{{"format", 1}, {"source", "model"}, {"kernels", list}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hipguide::gpu
