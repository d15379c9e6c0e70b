// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include "device_buffer.hpp"

constexpr int kThreads = 256;

__global__ void __launch_bounds__(kThreads) report_block(int* out) {
  if (threadIdx.x == 0) *out = blockDim.x / warpSize;
}

int launched_warps() {
  DeviceBuffer<int> out(1);
  report_block<<<1, kThreads>>>(out.get());
  return out.read()[0];
}
