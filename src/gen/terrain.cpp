#include "gen/terrain.hpp"

#include <array>
#include <cmath>

namespace terrapin::gen {
namespace {

constexpr Noise patches{.seed = 20, .wavelength_cells = 41, .octaves = 3, .gain = 0.62F};
constexpr Noise groves{.seed = 21, .wavelength_cells = 230, .octaves = 2};
constexpr Noise cave_mouths{.seed = 22, .wavelength_cells = 110};

// Slopes are measured over this many cells.
constexpr int slope_run = 5;

// All that is known of a point, and what grows or lies there in consequence.
struct Spot {
  const Lie& lie;
  const Shore& shore;
  float slope;
  float patch;
  float grove;
  float mouth;
  float speck;  // its own, -1..1

  // Borders are frayed by patches, and speckled cell by cell.
  float fray() const { return 0.03F * patch + 0.05F * grove + 0.008F * speck; }
  float heat() const { return lie.warmth - std::max(lie.height - 40, 0.0F) / 430 + fray(); }
  float snow_line() const {
    return std::max(265 + 210 * lie.warmth, 120.0F) + 16 * patch + 24 * grove;
  }
  float over_water() const { return lie.height - static_cast<float>(shore.water_top); }
  float steepness() const { return slope + 0.2F * patch; }

  Biome by_climate(float stray) const {
    return biome_of_climate(heat() + stray, lie.moisture - fray() + stray,
                            lie.variety + fray() + 2 * stray);
  }

  Biome under_water() const {
    if (shore.water != Water::sea) {
      return shore.water == Water::river ? Biome::river : Biome::lake;
    }
    if (lie.swamp > 0.5F) {
      return Biome::swamp;
    }
    if (heat() < -0.62F) {
      return Biome::frozen_ocean;
    }
    return heat() > 0.2F && lie.height < -5 && lie.height > -17 && lie.inland < 0 ? Biome::reef
                                                                                  : Biome::ocean;
  }

  Biome on_shore() const {
    if (lie.cliffs > 0.45F + 0.3F * patch || heat() < -0.5F) {
      return Biome::stony_shore;
    }
    return heat() > 0.24F && over_water() > 1.5F ? Biome::palm_beach : Biome::beach;
  }

  Biome biome(float stray) const {
    if (over_water() < 0) {
      return under_water();
    }
    const bool by_sea =
        lie.inland < 0.045F && over_water() < 3.2F + 1.4F * patch && shore.water != Water::lake;
    if (by_sea ||
        (shore.metres_away < 2 + 7 * grove + 2 * patch && over_water() < 2 && lie.swamp < 0.3F)) {
      return on_shore();
    }
    if (lie.swamp + 4 * fray() > 0.75F) {
      return Biome::swamp;
    }
    if (lie.badlands + 6 * fray() > 0.4F && lie.badlands > 0) {
      return Biome::badlands;
    }
    if (heat() < -0.86F && slope < 0.55F) {
      return Biome::glacier;
    }
    if (lie.height > snow_line()) {
      return Biome::snowy_peaks;
    }
    if (lie.height + 300 * stray > snow_line() - 62 && lie.mountains > 0.15F) {
      return Biome::mountains;
    }
    return by_climate(stray);
  }

  bool is_bare(Biome biome) const {
    switch (biome) {
      case Biome::snowy_peaks:
        return steepness() > 0.85F + (lie.height - snow_line()) / 170;
      case Biome::desert:
      case Biome::mountains:
        return steepness() > 0.62F;
      case Biome::badlands:
        return slope > 0.42F;
      default:
        return steepness() > 1.12F;
    }
  }

  float woods(Biome flora) const {
    const float density = cover_of(flora).density;
    // Woods have glades, and open land has copses, most of all by water.
    const float clumped =
        density > 0.2F
            ? density * ease(-0.62F, -0.3F, grove)
            : density *
                  (0.35F + 5 * ease(0.15F, 0.7F, grove + 0.45F * ramp(70, 15, shore.metres_away)));
    const bool is_open = over_water() < 0 || lie.mountains < 0.15F || density < 0.2F;
    return clumped * (is_open ? 1 : ramp(snow_line() - 55, snow_line() - 110, lie.height));
  }

  Role plant(const Site& site) const {
    // From the last bits of the speck, so that it has nothing to do with the borders.
    const float chance = 1024 * speck - static_cast<float>(floor_of(1024 * speck));
    const bool is_fresh = shore.metres_away < 6 || site.biome == Biome::swamp;
    if (is_fresh && site.height == site.water_top && heat() > -0.5F &&
        chance < 0.6F * ease(-0.1F, 0.4F, patch)) {
      return Role::reeds;
    }
    return undergrowth(site.biome, site.top, 0.7F * lie.rubble + 0.5F * patch, lie.hummock, chance);
  }

