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

// The abyss, the slope, the shelf, the shore and the rise inland.
float base_height(float inland) {
  return -88 + 50 * ease(-0.75F, -0.2F, inland) + 27 * ramp(-0.24F, -0.08F, inland) +
         8 * ramp(-0.08F, -0.015F, inland) + 4 * ramp(-0.015F, 0.02F, inland) +
         38 * ramp(0.02F, 0.9F, inland);
}

float massif(float crest, float summit) {
  return 8 + crest * (130 + 310 * crest) * (1 + 0.42F * summit);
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

void raise_mountains(const Fields& fields, const MapPoints& points, std::span<Lie> lies) {
  const Subset range(points, [&](std::size_t i) { return lies[i].mountains; });
  const std::size_t count = range.points.size();
  MapPoints probes = range.points;
  probes.reserve(5 * count);
  for (const Face side : {Face::east, Face::west, Face::south, Face::north}) {
    probes.add_shifted(range.points, normal_of(side).x * slope_reach,
                       normal_of(side).z * slope_reach);
  }
  std::vector<float> smooth = fields(crests, probes);
  const std::vector<float> summit = fields(summits, probes);
  std::ranges::transform(smooth, summit, smooth.begin(), massif);
  Slopes slopes{std::vector<float>(count), std::vector<float>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    slopes.x[i] = (smooth[count + i] - smooth[2 * count + i]) / (2 * slope_reach);
    slopes.z[i] = (smooth[3 * count + i] - smooth[4 * count + i]) / (2 * slope_reach);
  }
  const std::vector<float> gullies = carve_gullies(fields, range.points, slopes);

  for (std::size_t i = 0; i < count; ++i) {
    Lie& lie = lies[range.sources[i]];
    lie.height += lie.mountains * (smooth[i] + 1.25F * gullies[i] * ramp(0, 110, smooth[i]) +
                                   2.5F * lie.hummock) +
                  lie.rubble * ramp(0.05F, 0.4F, lie.mountains);
    const float excess = std::max(lie.height - 560, 0.0F);  // squeezed under the world's ceiling
    lie.height -= excess - excess / (1 + excess / 170);
  }
}

void shape_dry_lands(const Fields& fields, const MapPoints& points, std::span<Lie> lies) {
  const auto dryness = [&](std::size_t i) {
    const Lie& lie = lies[i];
    return ease(0.24F, 0.32F, lie.warmth) * ease(-0.14F, -0.22F, lie.moisture) *
           ease(0.02F, 0.1F, lie.inland) * ramp(0.5F, 0.15F, lie.mountains);
  };
  const Subset dry(points, dryness);
  const std::vector<float> mesa = fields(mesas, dry.points);
  const std::vector<float> dune = fields(dunes, dry.points);
  for (std::size_t i = 0; i < dry.points.size(); ++i) {
    const float weight = dryness(dry.sources[i]);
    Lie& lie = lies[dry.sources[i]];
    lie.badlands = weight * ease(0, 0.12F, lie.variety);
    lie.height += lie.badlands * (68 * ease(-0.02F, 0.62F, mesa[i]) + 3 * lie.hummock) +
                  (weight - lie.badlands) * 9 * dune[i];
  }
}

// The noise at one point.
struct Draws {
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

// What it adds to the draws. It has no branches, so that a loop over it is vectorised.
Lie lie_of(const Draws& at) {
  const float inland = std::max(at.continent + 0.13F,
                                0.62F * (at.island - 0.66F) - 1.2F * ramp(0.5F, -0.2F, at.island)) +
                       0.004F * at.hummock;
  Lie lie{.inland = inland};
  lie.mountains = ease(0.56F, 0.06F, std::abs(at.belt)) * ease(-0.38F, 0.2F, at.restless) *
                  ease(-0.06F, 0.34F, inland + 0.007F * at.hummock + 0.001F * at.rough);
  lie.ledges = ease(0.12F, 0.4F, lie.mountains) * ease(0.1F, 0.35F, at.scarp);

  const float hilly = ease(-0.45F, 0.15F, at.restless);
  const float ashore = ease(-0.01F, 0.16F, inland);
  const float offshore = ease(-0.02F, -0.25F, inland);
  const float rise = ease(-0.7F, 0.9F, at.upland);
  lie.height = base_height(inland) + ashore * rise * (10 + 62 * hilly) + offshore * 9 * at.upland +
               at.hummock * (1.1F + ashore * (1 + 2.5F * hilly) + 2 * ramp(-0.01F, -0.06F, inland));

  lie.height += at.rough * (0.3F + 0.45F * ashore);

  // Knolls, of which some break off in crags.
  const float craggy = ashore * ease(0.15F, -0.15F, at.scarp) * (0.5F + 0.5F * hilly) *
                       ramp(0.7F, 0.4F, lie.mountains);
  const float brow = at.knoll + 0.13F * at.hummock + 0.018F * at.rough;
  lie.height += ashore * (4 + 13 * hilly) * ease(-0.6F, 0.9F, at.knoll) +
                craggy * 13 * ease(0.3F, 0.345F, brow) * ramp(-0.7F, 0.2F, at.hummock);
  lie.crags = craggy * ramp(0.06F, 0.03F, std::abs(brow - 0.32F));

  const float cliff = ease(0.02F, 0.4F, at.scarp + 0.4F * at.restless);
  lie.cliffs = cliff * ramp(0.05F, 0.02F, std::abs(inland));
  // In two steps that wander apart, with buttresses and a ledge between.
  const float face = 0.55F * ease(0, 0.0016F, inland + 0.0014F * at.rough) +
                     0.45F * ease(0.002F, 0.0034F, inland - 0.0012F * at.rough - 0.002F * at.knoll);
  lie.height += cliff * ((27 + 14 * at.upland) * face * ramp(0.45F, 0.05F, inland) -
                         4 * ramp(0.03F, 0, std::abs(inland)));

  lie.swamp = ease(0.3F, 0.46F, at.moisture) * ease(-0.2F, -0.08F, at.warmth) *
              ease(0.3F, 0.15F, at.variety) * ease(0.01F, 0.06F, inland) *
              ease(0.6F, 0.4F, inland) * ramp(0.2F, 0, lie.mountains);
  lie.height = blend(lie.height, -0.6F + 2.6F * at.hummock + 0.6F * at.rough, lie.swamp);
  return lie;
}

}  // namespace

std::vector<Lie> survey_relief(const Fields& fields, const MapPoints& points) {
  constexpr std::array noises{continents, islands, belts,  unrest,       uplands,        hummocks,
                              knolls,     rubble,  scarps, warmth_noise, moisture_noise, varieties};
  constexpr std::size_t batch = 400;
  std::vector<Lie> lies;
  lies.reserve(points.size());
  while (lies.size() < points.size()) {
    const std::size_t count = std::min(batch, points.size() - lies.size());
    const NoisePoints some{.x = std::span(points.x).subspan(lies.size(), count),
                           .z = std::span(points.z).subspan(lies.size(), count)};
    std::array<std::array<float, batch>, noises.size()> in;
    for (std::size_t k = 0; k < noises.size(); ++k) {
      fields.sample(noises[k], some, std::span(in[k]).first(count));
    }
    const auto draws = [&](std::size_t i) {
      return Draws{in[0][i], in[1][i], in[2][i], in[3][i], in[4][i],  in[5][i],
                   in[6][i], in[7][i], in[8][i], in[9][i], in[10][i], in[11][i]};
    };
    widened(fields.simd, [&] {
      std::array<std::array<float, batch>, 7> out;
      for (std::size_t i = 0; i < count; ++i) {
        const Lie lie = lie_of(draws(i));
        out[0][i] = lie.height;
        out[1][i] = lie.inland;
        out[2][i] = lie.mountains;
        out[3][i] = lie.swamp;
        out[4][i] = lie.cliffs;
        out[5][i] = lie.crags;
        out[6][i] = lie.ledges;
      }
      for (std::size_t i = 0; i < count; ++i) {
        const Draws at = draws(i);
        lies.push_back({out[0][i], out[1][i], at.warmth, at.moisture, at.variety, at.knoll,
                        at.hummock, at.rough, out[2][i], 0, out[3][i], out[4][i], out[5][i],
                        out[6][i]});
      }
    });
  }
  raise_mountains(fields, points, lies);
  shape_dry_lands(fields, points, lies);
  return lies;
}

void cut_terraces(Lie& lie) {
  if (lie.badlands > 0 && lie.height > 0) {
    constexpr float step = 19;
    const auto tier = static_cast<float>(floor_of(lie.height / step));
    const float part = lie.height / step - tier;
    const float stepped =
        0.16F * part + 0.3F * ramp(0.3F, 0.7F, part) + 0.54F * ramp(0.68F, 0.78F, part);
    lie.height = blend(lie.height, step * (tier + stepped), lie.badlands);
  }
  constexpr float step = 30;
  const float gap = 15 * lie.ledges * ramp(step, 2 * step, lie.height) *
                    ramp(270, 200, lie.height) * ease(-0.45F, 0.1F, lie.hummock);
  if (gap > 0) {
    const float part = lie.height / step - static_cast<float>(floor_of(lie.height / step));
    const float brink = lie.height + step * (0.5F - part);
    lie.height += gap * ((part > 0.5F ? 1.0F : 0.0F) - part);
    const float inward = (part - 0.5F) / 0.11F;
    if (inward > 0 && inward < 1) {
      lie.hollow_bottom = floor_of(brink - gap * (0.5F - 0.25F * inward)) + 1;
      lie.hollow_top = floor_of(brink + gap * (0.5F - 0.6F * inward * inward)) - 3;
    }
  }
}

}  // namespace terrapin::gen
