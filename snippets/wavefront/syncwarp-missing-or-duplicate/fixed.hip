// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <vector>

#include "device_buffer.hpp"

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION_MAJOR < 7
__device__ inline void __syncwarp() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
#endif

// Reverses each group of 32 values.
__global__ void reverse(int* x) {
  __shared__ int staged[64];
  staged[threadIdx.x] = x[threadIdx.x];
  __syncwarp();
  x[threadIdx.x] = staged[threadIdx.x ^ 31];
}

std::vector<int> reverse_groups(const std::vector<int>& values) {
  DeviceBuffer<int> x(values);
  reverse<<<1, 64>>>(x.get());
  return x.read();
}
