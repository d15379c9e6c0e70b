// Reads an instruction's operand types off the lambda that gives its meaning.
#pragma once

#include <type_traits>

#include "isa/opcode.hpp"

namespace hipguide::gpu {

/// A result with a flag: SCC for a scalar instruction, a bit of a lane mask for a vector one.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

template <class T>
inline constexpr bool is_flagged = false;
template <class T>
inline constexpr bool is_flagged<Flagged<T>> = true;

/// The unsigned integer as wide as T.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 8, u64, std::conditional_t<sizeof(T) == 4, u32, u16>>;

/// Reads a T from the low bits of a register.
template <class T, class Bits>
constexpr T from_bits(Bits raw) {
  if constexpr (std::is_same_v<T, bool>) {
    return raw != 0;
  } else {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(raw));
  }
}

template <class T>
constexpr BitsOf<T> to_bits(T value) {
  return std::bit_cast<BitsOf<T>>(value);
}

template <class T>
constexpr Type type_of() {
  if (std::is_same_v<T, bool>) return Type::flag;
  if (std::is_same_v<T, f16>) return Type::f16;
  if (std::is_same_v<T, f32>) return Type::f32;
  if (std::is_same_v<T, f64>) return Type::f64;
  if (std::is_same_v<T, i64>) return Type::i64;
  if (sizeof(T) == 8) return Type::b64;
  return sizeof(T) == 4 ? Type::b32 : Type::b16;
}

template <class Result, class... Args>
constexpr Signature signature_of() {
  Signature signature{.arity = sizeof...(Args), .sources = {type_of<Args>()...}};
  if constexpr (is_flagged<Result>) {
    signature.result = type_of<decltype(Result::value)>();
    signature.flags = true;
  } else if constexpr (std::is_same_v<Result, bool>) {
    signature.flags = true;
  } else {
    signature.result = type_of<Result>();
  }
  return signature;
}

/// Names Row<Lambda, Result, Args...> for a lambda with no captures.
template <template <class...> class Row, class Lambda, class Call = decltype(&Lambda::operator())>
struct Unpack;

template <template <class...> class Row, class Lambda, class Result, class... Args>
struct Unpack<Row, Lambda, Result (Lambda::*)(Args...) const> {
  using type = Row<Lambda, Result, Args...>;
};

}  // namespace hipguide::gpu
