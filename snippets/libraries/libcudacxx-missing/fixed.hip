// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include "device_buffer.hpp"

__global__ void count_threads(int* total) {
  __scoped_atomic_fetch_add(total, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

int threads_counted(int blocks, int threads) {
  DeviceBuffer<int> total(1);
  count_threads<<<blocks, threads>>>(total.get());
  return total.read()[0];
}
