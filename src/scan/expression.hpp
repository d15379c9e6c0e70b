// C's integer expressions, over values that may be unknown.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hipguide {

struct Value {
  std::optional<int64_t> number;
  int64_t bytes = 0;  // The size of its type, or 0 if that is unknown.
  bool is_unsigned = false;
};

struct Atom {
  std::string_view text;
  uint32_t token = 0;
};
using Atoms = std::vector<Atom>;

// What a name stands for.
using Lookup = std::function<Value(const Atom&)>;

// Anything that it cannot read is unknown. `is_constant(x)` is 1 where x's value is known.
Value evaluate(std::span<const Atom> atoms, const Lookup& lookup);

// The size and sign of an arithmetic type that one word names, as in `uint32_t` or `long`.
Value builtin_type(std::string_view word);

// `value` as a variable of that type holds it.
Value converted(Value value, const Value& type);

}  // namespace hipguide