  Site settle() const {
    const Biome own = biome(0);
    Site site{.height = floor_of(lie.height),
              .water_top = shore.water_top,
              .bed_lift = floor_of(9 * lie.variety + 14 * lie.warmth),
              .banded = lie.badlands > 0.1F || own == Biome::desert,
              .hollow_bottom = lie.hollow_bottom,
              .hollow_top = lie.hollow_top,
              .biome = own,
              .flora = biome(0.045F * speck)};
    site.bed_lift += site.banded ? 0 : floor_of(11 * grove + 4 * lie.hummock);
    site.frozen =
        site.wet() && heat() + 0.12F * patch < -0.66F && std::abs(grove + 0.1F * patch) > 0.05F;

    const Cover& cover = cover_of(site.biome);
    const bool bare = is_bare(site.biome);
    // Small patches would be specks from afar, where a wide cell shows its middle alone.
    site.top =
        0.45F * patch - 0.8F * grove + 0.04F * speck > cover.patch_from && cover.patch_from < 1
            ? cover.patch
            : cover.top;
    site.under = cover.under;
    site.soil_depth = bare ? 0
                           : std::max(floor_of(4.2F + 2.4F * grove + patch - 2.4F * slope), 1) +
                                 (site.biome == Biome::glacier ? 12 : 0);

    const int roof = floor_of(7 * ramp(0.52F, 0.42F, mouth));
    const bool by_water = over_water() < 5 || lie.cliffs > 0 || shore.metres_away < 12;
    site.cave_ceiling = by_water ? std::min(site.height, site.water_top) - 12 : site.height - roof;
    // A cave's mouth may take the ground away.
    const bool has_footing =
        site.cave_ceiling < site.height - 1 && site.hollow_top < site.hollow_bottom;
    site.plant = !bare && has_footing && !site.wet() ? plant(site) : Role::none;
    site.woods = !bare && has_footing && !site.frozen ? woods(site.flora) : 0;
    return site;
  }
};

}  // namespace

// Elsewhere the ground is too gentle for its slope to matter, and counts as level.
std::vector<float> Terrain::slopes(const MapPoints& points, std::span<const Lie> lies,
                                   std::span<const Shore> shores) const {
  // In a grid, most of the points that are needed are there already. The others follow them.
  MapPoints probes;
  const auto side = static_cast<std::size_t>(points.side);
  const auto probe = [&](std::size_t i, int east, int south) {
    if (side > 0 && i % side + east < side && i / side + south < side) {
      return i + east + south * side;
    }
    probes.add(points.x[i] + east, points.z[i] + south);
    return points.size() + probes.size() - 1;
  };
  std::vector<std::array<std::size_t, 3>> rugged;  // a point, and those to its east and south
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Lie& lie = lies[i];
    if (lie.mountains > 0.1F || lie.badlands > 0 || lie.crags > 0 ||
        (lie.cliffs > 0 && std::abs(lie.inland - 0.002F) < 0.006F) || shores[i].steepness > 0.6F) {
      rugged.push_back({i, probe(i, slope_run, 0), probe(i, 0, slope_run)});
    }
  }
  std::vector<float> slope(points.size());
  if (rugged.empty()) {
    return slope;
  }
  std::vector<Lie> beside = survey_relief(fields_, probes);
  waters_.shape(probes, beside);
  for (const auto& [here, to_east, to_south] : rugged) {
    const auto rise = [&, from = lies[here].height](std::size_t i) {
      return (i < lies.size() ? lies[i] : beside[i - lies.size()]).height - from;
    };
    const float east = rise(to_east);
    const float south = rise(to_south);
    slope[here] = std::sqrt(east * east + south * south) / slope_run;
  }
  return slope;
}

std::vector<Site> Terrain::sites(const MapPoints& points) const {
  std::vector<Lie> lies = survey_relief(fields_, points);
  const std::vector<Shore> shores = waters_.shape(points, lies);
  const std::vector<float> slope = slopes(points, lies, shores);
  const std::vector<float> patch = fields_(patches, points);
  const std::vector<float> grove = fields_(groves, points);
  const std::vector<float> mouth = fields_(cave_mouths, points);
  const std::uint64_t seed = hash(fields_.seed, 23);
  std::vector<Site> sites(points.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const float speck = 2 * unit_float(hash(seed + points.x[i], points.z[i])) - 1;
    sites[i] = Spot{lies[i], shores[i], slope[i], patch[i], grove[i], mouth[i], speck}.settle();
  }
  return sites;
}

}  // namespace terrapin::gen
