#include "terrapin/voxel/coords.hpp"

#include <fmt/format.h>

#include <cmath>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

BlockPos cell_of(const glm::dvec3& point) {
  const auto whole = [](double value) {
    constexpr double beyond = max_coordinate + 1'000'000.0;
    const double within = value < beyond ? std::max(value, -beyond) : beyond;
    const auto towards_zero = static_cast<int>(within);  // std::floor is slow without SSE 4.1
    return towards_zero - (within < towards_zero ? 1 : 0);
  };
  return {whole(point.x), whole(point.y), whole(point.z)};
}

std::string to_string(BlockPos p) {
  return fmt::format("{} {} {}", p.x, p.y, p.z);
}

Result<> check_inside(const Box& limits, const Box& box) {
  for (const BlockPos corner : {box.min, box.max}) {
    for (int axis = 0; axis < 3; ++axis) {
      if (corner[axis] < limits.min[axis] || corner[axis] > limits.max[axis]) {
        return fail(ErrorKind::outside_world,
                    fmt::format("{} is outside the world: {} runs from {} to {}", to_string(corner),
                                "xyz"[axis], limits.min[axis], limits.max[axis]));
      }
    }
  }
  return {};
}

}  // namespace terrapin
