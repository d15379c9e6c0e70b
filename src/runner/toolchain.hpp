#pragma once

#include <string>

#include "catalog/case.hpp"
#include "support/process.hpp"

namespace hipguide {

// What a result says about the toolchain that made it.
struct Versions {
  std::string rocm;     // "7.2": HIP's major and minor version, which expectations are keyed on.
  std::string release;  // "7.2.4"
  std::string runtime;
  std::string compiler;
  std::string packager;

  std::string rocm_major() const { return rocm.substr(0, rocm.find('.')); }
  bool operator==(const Versions&) const = default;
};

// The ROCm that `hipcc` belongs to: the one on PATH, in ROCM_PATH or in /opt/rocm.
struct Toolchain {
  static Toolchain find();

  fs::path prefix;
  Versions versions;
  Environment environment;  // All that a case's commands get.
  std::string fingerprint;  // Changes when a program, library, header or variable does.
};

struct NeedsFound {
  std::string missing;      // Why the case must be skipped, or empty.
  std::string fingerprint;  // Of what was found.
};
NeedsFound find_needs(const Needs& needs, const Toolchain& toolchain);

// Changes when hipguide or its simulator is rebuilt.
std::string own_fingerprint();

}  // namespace hipguide
