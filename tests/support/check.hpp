#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <stdexcept>

#include <optional>
#include "terrapin/base/result.hpp"
#include "terrapin/voxel/coords.hpp"

namespace terrapin {

inline std::ostream& operator<<(std::ostream& out, BlockPos p) {
  return out << to_string(p);
}
inline std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << box.min << " to " << box.max;
}

namespace test {

using testing::AllOf;
using testing::HasSubstr;

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "(no error)" : result.error().message;
}

template <class T>
std::optional<ErrorKind> kind_of(const Result<T>& result) {
  return result ? std::nullopt : std::optional(result.error().kind);
}

}  // namespace test
}  // namespace terrapin
