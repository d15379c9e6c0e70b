// Compiles a function twice, and picks the copy that suits the host.
#pragma once

#include <cstdlib>

namespace hipguide::gpu {

/// HIPGUIDE_SIM_PORTABLE turns AVX2 off, so that the other path can be tested anywhere.
inline bool use_avx2() {
  static const bool use = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi2") &&
                          std::getenv("HIPGUIDE_SIM_PORTABLE") == nullptr;
  return use;
}

template <auto Function>
struct Clones;

template <class Result, class... Args, Result (*Function)(Args...)>
struct Clones<Function> {
  [[gnu::flatten, gnu::target("avx2,fma,f16c,bmi,bmi2,lzcnt,popcnt")]] static Result avx2(
      Args... args) {
    return Function(args...);
  }
  [[gnu::flatten]] static Result portable(Args... args) { return Function(args...); }
};

/// Everything that Function calls is inlined into each copy: mark rare paths `noinline`.
template <auto Function>
auto for_this_cpu() {
  return use_avx2() ? &Clones<Function>::avx2 : &Clones<Function>::portable;
}

}  // namespace hipguide::gpu
