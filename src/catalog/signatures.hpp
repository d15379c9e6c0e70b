// The lines of a log by which `explain` knows a case.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "support/toml_table.hpp"

namespace hipguide {

// How much a line says, the most first.
enum class Rank : uint8_t { cause, likely, possible, warning, aftermath };
inline constexpr std::array rank_names{"cause", "likely", "possible", "warning", "aftermath"};
inline std::string name_of(Rank rank) { return rank_names.at(static_cast<size_t>(rank)); }

struct Signature {
  std::string pattern;
  Rank rank = Rank::cause;
  Strings with;    // Each must match some line of the log.
  Strings unless;  // None may.
  bool needs_rocm = false;
  int64_t order = 0;  // Among equal causes of one line, the lowest comes first.
  int line = 0;
};

// Both the short form, `signatures`, and the long one, [[signature]].
std::vector<Signature> parse_signatures(const TomlTable& manifest);

// Refuses a bad pattern. It is apart because compiling them all is slow.
void check_patterns(const TomlTable& manifest, const std::vector<Signature>& signatures);

}  // namespace hipguide
