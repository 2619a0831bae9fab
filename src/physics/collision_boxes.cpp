#include "terrapin/physics/collision_boxes.hpp"

#include <bit>

namespace terrapin {
namespace {

// Each grows along x, then z, then y, as far as it can.
void merge_cubes(RowMasks& rows, BlockPos origin, std::vector<CollisionBox>& boxes) {
  for (int first = 0; first < chunk_area; ++first) {
    while (rows[first] != 0) {
      const LocalPos low{std::countr_zero(rows[first]), first / chunk_size, first % chunk_size};
      BlockPos size{std::countr_one(rows[first] >> low.x), 1, 1};
      const auto bits = static_cast<std::uint32_t>(((std::uint64_t{1} << size.x) - 1) << low.x);
      const auto has_rows = [&](int start, int count) {
        return std::ranges::all_of(std::span(rows).subspan(start, count),
                                   [&](std::uint32_t row) { return (row & bits) == bits; });
      };
      while (low.z + size.z < chunk_size && has_rows(first + size.z, 1)) {
        ++size.z;
      }
      while (low.y + size.y < chunk_size && has_rows(first + size.y * chunk_size, size.z)) {
        ++size.y;
      }
      for_each_cell({{}, {0, size.y - 1, size.z - 1}},
                    [&](BlockPos p) { rows[first + p.z + p.y * chunk_size] &= ~bits; });
      const BlockPos corner = origin + BlockPos{low.x, low.y, low.z};
      boxes.push_back({corner_of(corner), corner_of(corner + size)});
    }
  }
}

}  // namespace

std::vector<CollisionBox> find_collision_boxes(const BlockQuery& world, const Box& box) {
  std::vector<CollisionBox> boxes;
  BlockCursor cursor(world);
  for_each_chunk(box & world.limits(), [&](ChunkPos pos) {
    const Chunk* chunk = world.chunk_at(pos);
    if (chunk == nullptr || std::ranges::none_of(chunk->palette(), [&](BlockId block) {
          return world.blocks().traits(block).solid;
        })) {
      return;
    }
    RowMasks cubes{};
    for_each_cell(box & world.limits() & box_of(pos), [&](BlockPos p) {
      const LocalPos local = local_of(p);
      const BlockTraits& traits = world.blocks().traits(chunk->get(local));
      if (traits.solid && traits.shape) {
        for (const ShapeBox& part : cursor.parts_at(p)) {
          boxes.push_back({corner_of(p) + part.low, corner_of(p) + part.high});
        }
      } else if (traits.solid) {
        cubes[local.index() / chunk_size] |= 1U << local.x;
      }
    });
    merge_cubes(cubes, origin_of(pos), boxes);
  });
  return boxes;
}

}  // namespace terrapin
