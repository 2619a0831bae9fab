#pragma once

#include <cstdint>

namespace terrapin {

/// Which code path the vector kernels take. The results are bit-identical.
enum class Simd : std::uint8_t {
  best,    ///< The widest that this processor has, chosen at run time.
  scalar,  ///< Only what every processor of the build's architecture has.
};

}  // namespace terrapin
