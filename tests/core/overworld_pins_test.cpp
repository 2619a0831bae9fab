// Players' builds stand on this land. Once version 1 is released these hashes never change: a
// different terrain is a new version, beside this one.
#include "core/overworld.hpp"
#include "gen/models.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

// By the roles' names, so that their order is free to change.
std::uint64_t hash_column(Land& land, ColumnPos pos) {
  std::uint64_t sum = 0;
  DenseCells cells;
  for (const Chunk& chunk : land.column(pos)) {
    chunk.read(cells);
    for (int i = 0; i < chunk_cells; ++i) {
      sum = i == 0 || cells[i] != cells[i - 1] ? hash(sum, i, hash_text(land.role(cells[i]))) : sum;
    }
  }
  return sum;
}

struct Pin {
  std::uint64_t seed;
  ColumnPos first;
  std::uint64_t blocks;  // of 24 columns, a kilometre or so apart
  std::uint64_t map;     // of 40 km around
};

constexpr std::array<Pin, 5> pins{{
    {1, {0, 0}, 0x9B7B7B51D6A4A94D, 0x76397EF4C318E0A3},
    {3, {-300, 62}, 0x543FD6502AD677C5, 0xB2DE1F31E401BFD0},
    {0, {31'249'000, -31'249'000}, 0xE7871EE3D785259E, 0xC6C910065D86DB46},
    {~std::uint64_t{0}, {-31'249'999, 31'249'000}, 0xEE1819C1567BA9B5, 0x12CFFF4BDE21AE7},
    {0x9E3779B97F4A7C15, {1'000'003, 777}, 0x236EDF40562BB423, 0x221844AA6A38C0F9},
}};

TEST(OverworldVersion1, IsPinned) {
  for (const Pin& pin : pins) {
    Land land(pin.seed);
    std::uint64_t blocks = 0;
    for (int i = 0; i < 24; ++i) {
      blocks = hash(blocks, hash_column(land, {pin.first.x + 37 * i, pin.first.z + 29 * (i % 5)}));
    }
    std::uint64_t map = 0;
    for (const FarSite& site : land.far(
             {pin.first.x * chunk_size - 20'000, pin.first.z * chunk_size - 20'000, 250, 160})) {
      map =
          hash(map, site.height, site.liquid_top, site.soil_depth, hash_text(land.role(site.top)));
    }
    EXPECT_EQ(blocks, pin.blocks) << std::hex << "blocks 0x" << blocks;
    EXPECT_EQ(map, pin.map) << std::hex << "map 0x" << map;
  }
}

// Scattered columns would miss the rarer of these.
TEST(OverworldVersion1, HasPinnedTreesAndRuins) {
  const std::vector<std::string_view> roles = role_names();
  std::uint64_t sum = 0;
  for (int index = 0; index < gen::species_count * 12; ++index) {
    const gen::Model& model = gen::model_of(static_cast<gen::Species>(index / 12), index);
    for (const gen::Model::Run& run : model.runs) {
      sum = hash(sum, run.bottom, run.top, run.soft,
                 hash_text(roles[static_cast<int>(run.role) - 1]));
    }
    for (const std::uint16_t start : model.starts) {
      sum = hash(sum, start);
    }
  }
  EXPECT_EQ(sum, 0xACC259798DF7091C) << std::hex << "models 0x" << sum;
}

}  // namespace
}  // namespace terrapin::test
