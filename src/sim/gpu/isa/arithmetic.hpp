// Small pieces of arithmetic that several families of instructions share.
#pragma once

#include <algorithm>
#include <limits>

#include "isa/signature.hpp"

namespace hipguide::gpu {

template <class T>
inline constexpr unsigned width_of = 8 * sizeof(T);

inline Flagged<u32> add_with_carry(u32 a, u32 b, bool carry) {
  const u32 sum = a + b + (carry ? 1 : 0);
  return {sum, static_cast<i32>((a & b) | ((a | b) & ~sum)) < 0};
}

inline Flagged<u32> subtract_with_borrow(u32 a, u32 b, bool borrow) {
  const u32 difference = a - b - (borrow ? 1 : 0);
  return {difference, static_cast<i32>((~a & b) | ((~a | b) & difference)) < 0};
}

template <class T, class Wider>
T saturate(Wider value) {
  return static_cast<T>(
      std::clamp<Wider>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

/// `width` bits from `first` up, extended as T's sign says.
template <class T>
T extract_field(T value, unsigned first, unsigned width) {
  if (width == 0) return 0;
  if (first + width >= width_of<T>) return value >> first;
  return static_cast<T>(to_bits(value) << (width_of<T> - first - width)) >> (width_of<T> - width);
}

inline u32 reverse_bits(u32 value) {
  value = (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
  value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
  value = (value & 0x0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f);
  return __builtin_bswap32(value);
}

/// Unlike std::popcount, this vectorises.
inline u32 count_ones(u32 value) {
  value -= value >> 1 & 0x55555555;
  value = (value & 0x33333333) + (value >> 2 & 0x33333333);
  value = (value + (value >> 4)) & 0x0f0f0f0f;
  value += value >> 8;
  return (value + (value >> 16)) & 63;
}

// The searches for a bit give -1 when there is none.
template <class T>
i32 first_one_from_bottom(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <class T>
i32 first_one_from_top(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
i32 first_change_from_sign(T value) {
  return first_one_from_top(to_bits(value < 0 ? ~value : value));
}

template <class T>
inline constexpr BitsOf<T> sign_bit = BitsOf<T>{1} << (width_of<T> - 1);

template <class T>
inline constexpr unsigned fraction_width = sizeof(T) == 8 ? 52 : (sizeof(T) == 4 ? 23 : 10);

/// The biased exponent of infinities and NaNs.
template <class T>
inline constexpr i32 top_exponent = (1 << (width_of<T> - 1 - fraction_width<T>)) - 1;

template <class T>
i32 biased_exponent(T value) {
  return static_cast<i32>(to_bits(value) >> fraction_width<T>) & top_exponent<T>;
}

template <class T>
bool is_nan(T value) {
  return __builtin_isnan(value);
}

template <class T>
T flush_denormal(T value) {
  return biased_exponent(value) == 0 ? from_bits<T>(to_bits(value) & sign_bit<T>) : value;
}

// A NaN loses to a number, and -0 is below +0.
template <class T>
T float_min(T a, T b) {
  if (a == b) return from_bits<T>(to_bits(a) | to_bits(b));
  return a < b || is_nan(b) ? a : b;
}

template <class T>
T float_max(T a, T b) {
  if (a == b) return from_bits<T>(to_bits(a) & to_bits(b));
  return a > b || is_nan(b) ? a : b;
}

template <class T>
T float_median(T a, T b, T c) {
  if (is_nan(a) || is_nan(b) || is_nan(c)) return float_min(float_min(a, b), c);
  return float_max(float_min(a, b), float_min(float_max(a, b), c));
}

/// The sine of an angle in turns, exact at every quarter.
f32 sine_of_turns(f64 turns);

/// The `clamp` modifier. A NaN becomes 0.
template <class T>
T clamp_to_unit(T value) {
  return value > T{0} ? std::min(value, T{1}) : T{0};
}

/// Rounds toward zero and saturates. A NaN becomes 0.
template <class Integer, class Real>
Integer to_integer(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (is_nan(value)) return 0;
  if (value <= static_cast<Real>(Limits::min())) return Limits::min();
  if (value >= static_cast<Real>(Limits::max())) return Limits::max();
  return static_cast<Integer>(value);
}

}  // namespace hipguide::gpu
