#include <hip/hip_runtime.h>

extern "C" __global__ void multiply(const float* left, const float* right, float* product) {
  product[threadIdx.x] = left[threadIdx.x] * right[threadIdx.x];
}
