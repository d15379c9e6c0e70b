// A real 2D transform by rocFFT. Its kernel has twice as many threads as rows to work on, and the
// idle ones read and write past the end of LDS.
#include <doctest/doctest.h>

#if !__has_include(<hipfft/hipfft.h>)
TEST_CASE("rocFFT") { MESSAGE("not run: this lane has no hipFFT"); }
#else

#include <hip/hip_runtime.h>
#include <hipfft/hipfft.h>

#include <complex>
#include <numbers>

#include "device_buffer.hpp"

// Asked for here, since a lane without the library must still link this file. Only lld obeys it.
#pragma comment(lib, "hipfft")

namespace {

constexpr int size = 64;
constexpr int kept_columns = (size / 2) + 1;

std::complex<double> term_by_definition(const std::vector<float>& signal, int row, int column) {
  std::complex<double> sum;
  for (int i = 0; i < size * size; ++i) {
    const int turns = ((i / size * row) + (i % size * column)) % size;
    sum += double{signal[i]} * std::polar(1.0, -2 * std::numbers::pi * turns / size);
  }
  return sum;
}

}  // namespace

TEST_CASE("a real 2D transform agrees with its definition") {
  std::vector<float> signal(std::size_t{size} * size);
  for (int i = 0; i < size * size; ++i) signal[i] = static_cast<float>(i * i % 251 % 17) - 8;
  const DeviceBuffer input(signal);
  const DeviceBuffer<hipfftComplex> output(std::size_t{size} * kept_columns);

  hipfftHandle plan = nullptr;
  REQUIRE(hipfftPlan2d(&plan, size, size, HIPFFT_R2C) == HIPFFT_SUCCESS);
  REQUIRE(hipfftExecR2C(plan, input.get(), output.get()) == HIPFFT_SUCCESS);
  const std::vector spectrum = output.read();
  REQUIRE(hipfftDestroy(plan) == HIPFFT_SUCCESS);

  for (int i = 0; i < size * kept_columns; ++i) {
    const std::complex<double> term(spectrum[i].x, spectrum[i].y);
    const auto wanted = term_by_definition(signal, i / kept_columns, i % kept_columns);
    REQUIRE_MESSAGE(std::abs(term - wanted) < 1e-3, "term ", i);
  }
}

#endif
