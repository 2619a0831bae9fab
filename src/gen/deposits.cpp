#include "gen/deposits.hpp"

#include <optional>

namespace terrapin::gen {
namespace {

struct Ore {
  Role role;
  float highest_y;
  float clusters_at_top;  // a chunk
  float clusters_at_floor;
  int most_cells;
};
constexpr std::array<Ore, 5> ores{{
    {Role::coal_ore, 400, 2, 9, 16},
    {Role::copper_ore, 120, 1, 7, 11},
    {Role::iron_ore, 40, 1, 10, 10},
    {Role::gold_ore, -50, 0.5F, 7, 8},
    {Role::diamond_ore, -130, 0.5F, 5, 5},
}};

constexpr int highest_crystal_y = -14;

int index_of_cell(BlockPos p) {
  return LocalPos{p.x, p.y, p.z}.index();
}

// Grows one way from rock into air, if there is rock at `root` and room beyond it.
void grow_spike(BlockPos root, int way, int length, BlockId block, DenseCells& cells) {
  for (BlockPos p = root + BlockPos{0, way, 0};
       length > 0 && whole_chunk.contains(p) && cells[index_of_cell(p)] == air;
       p.y += way, --length) {
    cells[index_of_cell(p)] = block;
  }
}

// The first rock that has air on that side of it, along a plumb line from `top` down.
std::optional<BlockPos> find_root(BlockPos top, int way, BlockId lava, const DenseCells& cells) {
  for (BlockPos p = top; p.y >= 1; --p.y) {
    const BlockId here = cells[index_of_cell(p)];
    if (here != air && here != lava && cells[index_of_cell(p + BlockPos{0, way, 0})] == air) {
      return p;
    }
  }
  return std::nullopt;
}

}  // namespace

void scatter_ores(std::uint64_t seed, const Roles& roles, ChunkPos chunk, const Heights& ceiling,
                  DenseCells& cells) {
  Dice dice(hash(seed, 28, chunk.x, chunk.y, chunk.z));
  const int bottom_y = origin_of(chunk).y;
  for (const Ore& ore : ores) {
    const float depth = ramp(ore.highest_y, default_limits.min.y, static_cast<float>(bottom_y));
    const int clusters =
        depth > 0 ? floor_of(blend(ore.clusters_at_top, ore.clusters_at_floor, depth) + dice.unit())
                  : 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
      const BlockPos heart{dice.between(1, 30), dice.between(1, 30), dice.between(1, 30)};
      BlockPos p = heart;
      for (int step = dice.between(ore.most_cells, 2 * ore.most_cells); step > 0; --step) {
        if (bottom_y + p.y <= ceiling[index_of_cell({p.x, 0, p.z})]) {
          cells[index_of_cell(p)] = roles[ore.role];
        }
        const BlockPos next = p + normal_of(all_faces[dice.between(0, face_count - 1)]);
        p = Box{heart, heart}.grown(1).contains(next) ? next : p;
      }
    }
  }
}

void adorn_caves(std::uint64_t seed, const Roles& roles, ChunkPos chunk, const Heights& ceiling,
                 DenseCells& cells) {
  Dice dice(hash(seed, 29, chunk.x, chunk.y, chunk.z));
  const auto root_under = [&](BlockPos p, int way) {
    p.y = std::min({p.y, chunk_size - 2,
                    std::min<int>(ceiling[index_of_cell({p.x, 0, p.z})] - 3, highest_crystal_y) -
                        origin_of(chunk).y});
    return find_root(p, way, roles[Role::lava], cells);
  };
  for (int line = 0; line < 30; ++line) {
    const int way = line % 3 == 0 ? 1 : -1;
    const BlockPos top{dice.between(0, chunk_size - 1), chunk_size,
                       dice.between(0, chunk_size - 1)};
    const int length = dice.between(1, 5);
    // Only where there is headroom to spare, so that none blocks a tunnel.
    if (const auto root = root_under(top, way)) {
      const BlockPos beyond = *root + BlockPos{0, way * (length + 3), 0};
      const bool has_room = whole_chunk.contains(beyond) && cells[index_of_cell(beyond)] == air;
      grow_spike(*root, way, has_room ? length : 0, roles[Role::limestone], cells);
    }
  }

  // One colour holds sway over a few chunks.
  constexpr std::array colours{Role::crystal, Role::crystal, Role::rose_crystal,
                               Role::jade_crystal};
  const std::uint64_t sway = hash(seed, 30, chunk.x >> 1, chunk.y >> 1, chunk.z >> 1);
  for (int cluster = 0; cluster < 5; ++cluster) {
    const BlockId crystal = roles[colours[(cluster == 0 ? sway >> 8 : sway) % colours.size()]];
    const int way = cluster == 4 ? -1 : 1;
    const auto heart = root_under({dice.between(2, 29), chunk_size, dice.between(2, 29)}, way);
    for (int spike = 0; heart && spike < 4; ++spike) {
      const BlockPos aside =
          spike == 0 ? BlockPos{} : BlockPos{dice.between(-2, 2), 0, dice.between(-2, 2)};
      const int length = spike == 0 ? dice.between(2, 3) : dice.between(1, 2);
      const auto root = root_under(*heart + aside + BlockPos{0, 2, 0}, way);
      if (root && root->y >= heart->y - 2 && cells[index_of_cell(*root)] != crystal) {
        grow_spike(*root, way, length, crystal, cells);
      }
    }
  }
}

}  // namespace terrapin::gen
