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

// Heat is the climate's warmth, less one for each `cooling_metres` above the lowlands.
constexpr float lowland_metres = 40;
constexpr float cooling_metres = 430;
constexpr float glacier_heat = -0.86F;
constexpr float ice_heat = -0.66F;
constexpr float frozen_ocean_heat = -0.62F;
constexpr float cold_shore_heat = -0.5F;
constexpr float reef_heat = 0.2F;
constexpr float palm_heat = 0.24F;

constexpr float temperate_snow_metres = 265;
constexpr float snow_metres_a_warmth = 210;
constexpr float lowest_snow_metres = 120;
constexpr float alpine_metres = 62;  // of bare mountain under the snow

// Slopes, in rise over run, beyond which the ground is bare rock.
constexpr float bare_slope = 1.12F;
constexpr float bare_snow_slope = 0.85F;
constexpr float bare_dry_slope = 0.62F;
constexpr float bare_badlands_slope = 0.42F;

constexpr float woodland_density = 0.2F;
constexpr int glacier_depth = 12;
constexpr int cave_roof_cells = 7;
constexpr int cave_roof_under_water_cells = 12;

// All that is known of a point, and what grows or lies there in consequence.
struct Surroundings {
  const TerrainSample& sample;
  const Shore& shore;
  float slope;
  float patch;
  float grove;
  float mouth;
  float speck;  // its own, -1..1

  // Borders are made ragged by patches, and speckled cell by cell.
  float border_noise() const { return 0.03F * patch + 0.05F * grove + 0.008F * speck; }
  float heat() const {
    return sample.warmth - std::max(sample.height - lowland_metres, 0.0F) / cooling_metres +
           border_noise();
  }
  float snow_line() const {
    return std::max(temperate_snow_metres + snow_metres_a_warmth * sample.warmth,
                    lowest_snow_metres) +
           16 * patch + 24 * grove;
  }
  float over_water() const { return sample.height - static_cast<float>(shore.water_top); }
  float steepness() const { return slope + 0.2F * patch; }

  Biome by_climate(float stray) const {
    return biome_of_climate(heat() + stray, sample.moisture - border_noise() + stray,
                            sample.variety + border_noise() + 2 * stray);
  }

  Biome under_water() const {
    if (shore.water != Water::sea) {
      return shore.water == Water::river ? Biome::river : Biome::lake;
    }
    if (sample.swamp > 0.5F) {
      return Biome::swamp;
    }
    if (heat() < frozen_ocean_heat) {
      return Biome::frozen_ocean;
    }
    const bool is_shallow_sea = sample.height < -5 && sample.height > -17 && sample.inland < 0;
    return heat() > reef_heat && is_shallow_sea ? Biome::reef : Biome::ocean;
  }

  Biome on_shore() const {
    if (sample.cliffs > 0.45F + 0.3F * patch || heat() < cold_shore_heat) {
      return Biome::stony_shore;
    }
    return heat() > palm_heat && over_water() > 1.5F ? Biome::palm_beach : Biome::beach;
  }

  Biome biome(float stray) const {
    if (over_water() < 0) {
      return under_water();
    }
    const bool by_sea =
        sample.inland < 0.045F && over_water() < 3.2F + 1.4F * patch && shore.water != Water::lake;
    const bool on_bank =
        shore.metres_away < 2 + 7 * grove + 2 * patch && over_water() < 2 && sample.swamp < 0.3F;
    if (by_sea || on_bank) {
      return on_shore();
    }
    if (sample.swamp + 4 * border_noise() > 0.75F) {
      return Biome::swamp;
    }
    if (sample.badlands + 6 * border_noise() > 0.4F && sample.badlands > 0) {
      return Biome::badlands;
    }
    if (heat() < glacier_heat && slope < 0.55F) {
      return Biome::glacier;
    }
    if (sample.height > snow_line()) {
      return Biome::snowy_peaks;
    }
    if (sample.height + 300 * stray > snow_line() - alpine_metres && sample.mountains > 0.15F) {
      return Biome::mountains;
    }
    return by_climate(stray);
  }

  bool is_bare(Biome biome) const {
    switch (biome) {
      case Biome::snowy_peaks:
        return steepness() > bare_snow_slope + (sample.height - snow_line()) / 170;
      case Biome::desert:
      case Biome::mountains:
        return steepness() > bare_dry_slope;
      case Biome::badlands:
        return slope > bare_badlands_slope;
      default:
        return steepness() > bare_slope;
    }
  }

