// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <hipcub/warp/warp_reduce.hpp>

#include "device_buffer.hpp"

// One wavefront sums a row, however wide the wavefront is.
__global__ void sum_row(const int* values, int count, int* total) {
  using Reduce = hipcub::WarpReduce<int>;
  __shared__ Reduce::TempStorage storage;
  int mine = 0;
  for (int at = threadIdx.x; at < count; at += warpSize) mine += values[at];
  const int sum = Reduce(storage).Sum(mine);
  if (threadIdx.x == 0) *total = sum;
}

int row_sum(const std::vector<int>& row) {
  int lanes = 0;
  HIPGUIDE_CHECK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  DeviceBuffer<int> values(row), total(1);
  sum_row<<<1, lanes>>>(values.get(), row.size(), total.get());
  return total.read()[0];
}
