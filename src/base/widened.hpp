// Plain loops, compiled a second time for the processors of the last ten years.
#pragma once

#include "terrapin/base/simd.hpp"

namespace terrapin {

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten, gnu::noinline]] void with_avx2(Work& work) {
  work();
}
#endif

/// Calls `work()`, with all that can be inlined into it using wider vectors if there are any. No
/// result changes, since nothing is fused or reordered.
template <class Work>
void widened([[maybe_unused]] Simd simd, Work work) {
#ifdef __x86_64__
  if (simd == Simd::best && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    with_avx2(work);
    return;
  }
#endif
  work();
}

}  // namespace terrapin
