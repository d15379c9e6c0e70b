#pragma once

#include "run/wave.hpp"

namespace hipguide::gpu {

/// A buffer resource descriptor, from four scalar registers.
struct Buffer {
  Buffer(const Wave& wave, const Operand& descriptor)
      : base(bits(wave.scalar<u64>(descriptor), 0, 48)),
        stride(bits(wave.sgpr[descriptor.index + 1], 16, 14)),
        records(wave.sgpr[descriptor.index + 2]),
        swizzled(bits(wave.sgpr[descriptor.index + 1], 31, 1) != 0 ||
                 bits(wave.sgpr[descriptor.index + 3], 23, 1) != 0) {}

  u64 base;
  u32 stride;
  u32 records;
  bool swizzled;  ///< Or adds the lane number to the index.
};

}  // namespace hipguide::gpu