  // Woods have glades, and open land has copses, most of all by water.
  float outside_glades() const { return ease(-0.62F, -0.3F, grove); }
  float in_copses() const {
    const float by_water = 0.45F * ramp(70, 15, shore.metres_away);
    return 0.35F + 5 * ease(0.15F, 0.7F, grove + by_water);
  }

  float woods(Biome flora) const {
    const float density = cover_of(flora).density;
    const float clumped = density * (density > woodland_density ? outside_glades() : in_copses());
    const bool is_open = over_water() < 0 || sample.mountains < 0.15F || density < woodland_density;
    return clumped * (is_open ? 1 : ramp(snow_line() - 55, snow_line() - 110, sample.height));
  }

  Role plant(const Site& site) const {
    // From the last bits of the speck, so that it has nothing to do with the borders.
    const float chance = 1024 * speck - static_cast<float>(floor_of(1024 * speck));
    const bool is_fresh = shore.metres_away < 6 || site.biome == Biome::swamp;
    if (is_fresh && site.height == site.water_top && heat() > cold_shore_heat &&
        chance < 0.6F * ease(-0.1F, 0.4F, patch)) {
      return Role::reeds;
    }
    return undergrowth(site.biome, site.top, 0.7F * sample.rubble + 0.5F * patch, sample.hummock,
                       chance);
  }

  // All but what lives on it.
  Site ground() const {
    const Biome own = biome(0);
    Site site{.height = floor_of(sample.height),
              .water_top = shore.water_top,
              .bed_lift = floor_of(9 * sample.variety + 14 * sample.warmth),
              .banded = sample.badlands > 0.1F || own == Biome::desert,
              .hollow_bottom = sample.hollow_bottom,
              .hollow_top = sample.hollow_top,
              .biome = own};
    site.bed_lift += site.banded ? 0 : floor_of(11 * grove + 4 * sample.hummock);
    site.frozen =
        site.wet() && heat() + 0.12F * patch < ice_heat && std::abs(grove + 0.1F * patch) > 0.05F;

    const Cover& cover = cover_of(site.biome);
    const bool bare = is_bare(site.biome);
    // Small patches would be specks from afar, where a wide cell shows its middle alone.
    const float patchiness = 0.45F * patch - 0.8F * grove + 0.04F * speck;
    site.top = patchiness > cover.patch_from && cover.patch_from < 1 ? cover.patch : cover.top;
    site.under = cover.under;
    site.soil_depth = bare ? 0
                           : std::max(floor_of(4.2F + 2.4F * grove + patch - 2.4F * slope), 1) +
                                 (site.biome == Biome::glacier ? glacier_depth : 0);

    const int roof = floor_of(cave_roof_cells * ramp(0.52F, 0.42F, mouth));
    const bool by_water = over_water() < 5 || sample.cliffs > 0 || shore.metres_away < 12;
    site.cave_ceiling = by_water
                            ? std::min(site.height, site.water_top) - cave_roof_under_water_cells
                            : site.height - roof;
    return site;
  }

  // A cave's mouth may take the ground away.
  static bool is_firm(const Site& site) {
    return site.cave_ceiling < site.height - 1 && site.hollow_top < site.hollow_bottom;
  }

  Biome flora() const { return biome(0.045F * speck); }

  Site to_rough_site() const {
    Site site = ground();
    if (site.soil_depth > 0 && is_firm(site) && !site.frozen &&
        (!site.wet() || site.biome == Biome::swamp)) {
      site.flora = flora();
      site.woods = woods(site.flora);
    }
    return site;
  }

  Site to_site() const {
    Site site = ground();
    site.flora = flora();
    const bool bare = site.soil_depth == 0;
    const bool has_footing = is_firm(site);
    site.plant = !bare && has_footing && !site.wet() ? plant(site) : Role::none;
    site.woods = !bare && has_footing && !site.frozen ? woods(site.flora) : 0;
    return site;
  }
};

std::uint64_t speck_seed(const Fields& fields) {
  return hash(fields.seed, 23);
}

float speck_at(std::uint64_t seed, const MapPoints& points, std::size_t i) {
  return 2 * unit_float(hash(seed + points.x[i], points.z[i])) - 1;
}

// Elsewhere the ground is too gentle for its slope to matter, and counts as level.
bool is_rugged(const TerrainSample& sample, const Shore& shore) {
  return sample.mountains > 0.1F || sample.badlands > 0 || sample.crags > 0 ||
         (sample.cliffs > 0 && std::abs(sample.inland - 0.002F) < 0.006F) || shore.steepness > 0.6F;
}

