#include "terrapin/voxel/liquid.hpp"

#include <glm/geometric.hpp>

#include "terrapin/voxel/tile.hpp"
#include "voxel/brim.hpp"

namespace terrapin {
namespace {

constexpr int thinnest_sixteenths = 2;

// Whether `b` is the liquid `a`, or stands in it.
bool is_same_type(const BlockTable& blocks, BlockId a, BlockId b) {
  return blocks.default_of(a) == blocks.default_of(blocks.liquid_in(b));
}

}  // namespace

BlockType make_liquid(std::string name, const BlockTraits& material, int reach) {
  BlockType type{std::move(name), {}, {{"level", {}}}};
  const int fall = std::max(material.liquid.sixteenths - thinnest_sixteenths, 0);
  for (int level = 0; level <= reach + 1; ++level) {
    type.properties[0].values.push_back(std::to_string(level));
    BlockTraits& state = type.states.emplace_back(material);
    state.surface = Surface::liquid;
    state.solid = false;
    state.liquid.flowing = level > 0;
    if (level > 0 && level <= reach) {
      state.liquid.sixteenths -= static_cast<std::uint8_t>((fall * level + reach / 2) / reach);
    }
  }
  return type;
}

BlockId liquid_at(BlockCursor& cursor, const glm::dvec3& point) {
  const BlockTable& blocks = cursor.blocks();
  const BlockPos cell = cell_of(point);
  const BlockId block = blocks.liquid_in(cursor.at(cell).block);
  if (block == air) {
    return air;
  }
  const BlockTraits& traits = blocks.traits(block);
  const BlockId above = cursor.at(cell + normal_of(Face::up)).block;
  const bool is_under =
      (point.y - cell.y) * 16 < traits.liquid.sixteenths || is_brimful(blocks, block, above);
  return is_under ? block : air;
}

glm::dvec3 current_at(BlockCursor& cursor, BlockPos cell) {
  const BlockTable& blocks = cursor.blocks();
  const BlockId block = cursor.at(cell).block;
  const LiquidTraits& own = blocks.traits(block).liquid;
  if (!own.flowing) {
    return {};
  }
  const BlockId below = cursor.at(cell + normal_of(Face::down)).block;
  if (is_same_type(blocks, block, cursor.at(cell + normal_of(Face::up)).block) ||
      (is_same_type(blocks, block, below) && blocks.traits(below).liquid.flowing)) {
    return {0, -1, 0};
  }
  glm::dvec3 downhill(0);
  for (const Face side : side_faces) {
    if (const BlockId other = blocks.liquid_in(cursor.at(cell + normal_of(side)).block);
        is_same_type(blocks, block, other)) {
      downhill += corner_of(normal_of(side)) *
                  static_cast<double>(own.sixteenths - blocks.traits(other).liquid.sixteenths);
    }
  }
  return downhill == glm::dvec3(0) ? downhill : glm::normalize(downhill);
}

}  // namespace terrapin
