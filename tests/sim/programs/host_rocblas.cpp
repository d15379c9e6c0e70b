// rocWMMA's test programs take their reference product from rocBLAS, which would run on the same
// simulator. Built as librocblas.so.5, this computes it on the host instead.
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "hipguide/check.hpp"

namespace {

// The values of rocBLAS's enumerations. Its headers are not in the toolchain.
constexpr int success = 0;
constexpr int not_implemented = 2;
constexpr int not_transposed = 111;
constexpr int f16 = 150;
constexpr int f32 = 151;
constexpr int f64 = 152;
constexpr int i8 = 160;
constexpr int i32 = 162;
constexpr int bf16 = 168;

/// A column-major matrix in device memory.
struct Operand {
  const void* data;
  int stride;
  bool transposed = false;
};

struct Product {
  int rows;
  int columns;
  int depth;
  const void* alpha;
  Operand a;
  Operand b;
  const void* beta;
  Operand c;
  void* d;
  int d_stride;
};

/// The operand after its transposition, as packed columns.
template <class Stored, class Sum>
std::vector<Sum> read(const Operand& operand, int rows, int columns) {
  const std::size_t stride = operand.stride;
  std::vector<Stored> stored(stride * (operand.transposed ? rows : columns));
  HIPGUIDE_CHECK(hipMemcpy(stored.data(), operand.data, stored.size() * sizeof(Stored),
                           hipMemcpyDeviceToHost));
  std::vector<Sum> values;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      values.push_back(static_cast<Sum>(
          stored[operand.transposed ? (row * stride) + column : (column * stride) + row]));
    }
  }
  return values;
}

template <class Input, class Sum>
void multiply(const Product& product) {
  const std::size_t rows = product.rows;
  const std::size_t depth = product.depth;
  const auto a = read<Input, Sum>(product.a, product.rows, product.depth);
  const auto b = read<Input, Sum>(product.b, product.depth, product.columns);
  auto d = read<Sum, Sum>(product.c, product.rows, product.columns);
  const Sum alpha = *static_cast<const Sum*>(product.alpha);
  const Sum beta = *static_cast<const Sum*>(product.beta);
  for (Sum& value : d) value *= beta;
  for (int column = 0; column < product.columns; ++column) {
    for (std::size_t k = 0; k < depth; ++k) {
      const Sum factor = alpha * b[(column * depth) + k];
      for (std::size_t row = 0; row < rows; ++row) {
        d[(column * rows) + row] += a[(k * rows) + row] * factor;
      }
    }
  }
#ifdef ONE_WRONG_ELEMENT
  d.back() += 1;
#endif
  HIPGUIDE_CHECK(hipMemcpy2D(product.d, product.d_stride * sizeof(Sum), d.data(),
                             rows * sizeof(Sum), rows * sizeof(Sum), product.columns,
                             hipMemcpyHostToDevice));
}

struct Types {
  int input;
  int sum;
  void (*multiply)(const Product&);
};

constexpr std::array supported{
    Types{i8, i32, multiply<std::int8_t, std::int32_t>}, Types{f16, f32, multiply<_Float16, float>},
    Types{bf16, f32, multiply<__bf16, float>},           Types{f32, f32, multiply<float, float>},
    Types{f64, f64, multiply<double, double>},
};

}  // namespace

extern "C" {

int rocblas_create_handle(void** handle) {
  *handle = nullptr;
  return success;
}

int rocblas_destroy_handle(void* /*handle*/) { return success; }

const char* rocblas_status_to_string(int /*status*/) {
  return "the host reference lacks these types";
}

int rocblas_gemm_ex(void* /*handle*/, int a_operation, int b_operation, int rows, int columns,
                    int depth, const void* alpha, const void* a, int a_type, int a_stride,
                    const void* b, int b_type, int b_stride, const void* beta, const void* c,
                    int c_type, int c_stride, void* d, int d_type, int d_stride, int sum_type,
                    int /*algorithm*/, int /*solution*/, unsigned /*flags*/) {
  if (b_type != a_type || c_type != sum_type || d_type != sum_type) return not_implemented;
  for (const Types& types : supported) {
    if (types.input != a_type || types.sum != sum_type) continue;
    types.multiply({.rows = rows,
                    .columns = columns,
                    .depth = depth,
                    .alpha = alpha,
                    .a = {a, a_stride, a_operation != not_transposed},
                    .b = {b, b_stride, b_operation != not_transposed},
                    .beta = beta,
                    .c = {c, c_stride},
                    .d = d,
                    .d_stride = d_stride});
    return success;
  }
  return not_implemented;
}
}