// One that is narrower than a grid's cells would slip between its points, and show as ponds.
void widen_rivers(int stride, std::span<const Shore> shores, std::span<TerrainSample> samples) {
  constexpr int widest_cell_metres = 64;
  constexpr float least_half_width_metres = 5;
  constexpr float river_bed_y = sea_top - 3;
  const float wider = static_cast<float>(stride) / 2 - least_half_width_metres;
  for (std::size_t i = 0; wider > 0 && stride <= widest_cell_metres && i < samples.size(); ++i) {
    if (shores[i].water == Water::river && shores[i].metres_away < wider) {
      samples[i].height = std::min(samples[i].height, river_bed_y);
    }
  }
}

}  // namespace

std::vector<float> Terrain::slopes(const MapPoints& points, std::span<const TerrainSample> samples,
                                   std::span<const Shore> shores) const {
  // In a grid, most of the points that are needed are there already. The others follow them.
  MapPoints probes{.has_waters = points.has_waters};
  const auto side = static_cast<std::size_t>(points.step == 1 ? points.side : 0);
  const auto probe = [&](std::size_t i, int east, int south) {
    if (side > 0 && i % side + east < side && i / side + south < side) {
      return i + east + south * side;
    }
    probes.add(points.x[i] + east, points.z[i] + south);
    return points.size() + probes.size() - 1;
  };
  std::vector<std::array<std::size_t, 3>> rugged;  // a point, and those to its east and south
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (is_rugged(samples[i], shores[i])) {
      rugged.push_back({i, probe(i, slope_run, 0), probe(i, 0, slope_run)});
    }
  }
  std::vector<float> slope(points.size());
  if (rugged.empty()) {
    return slope;
  }
  std::vector<TerrainSample> beside = survey_relief(fields_, probes);
  waters_.shape(probes, beside);
  for (const auto& [here, to_east, to_south] : rugged) {
    const auto rise = [&, from = samples[here].height](std::size_t i) {
      return (i < samples.size() ? samples[i] : beside[i - samples.size()]).height - from;
    };
    const float east = rise(to_east);
    const float south = rise(to_south);
    slope[here] = std::sqrt(east * east + south * south) / slope_run;
  }
  return slope;
}

std::vector<Site> Terrain::sites(const MapPoints& points) const {
  std::vector<TerrainSample> samples = survey_relief(fields_, points);
  const std::vector<Shore> shores = waters_.shape(points, samples);
  const std::vector<float> slope = slopes(points, samples, shores);
  const std::vector<float> patch = fields_(patches, points);
  const std::vector<float> grove = fields_(groves, points);
  const std::vector<float> mouth = fields_(cave_mouths, points);
  const std::uint64_t seed = speck_seed(fields_);
  std::vector<Site> sites(points.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const float speck = speck_at(seed, points, i);
    sites[i] = Surroundings{samples[i], shores[i], slope[i], patch[i], grove[i], mouth[i], speck}
                   .to_site();
  }
  return sites;
}

RoughSites Terrain::rough_sites(int first_x, int first_z, int count, int stride) const {
  const MapPoints points = MapPoints::rough_grid(first_x, first_z, count, stride);
  const Fields fields{fields_.seed, fields_.simd, stride};
  std::vector<TerrainSample> samples = survey_relief(fields, points);
  const std::vector<Shore> shores = waters_.shape(points, samples);
  widen_rivers(stride, shores, samples);
  const std::vector<float> patch = fields(patches, points);
  const std::vector<float> grove = fields(groves, points);
  const std::vector<float> mouth = fields(cave_mouths, points);
  // Over a longer run, the steepest parts of a slope average away.
  const auto run = static_cast<float>(2 * stride);
  const float steepening = 1 + 0.13F * std::log2(run / slope_run);
  const std::uint64_t seed = speck_seed(fields_);
  RoughSites land;
  land.sites.reserve(points.size());
  land.heights.reserve(points.size());
  for_each_cell({{0, 0, 0}, {count - 1, 0, count - 1}}, [&](BlockPos p) {
    const int i = p.x + p.z * count;
    land.heights.push_back(samples[i].height);
    if (std::min(p.x, p.z) == 0 || std::max(p.x, p.z) == count - 1) {
      land.sites.push_back(
          {.height = floor_of(samples[i].height), .water_top = shores[i].water_top});
      return;
    }
    const float east = samples[i + 1].height - samples[i - 1].height;
    const float south = samples[i + count].height - samples[i - count].height;
    const float slope = is_rugged(samples[i], shores[i])
                            ? std::sqrt(east * east + south * south) * (steepening / run)
                            : 0;
    land.sites.push_back(Surroundings{samples[i], shores[i], slope, patch[i], grove[i], mouth[i],
                                      speck_at(seed, points, i)}
                             .to_rough_site());
  });
  return land;
}

}  // namespace terrapin::gen
