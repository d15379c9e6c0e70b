// A case's [[scan]] rules as written, which docs/contributing/scan-rules.md describes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/toml_table.hpp"

namespace hipguide {

enum class Language : uint8_t { cpp, python, shell, docker, cmake, make, yaml, requirements };
inline constexpr std::array language_names{"c++",   "python", "shell", "docker",
                                           "cmake", "make",   "yaml",  "requirements"};

enum class BinaryFact : uint8_t { no_gfx942, empty_kernel, trapping_kernel, spilling_kernel };
inline constexpr std::array binary_fact_names{"no-gfx942", "empty-kernel", "trapping-kernel",
                                              "spilling-kernel"};

enum class Scope : uint8_t { statement, function, file };

// Patterns of which one, or none, must occur near a match.
struct ScanContext {
  Scope scope;
  bool wanted;
  Strings patterns;

  bool operator==(const ScanContext&) const = default;
};

// One way in which a hazard is written.
struct ScanForm {
  Strings match;
  std::string where;
  std::vector<ScanContext> contexts;
  Strings examples;
  int line = 0;

  bool operator==(const ScanForm&) const = default;
};

struct ScanRule {
  std::string message;
  std::vector<Language> languages;
  std::vector<ScanForm> forms;
  Strings near_misses;
  std::optional<BinaryFact> binary;  // In place of languages and forms.
  int line = 0;

  bool operator==(const ScanRule&) const = default;
};

std::vector<ScanRule> parse_scan_rules(const TomlTable& manifest);

}  // namespace hipguide
