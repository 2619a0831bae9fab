#include "gen/caves.hpp"

#include <algorithm>

#include "base/widened.hpp"

namespace terrapin::gen {
namespace {

// Noise is sampled every `step` cells and interpolated between.
constexpr int step = 4;
constexpr int nodes = chunk_size / step + 1;
constexpr int field_size = nodes * nodes * nodes;

// A tunnel runs where two fields are both near zero; a cavern is where a third is high.
constexpr Noise first_tunnel_noise{
    .seed = 25, .wavelength_cells = 128, .octaves = 2, .gain = 0.35F};
constexpr Noise second_tunnel_noise{
    .seed = 26, .wavelength_cells = 128, .octaves = 2, .gain = 0.35F};
constexpr Noise cavern_noise{.seed = 27, .wavelength_cells = 150, .octaves = 3, .gain = 0.45F};
constexpr float tunnel_radius = 0.058F;
constexpr float cavern_threshold = 0.6F;
constexpr int lowest_cave_y = -248;

using Field = std::array<float, field_size>;

struct Lattice {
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

  bool rises_over(float level) const {
    return std::ranges::count_if(values_, [&](float value) { return value > level; }) > 0;
  }
  bool comes_near_zero() const {
    return rises_over(-tunnel_radius) &&
           std::ranges::count_if(values_, [](float value) { return value < tunnel_radius; }) > 0;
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

// Its lowest layers.
Lattice sample_lattice(const Fields& world, BlockPos origin, int layers) {
  constexpr int layer_size = nodes * nodes;
  std::array<std::int32_t, layer_size> x{};
  std::array<std::int32_t, layer_size> z{};
  std::array<std::int32_t, nodes> y{};
  for (int i = 0; i < layer_size; ++i) {
    x[i] = origin.x + i % nodes * step;
    z[i] = origin.z + i / nodes * step;
  }
  for (int i = 0; i < nodes; ++i) {
    y[i] = (origin.y + i * step) / 2 * 3;  // squashed, so that caves run level
  }
  const auto sample = [&](Noise noise, Field& out) {
    noise.seed = hash(world.seed, noise.seed);
    sample_layered_noise(noise, {x, std::span(y).first(layers), z},
                         std::span(out).first(layers * layer_size), world.simd);
  };
  Lattice fields{};
  sample(first_tunnel_noise, fields.first);
  sample(second_tunnel_noise, fields.second);
  sample(cavern_noise, fields.cavern);
  for (int i = 0; i < field_size; ++i) {  // caverns close up towards the surface
    fields.cavern[i] -= static_cast<float>(std::clamp(y[i / layer_size] + 70, 0, 150)) / 200;
  }
  return fields;
}

void carve_lattice_cell(const Lattice& fields, BlockPos node, int bottom_y, const Heights& ceiling,
                        BlockId lava, DenseCells& cells) {
  const Corners first(fields.first, node);
  const Corners second(fields.second, node);
  const Corners cavern(fields.cavern, node);
  if (!cavern.rises_over(cavern_threshold) &&
      !(first.comes_near_zero() && second.comes_near_zero())) {
    return;
  }
  for (int y = 0; y < step; ++y) {
    const int world_y = bottom_y + node.y * step + y;
    const BlockId filling = world_y <= lava_top ? lava : air;
    for (int z = 0; z < step; ++z) {
      const std::array a = first.row(y, z);
      const std::array b = second.row(y, z);
      const std::array c = cavern.row(y, z);
      const int start = LocalPos{node.x * step, node.y * step + y, node.z * step + z}.index();
      for (int x = 0; x < step; ++x) {
        const bool open =
            a[x] * a[x] + b[x] * b[x] < tunnel_radius * tunnel_radius || c[x] > cavern_threshold;
        if (open && world_y >= lowest_cave_y && world_y <= ceiling[(start + x) % chunk_area]) {
          cells[start + x] = filling;
        }
      }
    }
  }
}

}  // namespace

void carve_caves(const Fields& world, BlockId lava, ChunkPos chunk, const Heights& ceiling,
                 DenseCells& cells) {
  const BlockPos origin = origin_of(chunk);
  const int highest = std::ranges::max(ceiling) - origin.y;
  if (highest < 0) {
    return;
  }
  const int top = std::min(highest / step, nodes - 2);
  const Lattice fields = sample_lattice(world, origin, top + 2);
  widened(world.simd, [&] {
    for_each_cell({{0, 0, 0}, {nodes - 2, top, nodes - 2}}, [&](BlockPos node) {
      carve_lattice_cell(fields, node, origin.y, ceiling, lava, cells);
    });
  });
}

}  // namespace terrapin::gen
