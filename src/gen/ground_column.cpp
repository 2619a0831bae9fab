#include "gen/ground_column.hpp"

#include "base/widened.hpp"

namespace terrapin::gen {

GroundColumn::GroundColumn(const Terrain& terrain, const Strata& strata, const Roles& roles,
                           ColumnPos column)
    : water_(roles[Role::water]) {
  constexpr int across = chunk_size + 2;
  const std::vector<Site> sites = terrain.sites(
      MapPoints::grid(column.x * chunk_size - 1, column.z * chunk_size - 1, across, 1));
  const auto narrow = [](int y) { return static_cast<std::int16_t>(y); };
  auto bed = beds_.end();
  for (int i = 0; i < chunk_area; ++i) {
    const int padded = i % chunk_size + 1 + (i / chunk_size + 1) * across;
    const Site& site = sites[padded];
    int ceiling = site.cave_ceiling;
    for (const int step :
         {-1, 1, -across, across}) {  // however steep the bank, no cave meets water
      ceiling =
          sites[padded + step].wet() ? std::min(ceiling, sites[padded + step].height - 2) : ceiling;
    }
    cave_ceiling[i] = narrow(ceiling);
    rock_top_[i] = narrow(site.height - site.soil_depth);
    ground.height[i] = narrow(site.height);
    ground.biome[i] = static_cast<std::uint8_t>(site.biome);
    water_top_[i] = narrow(site.water_top);
    hollow_bottom_[i] = narrow(site.hollow_bottom);
    hollow_top_[i] = narrow(site.hollow_top);
    top_[i] = roles[site.top];
    under_[i] = roles[site.under];
    plant_[i] = roles[site.plant];
    water_skin_[i] = site.frozen ? roles[Role::ice] : water_;
    const BlockId* rock = strata.from(site, default_limits.max.y).data();
    if (bed == beds_.end() || bed->rock != rock) {
      bed = std::ranges::find(beds_, rock, &Bed::rock);
      bed = bed == beds_.end() ? beds_.insert(bed, {rock}) : bed;
    }
    bed->places.push_back(static_cast<std::uint16_t>(i));
    highest = std::max({highest, site.height + 1, site.water_top});
    ore_ceiling[i] = narrow(std::min<int>(rock_top_[i], site.hollow_top >= site.hollow_bottom
                                                            ? site.hollow_bottom
                                                            : site.height) -
                            1);
    all_rock_top_ = std::min<int>(all_rock_top_, ore_ceiling[i]);
  }
}

void GroundColumn::cover_layer(std::int16_t y, const Layer& rocks,
                               BlockId* __restrict cells) const {
  const BlockId water = water_;
  for (int i = 0; i < chunk_area; ++i) {
    // Everything is read first and then chosen from, which the compiler can vectorise.
    const BlockId rock = rocks[i];
    const BlockId top = top_[i];
    const BlockId under = under_[i];
    const BlockId skin = water_skin_[i];
    const std::int16_t hollow_top = hollow_top_[i];
    const BlockId soil = y == ground.height[i] ? top : under;
    const BlockId land = y <= rock_top_[i] ? rock : soil;
    const BlockId wet = y == water_top_[i] ? skin : water;
    const BlockId open = y <= water_top_[i] ? wet : air;
    const BlockId cut = y >= hollow_bottom_[i] && y <= hollow_top ? air : land;
    cells[i] = y > ground.height[i] ? open : cut;
  }
}

void GroundColumn::sow(int bottom_y, DenseCells& cells) const {
  for (int i = 0; i < chunk_area; ++i) {
    if (const int y = ground.height[i] + 1 - bottom_y;
        y >= 0 && y < chunk_size && cells[i + y * chunk_area] == air) {
      cells[i + y * chunk_area] = plant_[i];
    }
  }
}

void GroundColumn::fill(int bottom_y, DenseCells& cells, Simd simd) const {
  Layer rocks;  // most of it stays the same from one layer to the next
  for (int y = bottom_y; y < bottom_y + chunk_size; ++y) {
    BlockId* layer = &cells[(y - bottom_y) * chunk_area];
    if (y > highest) {
      std::fill_n(layer, chunk_area, air);
      continue;
    }
    for (const Bed& bed : beds_) {
      const BlockId* rock = &bed.rock[default_limits.max.y - y];
      if (y == bottom_y || rock[0] != rock[1]) {
        std::ranges::for_each(bed.places, [&rocks, block = *rock](int i) { rocks[i] = block; });
      }
    }
    if (y <= all_rock_top_) {
      std::ranges::copy(rocks, layer);
    } else {
      widened(simd, [&] { cover_layer(static_cast<std::int16_t>(y), rocks, layer); });
    }
  }
}

}  // namespace terrapin::gen
