// Include after <hwy/highway.h>, in a file that Highway compiles once for each instruction set.
#pragma once

#include "terrapin/base/simd.hpp"

/// The version of a function exported with HWY_EXPORT that a Simd value asks for.
#define TERRAPIN_DISPATCH(simd, function)                             \
  ((simd) == ::terrapin::Simd::scalar ? HWY_STATIC_DISPATCH(function) \
                                      : HWY_DYNAMIC_DISPATCH(function))
