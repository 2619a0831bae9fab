// A diorama while it is being made, and its passes in their order. It is usually seen from the
// south-east, so those sides get the best of the underground.
#pragma once

#include "gen/roles.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/gen/diorama.hpp"

namespace terrapin::gen {

inline constexpr std::array<BlockPos, 4> four_ways{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
inline constexpr std::array<BlockPos, 6> six_ways{
    {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {0, 1, 0}}};

/// A value for each column, whatever the y of the cell that asks.
template <class T>
struct Columns {
  explicit Columns(BlockPos size) : width(size.x), values(size.x * size.z) {}

  T& operator[](BlockPos p) { return values[p.x + width * p.z]; }
  T operator[](BlockPos p) const { return values[p.x + width * p.z]; }

  int width;
  std::vector<T> values;
};

/// The lowest layer of a volume.
inline Box floor_of(const Volume& volume) {
  return {{}, {volume.size.x - 1, 0, volume.size.z - 1}};
}

/// 1 for each cell that is joined to the bottom by faces.
std::vector<std::uint8_t> find_connected(const Volume& volume);

struct Plot {
  /// The lowest that the ground's top may be.
  static constexpr int least_height = 7;

  explicit Plot(const DioramaRecipe& given) : recipe(given), cells(given.size) {}

  int most_height() const { return least_height + recipe.most_amplitude(); }
  bool has(BlockPos p) const { return box.contains(p); }
  Role at(BlockPos p) const { return static_cast<Role>(cells[p]); }
  void put(BlockPos p, Role role) { cells[p] = static_cast<BlockId>(role); }
  bool is(Landscape landscape) const { return recipe.landscape == landscape; }
  /// Each pass has its own, so that one parameter leaves the rest of the block alone.
  Dice dice(std::string_view pass) const { return Dice(hash(recipe.seed, hash_text(pass))); }
  Columns<float> noise(std::string_view pass, double wavelength, int octaves, float gain = 0.5F,
                       bool ridged = false) const;

  DioramaRecipe recipe;
  Volume cells;                        ///< Of Role.
  Columns<int> heights{recipe.size};   ///< The ground's top cell.
  Columns<int> rock_top{recipe.size};  ///< The highest cell that may be hollowed.
  int water_level = -1;
  Box box = cells.box();
  Box lava_site;  ///< Chosen before the caves, which keep clear of it.
};

// The passes, in their order.
void raise_heights(Plot& plot);
void lay_soil(Plot& plot);
void pour_water(Plot& plot);
void drop_snow(Plot& plot);
void plant_trees(Plot& plot);
void dig_caves(Plot& plot);
void seed_ores(Plot& plot);
void pool_lava(Plot& plot);
void clean_up(Plot& plot);

}  // namespace terrapin::gen
