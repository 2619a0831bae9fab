#include "gen/relief.hpp"

#include <array>
#include <cmath>

#include "base/widened.hpp"
#include "gen/gullies.hpp"
#include "terrapin/voxel/coords.hpp"

namespace terrapin::gen {
namespace {

constexpr Noise continents{.seed = 3, .wavelength_cells = 9400, .octaves = 9, .gain = 0.54F};
constexpr Noise islands{.seed = 4, .wavelength_cells = 1300, .octaves = 5, .gain = 0.45F};
constexpr Noise belts{.seed = 5, .wavelength_cells = 8200, .octaves = 2, .gain = 0.35F};
constexpr Noise unrest{.seed = 6, .wavelength_cells = 5000, .octaves = 2};
constexpr Noise crests{
    .seed = 7, .wavelength_cells = 1750, .octaves = 2, .gain = 0.42F, .ridged = true};
constexpr Noise summits{.seed = 8, .wavelength_cells = 830, .octaves = 1};
constexpr Noise rubble{.seed = 34, .wavelength_cells = 19, .octaves = 2, .gain = 0.4F};
constexpr Noise uplands{.seed = 9, .wavelength_cells = 760, .octaves = 3, .gain = 0.45F};
constexpr Noise hummocks{.seed = 10, .wavelength_cells = 105, .octaves = 4, .gain = 0.45F};
constexpr Noise knolls{.seed = 33, .wavelength_cells = 270, .octaves = 2, .gain = 0.4F};
constexpr Noise varieties{.seed = 11, .wavelength_cells = 2100, .octaves = 2};
constexpr Noise scarps{.seed = 12, .wavelength_cells = 1000, .octaves = 1};
constexpr Noise mesas{.seed = 13, .wavelength_cells = 390, .octaves = 4, .gain = 0.42F};
constexpr Noise dunes{.seed = 14, .wavelength_cells = 120, .octaves = 1, .ridged = true};

// A mountain's smooth slope is measured this far each way, which rounds it off over the crests.
constexpr int slope_reach = 40;

// Heights are in metres. Bands lie along a noise, which is about +-1, or along `inland`.

float continent_height(float inland) {
  constexpr float abyss_metres = -88;
  const float deep_slope = 50 * ease(-0.75F, -0.2F, inland);
  const float shelf_edge = 27 * ramp(-0.24F, -0.08F, inland);
  const float shelf = 8 * ramp(-0.08F, -0.015F, inland);
  const float shore = 4 * ramp(-0.015F, 0.02F, inland);
  const float interior = 38 * ramp(0.02F, 0.9F, inland);
  return abyss_metres + deep_slope + shelf_edge + shelf + shore + interior;
}

// It steepens towards the crest.
float smooth_mountain_height(float crest, float summit) {
  constexpr float foot_metres = 8;
  constexpr float flank_metres = 130;
  constexpr float peak_metres = 310;
  constexpr float summit_variation = 0.42F;
  return foot_metres +
         crest * (flank_metres + peak_metres * crest) * (1 + summit_variation * summit);
}

float squeeze_under_ceiling(float height) {
  constexpr float squeezed_above_metres = 560;
  constexpr float headroom_metres = 170;
  const float excess = std::max(height - squeezed_above_metres, 0.0F);
  return height - (excess - excess / (1 + excess / headroom_metres));
}

// The points at which `weight` is above 0, and where each came from.
struct Subset {
  template <class Weight>
  Subset(const MapPoints& all, Weight weight) {
    points.reserve(all.size());
    sources.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (weight(i) > 0) {
        points.add(all.x[i], all.z[i]);
        sources.push_back(i);
      }
    }
  }

