#include "gen/caves.hpp"

#include <algorithm>

#include "terrapin/base/hash.hpp"
#include "terrapin/gen/noise.hpp"

namespace terrapin::gen {
namespace {

// Noise is sampled every `step` cells and interpolated between.
constexpr int step = 4;
constexpr int nodes = chunk_size / step + 1;
constexpr int node_count = nodes * nodes * nodes;

// A tunnel runs where two fields are both near zero; a cavern is where a third is high.
constexpr float tunnel_radius = 0.052F;
constexpr float cavern_threshold = 0.66F;
constexpr int lowest_cave_y = -248;
constexpr int highest_crystal_y = -12;

using Field = std::array<float, node_count>;

struct Fields {
  Field first;
  Field second;
  Field cavern;
};

// One field at the eight corners of a lattice cell.
class Corners {
 public:
  Corners(const Field& field, BlockPos node) {
    for (int i = 0; i < 8; ++i) {
      values_[i] =
          field[node.x + (i & 1) + nodes * (node.z + (i >> 1 & 1) + nodes * (node.y + (i >> 2)))];
    }
  }

  float highest() const { return std::ranges::max(values_); }
  bool comes_near_zero() const {
    return highest() > -tunnel_radius && std::ranges::min(values_) < tunnel_radius;
  }

  std::array<float, step> row(int y, int z) const {
    const auto lerp = [](float a, float b, int t) {
      return a + (b - a) * (static_cast<float>(t) / step);
    };
    const auto edge = [&](int x) {
      return lerp(lerp(values_[x], values_[x + 2], z), lerp(values_[x + 4], values_[x + 6], z), y);
    };
    const float west = edge(0);
    const float east = edge(1);
    return {west, lerp(west, east, 1), lerp(west, east, 2), lerp(west, east, 3)};
  }

 private:
  std::array<float, 8> values_{};
};

Fields sample_fields(std::uint64_t seed, BlockPos origin, Simd simd) {
  std::array<std::array<std::int32_t, node_count>, 3> at{};
  int i = 0;
  for_each_cell({{0, 0, 0}, {nodes - 1, nodes - 1, nodes - 1}}, [&](BlockPos node) {
    at[0][i] = origin.x + node.x * step;
    at[1][i] = (origin.y + node.y * step) / 2 * 3;  // squashed, so that caves run level
    at[2][i++] = origin.z + node.z * step;
  });
  const NoisePoints points{at[0], at[1], at[2]};
  Fields fields{};
  sample_noise({hash(seed, 20), 128, 2, 0.35F}, points, fields.first, simd);
  sample_noise({hash(seed, 21), 128, 2, 0.35F}, points, fields.second, simd);
  sample_noise({hash(seed, 22), 150, 3, 0.4F}, points, fields.cavern, simd);
  for (i = 0; i < node_count; ++i) {  // caverns close up towards the surface
    fields.cavern[i] -= static_cast<float>(std::clamp(at[1][i] + 70, 0, 150)) / 200;
  }
  return fields;
}

void carve_lattice_cell(const Fields& fields, BlockPos node, int bottom_y,
                        const std::array<std::int16_t, chunk_area>& ceiling, DenseCells& cells) {
  const Corners first(fields.first, node);
  const Corners second(fields.second, node);
  const Corners cavern(fields.cavern, node);
  if (cavern.highest() <= cavern_threshold &&
      !(first.comes_near_zero() && second.comes_near_zero())) {
    return;
  }
  for (int y = 0; y < step; ++y) {
    const int world_y = bottom_y + node.y * step + y;
    for (int z = 0; z < step; ++z) {
      const std::array a = first.row(y, z);
      const std::array b = second.row(y, z);
      const std::array c = cavern.row(y, z);
      const int start = LocalPos{node.x * step, node.y * step + y, node.z * step + z}.index();
      for (int x = 0; x < step; ++x) {
        const bool open =
            a[x] * a[x] + b[x] * b[x] < tunnel_radius * tunnel_radius || c[x] > cavern_threshold;
        if (open && world_y >= lowest_cave_y && world_y <= ceiling[(start + x) % chunk_area]) {
          cells[start + x] = air;
        }
      }
    }
  }
}

// Drops a few plumb lines through the chunk, and grows a crystal where one meets a cave's floor.
void grow_crystals(std::uint64_t seed, const Roles& roles, ChunkPos chunk,
                   const std::array<std::int16_t, chunk_area>& ceiling, DenseCells& cells) {
  Dice dice(hash(seed, 23, chunk.x, chunk.y, chunk.z));
  for (int line = 0; line < 5; ++line) {
    const int spot = dice.between(0, chunk_area - 1);
    const int top = std::min(
        std::min<int>(ceiling[spot] - 2, highest_crystal_y) - origin_of(chunk).y, chunk_size - 1);
    for (int cell = spot + top * chunk_area; cell >= chunk_area; cell -= chunk_area) {
      if (cells[cell] == air && cells[cell - chunk_area] == roles.stone) {
        cells[cell] = roles.crystal;
        break;
      }
    }
  }
}

}  // namespace

void carve_caves(std::uint64_t seed, const Roles& roles, ChunkPos chunk,
                 const std::array<std::int16_t, chunk_area>& ceiling, DenseCells& cells,
                 Simd simd) {
  const BlockPos origin = origin_of(chunk);
  const int highest = std::ranges::max(ceiling) - origin.y;
  if (highest < 0) {
    return;
  }
  const Fields fields = sample_fields(seed, origin, simd);
  for_each_cell({{0, 0, 0}, {nodes - 2, std::min(highest / step, nodes - 2), nodes - 2}},
                [&](BlockPos node) { carve_lattice_cell(fields, node, origin.y, ceiling, cells); });
  grow_crystals(seed, roles, chunk, ceiling, cells);
}

}  // namespace terrapin::gen
