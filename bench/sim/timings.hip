// Times each kernel and a plain loop that does the same sums, and fails if their answers differ.
// Prints a line for each: its name, the kernel's milliseconds, the loop's milliseconds.
// It avoids <<< >>>, so that a C++ implementation of HIP can compile it too.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "kernels.hpp"

namespace {

void require(bool ok, const char* problem) {
  if (ok) return;
  std::fprintf(stderr, "%s\n", problem);
  std::exit(1);
}

void require(hipError_t error) { require(error == hipSuccess, hipGetErrorString(error)); }

/// The same values on the host and on the device. Small integers keep float sums exact.
template <class T>
struct Mirrored {
  Mirrored(int count, int period) : host(count) {
    for (int i = 0; i < count; ++i) host[i] = static_cast<T>(i % period);
    require(hipMalloc(reinterpret_cast<void**>(&device), count * sizeof(T)));
    require(hipMemcpy(device, host.data(), count * sizeof(T), hipMemcpyHostToDevice));
  }
  ~Mirrored() { require(hipFree(device)); }

  bool agrees() const {
    std::vector<T> copy(host.size());
    require(hipMemcpy(copy.data(), device, copy.size() * sizeof(T), hipMemcpyDeviceToHost));
    return copy == host;
  }

  std::vector<T> host;
  T* device = nullptr;
};

/// The median of 7 runs, after one to warm up.
template <class Work>
double milliseconds(Work work) {
  using Clock = std::chrono::steady_clock;
  work();
  std::vector<double> times(7);
  for (double& time : times) {
    const Clock::time_point start = Clock::now();
    work();
    time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

template <class T, class Launch, class Loop>
void compare(const char* name, const Mirrored<T>& result, Launch launch, Loop loop) {
  const double kernel_time = milliseconds([&] {
    launch();
    require(hipDeviceSynchronize());
  });
  const double loop_time = milliseconds([&] {
    loop();
    asm volatile("" ::: "memory");  // Or the compiler may merge the runs.
  });
  require(result.agrees(), "a kernel and its loop disagree");
  std::printf("%s %.4f %.4f\n", name, kernel_time, loop_time);
}

void time_saxpy() {
  constexpr int n = 4 << 20;
  Mirrored<float> x(n, 13);
  Mirrored<float> y(n, 7);
  const auto launch = [&] {
    hipLaunchKernelGGL(saxpy, dim3(n / block_size), dim3(block_size), 0, 0, 2.0F, x.device,
                       y.device, n);
  };
  compare("saxpy", y, launch, [&] {
    for (int i = 0; i < n; ++i) y.host[i] = 2.0F * x.host[i] + y.host[i];
  });
}

void time_matrix_product() {
  constexpr int n = 256;
  Mirrored<float> a(n * n, 13);
  Mirrored<float> b(n * n, 7);
  Mirrored<float> c(n * n, 1);
  const auto launch = [&] {
    hipLaunchKernelGGL(matrix_product, dim3(n / tile, n / tile), dim3(tile, tile), 0, 0, a.device,
                       b.device, c.device, n);
  };
  compare("matrix_product", c, launch, [&] {
    for (int row = 0; row < n; ++row) {
      for (int column = 0; column < n; ++column) {
        float sum = 0;
        for (int k = 0; k < n; ++k) sum += a.host[row * n + k] * b.host[k * n + column];
        c.host[row * n + column] = sum;
      }
    }
  });
}

void time_reduction() {
  constexpr int n = 1 << 20;
  Mirrored<int> values(n, 13);
  Mirrored<int> total(1, 1);
  const auto launch = [&] {
    hipLaunchKernelGGL(reduction, dim3(n / block_size), dim3(block_size), 0, 0, values.device,
                       total.device);
  };
  compare("reduction", total, launch, [&] {
    int sum = 0;
    for (const int value : values.host) sum += value;
    total.host[0] += sum;
  });
}

}  // namespace

int main() {
  time_saxpy();
  time_matrix_product();
  time_reduction();
}