  MapPoints points;
  std::vector<std::size_t> sources;
};

void raise_mountains(const Fields& fields, const MapPoints& points,
                     std::span<TerrainSample> samples) {
  const Subset range(points, [&](std::size_t i) { return samples[i].mountains; });
  const std::size_t count = range.points.size();
  if (count == 0) {
    return;
  }
  // Noise is so much quicker on a grid that it pays to take the whole of one for a part.
  const bool takes_all = points.side > 0 && 3 * count > points.size();
  const auto smooth_beside = [&](int east, int south) {
    const MapPoints probes = (takes_all ? points : range.points).shifted(east, south);
    std::vector<float> heights = fields(crests, probes);
    const std::vector<float> summit = fields(summits, probes);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t from = takes_all ? range.sources[i] : i;
      heights[i] = smooth_mountain_height(heights[from], summit[from]);
    }
    heights.resize(count);
    return heights;
  };
  const auto slopes_along = [&](int east, int south) {
    std::vector<float> slopes = smooth_beside(east, south);
    const std::vector<float> behind = smooth_beside(-east, -south);
    for (std::size_t i = 0; i < count; ++i) {
      slopes[i] = (slopes[i] - behind[i]) / (2 * slope_reach);
    }
    return slopes;
  };
  const std::vector<float> smooth = smooth_beside(0, 0);
  Slopes slopes{slopes_along(slope_reach, 0), slopes_along(0, slope_reach)};
  const std::vector<float> gullies = carve_gullies(fields, range.points, slopes);

  for (std::size_t i = 0; i < count; ++i) {
    TerrainSample& sample = samples[range.sources[i]];
    constexpr Band gullied_metres{0, 110};
    constexpr Band rocky{0.05F, 0.4F};
    const float gully = 1.25F * gullies[i] * ramp(gullied_metres, smooth[i]);
    const float mountain = smooth[i] + gully + 2.5F * sample.hummock;
    sample.height += sample.mountains * mountain + sample.rubble * ramp(rocky, sample.mountains);
    sample.height = squeeze_under_ceiling(sample.height);
  }
}

void shape_dry_lands(const Fields& fields, const MapPoints& points,
                     std::span<TerrainSample> samples) {
  const auto dryness = [&](std::size_t i) {
    const TerrainSample& sample = samples[i];
    const float hot = ease(0.24F, 0.32F, sample.warmth);
    const float arid = ease(-0.14F, -0.22F, sample.moisture);
    const float off_the_coast = ease(0.02F, 0.1F, sample.inland);
    const float off_the_ranges = ramp(0.5F, 0.15F, sample.mountains);
    return hot * arid * off_the_coast * off_the_ranges;
  };
  const Subset dry(points, dryness);
  const std::vector<float> mesa = fields(mesas, dry.points);
  const std::vector<float> dune = fields(dunes, dry.points);
  for (std::size_t i = 0; i < dry.points.size(); ++i) {
    const float weight = dryness(dry.sources[i]);
    TerrainSample& sample = samples[dry.sources[i]];
    constexpr float mesa_metres = 68;
    constexpr float dune_metres = 9;
    sample.badlands = weight * ease(0, 0.12F, sample.variety);
    const float desert = weight - sample.badlands;
    const float mesa_height = mesa_metres * ease(-0.02F, 0.62F, mesa[i]) + 3 * sample.hummock;
    sample.height += sample.badlands * mesa_height + desert * dune_metres * dune[i];
  }
}

// The noise at one point.
struct PointNoise {
  float continent;
  float island;
  float belt;
  float restless;
  float upland;
  float hummock;
  float knoll;
  float rough;
  float scarp;
  float warmth;
  float moisture;
  float variety;
};

float inland_of(const PointNoise& at) {
  constexpr float land_bias = 0.13F;  // more of it makes more land, and less sea
  constexpr float island_threshold = 0.66F;
  const float island = 0.62F * (at.island - island_threshold) - 1.2F * ramp(0.5F, -0.2F, at.island);
  const float ragged_coast = 0.004F * at.hummock;
  return std::max(at.continent + land_bias, island) + ragged_coast;
}

// Ranges run along the lines where the belt noise is near 0.
void place_ranges(const PointNoise& at, TerrainSample& sample) {
  const float in_belt = ease(0.56F, 0.06F, std::abs(at.belt));
  const float active = ease(-0.38F, 0.2F, at.restless);
  const float off_the_coast =
      ease(-0.06F, 0.34F, sample.inland + 0.007F * at.hummock + 0.001F * at.rough);
  sample.mountains = in_belt * active * off_the_coast;
  sample.ledges = ease(0.12F, 0.4F, sample.mountains) * ease(0.1F, 0.35F, at.scarp);
}

