// SPDX-License-Identifier: MIT
#include <cuda_runtime.h>

#include "device_buffer.hpp"

__global__ void __launch_bounds__(128) report_block(int* out) {  // Four warps of 32.
  if (threadIdx.x == 0) *out = blockDim.x / warpSize;
}

int launched_warps() {
  cudaDeviceProp device;
  HIPGUIDE_CHECK(cudaGetDeviceProperties(&device, 0));
  DeviceBuffer<int> out(1);
  report_block<<<1, 4 * device.warpSize>>>(out.get());
  return out.read()[0];
}
