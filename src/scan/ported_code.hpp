// The parts of a source that a test for ROCm governs.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "scan/python_blocks.hpp"
#include "scan/tokens.hpp"

namespace hipguide {

class PortedCode {
 public:
  // `blocks` is null but for Python.
  PortedCode(const Source& source, const PythonBlocks* blocks,
             std::function<bool(Span)> names_rocm);

  bool holds(uint32_t at);

 private:
  bool tests_for_rocm(Span function);
  void read_script();

  const Source& source_;
  const PythonBlocks* blocks_;
  std::function<bool(Span)> names_rocm_;
  std::map<uint32_t, bool> functions_;  // By where each begins.
  std::vector<bool> governed_;          // By token, in a script that branches on the vendor.
};

}  // namespace hipguide