// `ashore` and `hilly` are weights from 0 to 1.
float rolling_height(const PointNoise& at, float inland, float ashore, float hilly) {
  constexpr float plain_rise_metres = 10;
  constexpr float hill_rise_metres = 62;
  constexpr float sea_bed_swell_metres = 9;
  const float offshore = ease(-0.02F, -0.25F, inland);
  const float upland =
      ashore * ease(-0.7F, 0.9F, at.upland) * (plain_rise_metres + hill_rise_metres * hilly);
  const float sea_bed = offshore * sea_bed_swell_metres * at.upland;
  const float hummock_metres =
      1.1F + ashore * (1 + 2.5F * hilly) + 2 * ramp(-0.01F, -0.06F, inland);
  const float rubble_metres = 0.3F + 0.45F * ashore;
  return continent_height(inland) + upland + sea_bed + at.hummock * hummock_metres +
         at.rough * rubble_metres;
}

// Some of them break off in crags.
void add_knolls(const PointNoise& at, float ashore, float hilly, TerrainSample& sample) {
  constexpr float crag_metres = 13;
  constexpr Band crag_face{0.3F, 0.345F};
  const float craggy = ashore * ease(0.15F, -0.15F, at.scarp) * (0.5F + 0.5F * hilly) *
                       ramp(0.7F, 0.4F, sample.mountains);
  const float brow = at.knoll + 0.13F * at.hummock + 0.018F * at.rough;
  const float knoll = ashore * (4 + 13 * hilly) * ease(-0.6F, 0.9F, at.knoll);
  const float crag = craggy * crag_metres * ease(crag_face, brow) * ramp(-0.7F, 0.2F, at.hummock);
  sample.height += knoll + crag;
  sample.crags = craggy * ramp(0.06F, 0.03F, std::abs(brow - 0.32F));
}

// In two steps that wander apart, with buttresses and a ledge between.
void add_sea_cliffs(const PointNoise& at, TerrainSample& sample) {
  constexpr float mean_cliff_metres = 27;
  constexpr Band fading_inland{0.45F, 0.05F};
  const float inland = sample.inland;
  const float is_cliff_coast = ease(0.02F, 0.4F, at.scarp + 0.4F * at.restless);
  sample.cliffs = is_cliff_coast * ramp(0.05F, 0.02F, std::abs(inland));
  const float lower_step = 0.55F * ease(0, 0.0016F, inland + 0.0014F * at.rough);
  const float upper_step =
      0.45F * ease(0.002F, 0.0034F, inland - 0.0012F * at.rough - 0.002F * at.knoll);
  const float cliff = (mean_cliff_metres + 14 * at.upland) * (lower_step + upper_step) *
                      ramp(fading_inland, inland);
  const float scour_at_foot = 4 * ramp(0.03F, 0, std::abs(inland));
  sample.height += is_cliff_coast * (cliff - scour_at_foot);
}

void sink_swamps(const PointNoise& at, TerrainSample& sample) {
  const float wet = ease(0.3F, 0.46F, at.moisture);
  const float mild = ease(-0.2F, -0.08F, at.warmth);
  const float chosen = ease(0.3F, 0.15F, at.variety);
  const float off_the_coast = ease(0.01F, 0.06F, sample.inland);
  const float lowland = ease(0.6F, 0.4F, sample.inland);
  sample.swamp = wet * mild * chosen * off_the_coast * lowland * ramp(0.2F, 0, sample.mountains);
  const float about_sea_level = -0.6F + 2.6F * at.hummock + 0.6F * at.rough;
  sample.height = blend(sample.height, about_sea_level, sample.swamp);
}

// All but mountains and dry lands. It has no branches, so that a loop over it is vectorised.
TerrainSample shape_lowlands(const PointNoise& at) {
  TerrainSample sample{.inland = inland_of(at)};
  place_ranges(at, sample);
  const float hilly = ease(-0.45F, 0.15F, at.restless);
  const float ashore = ease(-0.01F, 0.16F, sample.inland);
  sample.height = rolling_height(at, sample.inland, ashore, hilly);
  add_knolls(at, ashore, hilly, sample);
  add_sea_cliffs(at, sample);
  sink_swamps(at, sample);
  return sample;
}

