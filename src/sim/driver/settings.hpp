#pragma once

#include <cstdint>
#include <string>

#include "hipguide/gpu/chip.hpp"

namespace hipguide::driver {

/// The options of `hipguide sim` that concern the library.
struct Settings {
  gpu::Options chip;
  bool print_stats = false;
  std::string stats_json_path;
  std::string events_path;
  std::uint64_t device_memory = 0;

  [[nodiscard]] static Settings from_environment();
};

}  // namespace hipguide::driver
