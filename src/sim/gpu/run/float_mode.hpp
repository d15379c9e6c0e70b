// The MODE register, which starts as the kernel descriptor says.
#pragma once

#include <xmmintrin.h>

#include "decode/instruction.hpp"

namespace hipguide::gpu {

namespace mode {
inline constexpr u32 float_bits = 0xff;
inline constexpr u32 default_float = 0xf0;  ///< Round to nearest even, and keep denormals.
inline constexpr u32 gpr_indexing = 1U << 27;
}  // namespace mode

enum class Rounding : u8 { nearest_even, up, down, toward_zero };

/// f32 has a two-bit field of each kind; f16 and f64 share the next.
constexpr u32 mode_field(u32 mode, unsigned first, Type type) {
  return bits(mode, first + (type == Type::f32 ? 0 : 2), 2);
}

constexpr Rounding rounding_for(u32 mode, Type type) {
  return is_float(type) ? static_cast<Rounding>(mode_field(mode, 0, type)) : Rounding::nearest_even;
}

constexpr bool flushes_sources(u32 mode, Type type) {
  return is_float(type) && (mode_field(mode, 4, type) & 1) == 0;
}

constexpr bool flushes_results(u32 mode, Type type) {
  return is_float(type) && (mode_field(mode, 4, type) & 2) == 0;
}

/// Sets the host's rounding for a scope. It also keeps denormals and masks exceptions, whatever the
/// simulated program chose for its own threads.
class HostRounding {
 public:
  explicit HostRounding(Rounding rounding) : saved_(_mm_getcsr()) {
    constexpr std::array<unsigned, 4> control{_MM_ROUND_NEAREST, _MM_ROUND_UP, _MM_ROUND_DOWN,
                                              _MM_ROUND_TOWARD_ZERO};
    _mm_setcsr(_MM_MASK_MASK | control[static_cast<unsigned>(rounding)]);
  }
  HostRounding(const HostRounding&) = delete;
  HostRounding& operator=(const HostRounding&) = delete;
  ~HostRounding() { _mm_setcsr(saved_); }

 private:
  unsigned saved_;
};

}  // namespace hipguide::gpu