// Each tier has a gentle top, a slope of scree and a wall.
void cut_mesa_tiers(TerrainSample& sample) {
  constexpr float tier_metres = 19;
  const auto tier = static_cast<float>(floor_of(sample.height / tier_metres));
  const float part = sample.height / tier_metres - tier;
  const float scree = 0.3F * ramp(0.3F, 0.7F, part);
  const float wall = 0.54F * ramp(0.68F, 0.78F, part);
  const float stepped = 0.16F * part + scree + wall;
  sample.height = blend(sample.height, tier_metres * (tier + stepped), sample.badlands);
}

// The slope breaks halfway through each stretch of height, and is hollowed out under the brink.
void cut_ledges(TerrainSample& sample) {
  constexpr float spacing_metres = 30;
  constexpr float highest_drop_metres = 15;
  constexpr Band above_foothills{spacing_metres, 2 * spacing_metres};
  constexpr Band below_peaks{270, 200};
  const float drop = highest_drop_metres * sample.ledges * ramp(above_foothills, sample.height) *
                     ramp(below_peaks, sample.height) * ease(-0.45F, 0.1F, sample.hummock);
  if (drop > 0) {
    const float part = sample.height / spacing_metres -
                       static_cast<float>(floor_of(sample.height / spacing_metres));
    const float brink = sample.height + spacing_metres * (0.5F - part);
    sample.height += drop * ((part > 0.5F ? 1.0F : 0.0F) - part);
    const float inward = (part - 0.5F) / 0.11F;
    if (inward > 0 && inward < 1) {
      sample.hollow_bottom = floor_of(brink - drop * (0.5F - 0.25F * inward)) + 1;
      sample.hollow_top = floor_of(brink + drop * (0.5F - 0.6F * inward * inward)) - 3;
    }
  }
}

}  // namespace

std::vector<TerrainSample> survey_relief(const Fields& fields, const MapPoints& points) {
  constexpr std::array noises{continents, islands, belts,  unrest,       uplands,        hummocks,
                              knolls,     rubble,  scarps, warmth_noise, moisture_noise, varieties};
  constexpr std::size_t batch = 640;
  const auto row = static_cast<std::size_t>(std::max(points.side, 1));
  std::vector<TerrainSample> samples;
  samples.reserve(points.size());
  while (samples.size() < points.size()) {
    const std::size_t count =
        std::min(row < batch ? batch / row * row : batch, points.size() - samples.size());
    std::array<std::array<float, batch>, noises.size()> in;
    for (std::size_t k = 0; k < noises.size(); ++k) {
      fields.sample(noises[k], points, samples.size(), std::span(in[k]).first(count));
    }
    const auto noise_at = [&](std::size_t i) {
      return PointNoise{in[0][i], in[1][i], in[2][i], in[3][i], in[4][i],  in[5][i],
                        in[6][i], in[7][i], in[8][i], in[9][i], in[10][i], in[11][i]};
    };
    widened(fields.simd, [&] {
      std::array<std::array<float, batch>, 7> out;
      for (std::size_t i = 0; i < count; ++i) {
        const TerrainSample sample = shape_lowlands(noise_at(i));
        out[0][i] = sample.height;
        out[1][i] = sample.inland;
        out[2][i] = sample.mountains;
        out[3][i] = sample.swamp;
        out[4][i] = sample.cliffs;
        out[5][i] = sample.crags;
        out[6][i] = sample.ledges;
      }
      for (std::size_t i = 0; i < count; ++i) {
        const PointNoise at = noise_at(i);
        samples.push_back({out[0][i], out[1][i], at.warmth, at.moisture, at.variety, at.knoll,
                           at.hummock, at.rough, out[2][i], 0, out[3][i], out[4][i], out[5][i],
                           out[6][i]});
      }
    });
  }
  raise_mountains(fields, points, samples);
  shape_dry_lands(fields, points, samples);
  return samples;
}

void cut_terraces(TerrainSample& sample) {
  if (sample.badlands > 0 && sample.height > 0) {
    cut_mesa_tiers(sample);
  }
  cut_ledges(sample);
}

}  // namespace terrapin::gen
