// The target for a case's CUDA original, broken.cu: it must be right before the port.
#pragma once

#include <string>
#include <vector>

#include "runner/records.hpp"

namespace hipguide {

bool has_cuda_original(const Case& entry);

// The nvcc on PATH and this machine's NVIDIA GPU. Needs nothing else, not even doctest.
// Several threads may use it at once.
class NvidiaTarget {
 public:
  static bool is_available();

  // Throws InputError without an nvcc that works.
  NvidiaTarget(fs::path root, Limits limits, bool compile_only);

  std::string description() const;

  // Whether a record shows this nvcc building the same files.
  bool has_compiled(const Case& entry) const;

  // Compiles the original, runs the case's check against it where it can, and saves the record.
  Record run(const Case& entry) const;

 private:
  bool build_and_run(const Case& entry, const fs::path& folder, Record& record) const;

  fs::path root_;
  Limits limits_;
  Versions versions_{.packager = "NVIDIA"};
  std::string gpu_;  // Empty if originals are only compiled.
};

}  // namespace hipguide
