// SPDX-License-Identifier: MIT
#include <hip/hip_runtime.h>

#include <atomic>

__global__ void count_threads(std::atomic<int>* total) { total->fetch_add(1); }
