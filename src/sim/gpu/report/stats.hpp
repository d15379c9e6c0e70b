// What Options::stats counts. Instructions are exact; conflicts and transactions are a model.
#pragma once

#include <string>
#include <vector>

#include "run/access.hpp"
#include "run/global_memory.hpp"

namespace hipguide::gpu {

struct Counters {
  void count(Unit unit, LaneMask exec) {
    ++instructions[static_cast<std::size_t>(unit)];
    if (unit == Unit::valu) valu_active_lanes += std::popcount(exec);
  }
  /// One vector memory instruction, or half of a ds_read2 or ds_write2.
  void count(const Addresses& at, unsigned bytes, Direction direction);
  Counters& operator+=(const Counters& other);

  u64 dispatches = 0;
  u64 workgroups = 0;
  u64 waves = 0;
  std::array<u64, unit_count> instructions{};
  u64 valu_active_lanes = 0;
  u64 lds_accesses = 0;
  u64 lds_bank_conflicts = 0;
  u64 global_accesses = 0;
  u64 global_transactions = 0;
  u64 global_bytes_read = 0;
  u64 global_bytes_written = 0;
  u64 global_atomics = 0;
  u64 scratch_bytes_read = 0;
  u64 scratch_bytes_written = 0;
};

struct KernelStats {
  std::string name;
  Counters counters;
};

std::string stats_as_text(const std::vector<KernelStats>& kernels);
std::string stats_as_json(const std::vector<KernelStats>& kernels);

}  // namespace hipguide::gpu
