// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <vector>

#include "device_buffer.hpp"

// Counts its lanes by warpSize.
__global__ void add_waves(const int* x, int* total) {
  int sum = x[threadIdx.x];
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    sum += __shfl_down(sum, offset);
  }
  if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}

// Counts 32 lanes, and gives each the sum of its group.
__global__ void add_groups(int* x) {
  int sum = x[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down(sum, offset);
  x[threadIdx.x] = __shfl(sum, 0);
}

int total_of(const std::vector<int>& values) {
  DeviceBuffer<int> x(values), total(1);
  add_waves<<<1, values.size()>>>(x.get(), total.get());
  return total.read()[0];
}

std::vector<int> group_sums(const std::vector<int>& values) {
  DeviceBuffer<int> x(values);
  add_groups<<<1, values.size()>>>(x.get());
  return x.read();
}
