// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <vector>

#include "device_buffer.hpp"

// Marks each group of 32 values that holds a negative one.
__global__ void mark(const int* x, int* marks) {
  const unsigned long long group = 0xffffffffull << (__lane_id() & 32);
  const bool found = __reduce_add_sync(group, x[threadIdx.x] < 0 ? 1 : 0) > 0;
  if (threadIdx.x % 32 == 0) marks[threadIdx.x / 32] = found;
}

std::vector<int> groups_with_negatives(const std::vector<int>& values) {
  DeviceBuffer<int> x(values), marks(values.size() / 32);
  mark<<<1, values.size()>>>(x.get(), marks.get());
  return marks.read();
}
