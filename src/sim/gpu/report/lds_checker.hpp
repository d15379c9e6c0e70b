#pragma once

#include <vector>

#include "run/global_memory.hpp"
#include "run/wave.hpp"

namespace hipguide::gpu {

/// Finds reads of LDS that nothing wrote, and races between the waves of a workgroup. It tracks who
/// touched each byte since the last barrier, so a race is found whichever wave runs first.
class LdsChecker {
 public:
  struct Access {
    u32 address;
    unsigned bytes;
    Direction direction;
    bool same_value;  ///< A write of what is already there.
  };

  explicit LdsChecker(std::size_t bytes) : bytes_(bytes) {}

  /// Starts a new workgroup.
  void reset() { first_phase_ = ++phase_; }
  void pass_barrier() { ++phase_; }
  void access(const Wave& wave, unsigned lane, const Access& access);

 private:
  /// The waves that have touched a byte in one way, and the latest two of them.
  struct Users {
    struct Use {
      const Instruction* instruction = nullptr;
      unsigned wave = 0;
    };

    void add(const Wave& wave);
    [[nodiscard]] const Use* other_than(const Wave& wave) const;

    u16 waves = 0;
    Use latest;
    Use previous;
  };

  struct Byte {
    u64 written_in = 0;
    u64 phase = 0;               ///< That `users` belongs to.
    std::array<Users, 3> users;  ///< By Direction.
  };

  void check_written(const Wave& wave, unsigned lane, const Access& access) const;
  static void check_race(const Wave& wave, unsigned lane, const Access& access, const Byte& byte);

  std::vector<Byte> bytes_;
  u64 phase_ = 0;  ///< Counts the stretches between barriers.
  u64 first_phase_ = 0;
};

}  // namespace hipguide::gpu
