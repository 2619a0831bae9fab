#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "terrapin/base/simd.hpp"

namespace terrapin::test {

/// Calls `check(Simd)` for the scalar path, and for each instruction set that this machine has.
template <class Check>
void on_every_simd(Check check) {
  check(Simd::scalar);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check(Simd::best);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace terrapin::test
