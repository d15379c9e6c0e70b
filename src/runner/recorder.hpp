#pragma once

#include "runner/gpu.hpp"
#include "runner/judge.hpp"

namespace hipguide {

// Turns results into evidence records that are safe to publish.
class Recorder {
 public:
  Recorder(fs::path root, Gpu gpu);

  // False if the result has nothing to say about the GPU. A result that fails its expectation has.
  bool record(const Case& entry, const Result& result) const;

 private:
  fs::path root_;
  Gpu gpu_;
};

}  // namespace hipguide
