// Flawed kernels beside their near misses. With no HIP header, it compiles in a fraction of a
// second.
#define KERNEL __attribute__((global))
#define THREAD __builtin_amdgcn_workitem_id_x()

// What the host's side of a kernel calls.
struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, struct Stream*);

extern "C" __attribute__((device, noinline)) void __assert_fail() {  // NOLINT: HIP's name.
  __builtin_trap();
}

KERNEL void works(float* out) { out[THREAD] = 1; }

KERNEL void compiled_out([[maybe_unused]] float* out) {
#if __CUDA_ARCH__ >= 800
  out[THREAD] = 1;
#endif
}

extern "C" KERNEL void f() {}

KERNEL void traps() { __builtin_trap(); }

KERNEL void stores_then_traps(volatile float* out) {
  out[THREAD] = 1;
  __builtin_trap();
}

KERNEL void asserts_in_range(unsigned count) {
  if (THREAD < count) __assert_fail();
}

KERNEL void checks_each_input(const float* in) {
  if (in[THREAD] < 0) __assert_fail();
}

KERNEL void checks_one_input(const float* in, int index) {
  if (in[index] < 0) __builtin_trap();
}

KERNEL void checks_then_works(float* out, unsigned count) {
  if (THREAD >= count) __assert_fail();
  out[THREAD] = 1;
}

KERNEL void waits(unsigned long ticks) {
  while (__builtin_readcyclecounter() < ticks) {
  }
}

// Scratch, but no spill.
KERNEL void indexes_an_array(float* out, int index) {
  volatile float values[64];
  values[THREAD] = 1;
  out[THREAD] = values[index];
}

// Its constant is the encoding of s_trap 2.
KERNEL void holds_a_constant() { asm volatile("s_mov_b32 s4, 0xbf920002" ::: "s4"); }

// rocPRIM's way of choosing a kernel for each GPU.
namespace library {
enum class target_arch { gfx90a = 910, gfx942 = 942 };
template <target_arch>
KERNEL void trampoline() {}
template KERNEL void trampoline<target_arch::gfx90a>();
template KERNEL void trampoline<target_arch::gfx942>();
}  // namespace library
