// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <vector>

#include "device_buffer.hpp"
#include "sync_shims.hpp"

constexpr int kThreads = 256;

__global__ void sum_kernel(const int* x, int* total) {
  __shared__ int partial[kThreads / 32];
  int value = x[threadIdx.x];
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(0xffffffff, value, offset);
  }
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = value;
  __syncthreads();
  if (threadIdx.x != 0) return;
  const int waves = (kThreads + warpSize - 1) / warpSize;
  for (int warp = 0; warp < waves; ++warp) *total += partial[warp];
}

int sum(const std::vector<int>& values) {
  DeviceBuffer<int> x(values), total(1);
  sum_kernel<<<1, kThreads>>>(x.get(), total.get());
  return total.read()[0];
}
