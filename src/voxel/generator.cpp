#include "terrapin/voxel/generator.hpp"

namespace terrapin {
namespace {

class CellGenerator final : public Generator {
 public:
  CellGenerator(const Box& limits, std::function<BlockId(BlockPos)> block_at)
      : limits_(limits), block_at_(std::move(block_at)) {}

  Box limits() const override { return limits_; }

  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    for (Chunk& chunk : stack) {
      DenseCells cells{};
      for_each_cell(box_of(bottom) & limits_,
                    [&](BlockPos p) { cells[local_of(p).index()] = block_at_(p); });
      chunk = Chunk(cells);
      ++bottom.y;
    }
  }

  GroundMap ground(ColumnPos column) const override {
    GroundMap map;
    for (int i = 0; i < chunk_area; ++i) {
      map.height[i] = site_at(cell_in({column.x, 0, column.z}, LocalPos::from_index(i))).height;
    }
    return map;
  }

  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    for (int i = 0; i < std::ssize(sites); ++i) {
      sites[i] = site_at({grid.first_x + i % grid.count * grid.stride + grid.stride / 2, 0,
                          grid.first_z + i / grid.count * grid.stride + grid.stride / 2});
    }
  }

 private:
  FarSite site_at(BlockPos p) const {
    const auto at = [&](int y) {
      return block_at_({std::clamp(p.x, limits_.min.x, limits_.max.x), std::max(y, limits_.min.y),
                        std::clamp(p.z, limits_.min.z, limits_.max.z)});
    };
    for (p.y = limits_.max.y; p.y > limits_.min.y && at(p.y) == air;) {
      --p.y;
    }
    return {static_cast<std::int16_t>(p.y), 3, at(p.y), at(p.y - 1), at(p.y - 4)};
  }

  Box limits_;
  std::function<BlockId(BlockPos)> block_at_;
};

}  // namespace

GroundMap Generator::ground(ColumnPos column) const {
  const ChunkPos bottom{column.x, chunk_of(limits().min).y, column.z};
  std::vector<Chunk> stack(chunk_of(limits().max).y - bottom.y + 1);
  generate(bottom, stack);
  GroundMap map;
  map.height.fill(static_cast<std::int16_t>(origin_of(bottom).y));
  int y = origin_of(bottom).y;
  for (const Chunk& chunk : stack) {
    for_each_cell(
        chunk.is_uniform() && chunk.get({}) == air ? Box() : whole_chunk, [&](BlockPos p) {
          std::int16_t& height = map.height[p.x + chunk_size * p.z];
          height = chunk.get(local_of(p)) == air ? height : static_cast<std::int16_t>(y + p.y);
        });
    y += chunk_size;
  }
  return map;
}

std::shared_ptr<const Generator> make_cell_generator(const Box& limits,
                                                     std::function<BlockId(BlockPos)> block_at) {
  return std::make_shared<CellGenerator>(limits, std::move(block_at));
}

}  // namespace terrapin
