#include "terrapin/voxel/voxel_model.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace terrapin {
namespace {

glm::vec3 middle_of(BlockPos cell) {
  return corner_of(cell) + 0.5;
}

}  // namespace

Colour mix_colours(Colour from, Colour to, float share) {
  Colour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    const float level =
        std::lerp(static_cast<float>(from >> shift & 255), static_cast<float>(to >> shift & 255),
                  std::clamp(share, 0.0F, 1.0F));
    mixed |= static_cast<Colour>(std::lround(level)) << shift;
  }
  return mixed;
}

VoxelModel::VoxelModel(const Box& bounds)
    : bounds_(bounds), cells_(bounds.empty() ? 0 : index_of(bounds.max) + 1, no_colour) {}

std::size_t VoxelModel::index_of(BlockPos cell) const {
  const BlockPos last = bounds_.max - bounds_.min;
  const BlockPos p = cell - bounds_.min;
  return p.x + (last.x + 1) * (p.z + (last.z + 1) * static_cast<std::size_t>(p.y));
}

void VoxelModel::fill(const Box& box, Colour colour) {
  for_each_cell(box & bounds_, [&](BlockPos p) { cells_[index_of(p)] = colour; });
}

void VoxelModel::ellipsoid(const glm::vec3& centre, const glm::vec3& radii, Colour colour) {
  for_each_cell(bounds_, [&](BlockPos p) {
    if (glm::length((middle_of(p) - centre) / radii) <= 1) {
      set(p, colour);
    }
  });
}

void VoxelModel::rod(const glm::vec3& from, const glm::vec3& to, float radius, Colour colour) {
  const glm::vec3 along = to - from;
  for_each_cell(bounds_, [&](BlockPos p) {
    const float share = std::clamp(
        glm::dot(middle_of(p) - from, along) / (glm::dot(along, along) + 1e-9F), 0.0F, 1.0F);
    if (glm::distance(middle_of(p), from + along * share) <= radius) {
      set(p, colour);
    }
  });
}

void VoxelModel::recolour(const std::function<Colour(BlockPos, Colour)>& paint) {
  for_each_cell(bounds_, [&](BlockPos p) {
    if (at(p) != no_colour) {
      set(p, paint(p, at(p)));
    }
  });
}

void VoxelModel::mirror_x() {
  for_each_cell(bounds_, [&](BlockPos p) {
    if (p.x < 0) {
      set(p, at({-1 - p.x, p.y, p.z}));
    }
  });
}

}  // namespace terrapin
