#include "content/saves/sampling.hpp"

#include <glm/trigonometric.hpp>

#include "content/saves/far/chunk_survey.hpp"

namespace terrapin::saves {
namespace {

constexpr std::size_t most_samples = 48;
// Odd, so that it reaches each chunk of a region once, and far from the one before.
constexpr int sampling_step = 397;
// Deeper than this, far land draws a sea bed in steps.
constexpr int sea_depth_metres = 12;
constexpr int most_sea_shift_metres = 4;
constexpr std::int16_t sea_sand_metres = 3;
constexpr int nether_roof_y = 127;

struct Sample {
  BlockPos top;  // of all that is there; below the floor in a void
  FarSite site;
  bool is_bare = false;  // nothing stands on its ground, and no liquid
};

std::vector<Sample> take_samples(const ChunkSource& source, const FarBlocks& far) {
  const auto below_all = static_cast<std::int16_t>(source.heights.low - 1);
  const Surroundings nothing{.open = {.height = below_all, .liquid_top = below_all},
                             .open_above_y = most_y + 1};
  std::vector<RegionPlace> regions;
  regions.reserve(source.regions.size());
  for (const auto& [region, stamp] : source.regions) {
    regions.push_back(region);
  }
  std::ranges::stable_sort(regions, {}, [](RegionPlace region) {
    return std::max(std::abs(2 * region.x + 1), std::abs(2 * region.z + 1));
  });
  ChunkSurveyor surveyor(source, far, nothing);
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < regions.size() * region_chunks && samples.size() < most_samples;
       ++i) {
    const ChunkPlace place = ChunkPlace::in(regions[i / region_chunks],
                                            static_cast<int>(i * sampling_step % region_chunks));
    const int damage_before = surveyor.damage_count();
    if (Columns columns; surveyor.survey(place, 1, columns).is_explored &&
                         surveyor.damage_count() == damage_before) {
      const Column middle = columns.at(z_order(side / 4, side / 4));
      const FarSite site = site_of(far, middle, source.heights.low);
      const int top = middle.empty() ? below_all : middle.front().top;
      samples.push_back({place.origin() + BlockPos{side / 2, top, side / 2}, site,
                         far.is_ground(far.ids()[site.top]) && top == site.height});
    }
  }
  return samples;
}

// The sample whose value the most have, and how many those are.
template <class Value>
std::pair<const Sample*, std::size_t> find_commonest(std::span<const Sample> samples, Value value) {
  std::pair<const Sample*, std::size_t> best{nullptr, 0};
  for (const Sample& sample : samples) {
    const auto count = static_cast<std::size_t>(std::ranges::count(samples, value(sample), value));
    best = value(sample) && count > best.second ? std::pair(&sample, count) : best;
  }
  return best;
}

Surroundings choose_overworlds(const ChunkSource& source, const BlockTable& blocks,
                               std::span<const Sample> samples, const Surroundings& void_land) {
  const auto named = [&](std::string_view name) { return blocks.find(name).value_or(air); };
  const auto voids = static_cast<std::size_t>(
      std::ranges::count(samples, air, [](const Sample& sample) { return sample.site.top; }));
  if (2 * voids > samples.size()) {
    return void_land;
  }
  // Luanti's deep land ends level too, at the top of a map block.
  const auto [level, level_count] = find_commonest(samples, [](const Sample& sample) {
    return sample.is_bare && (sample.site.height + 1) % side != 0
               ? std::optional(sample.site.height)
               : std::nullopt;
  });
  if (3 * level_count > 2 * samples.size()) {
    FarSite plain = level->site;
    plain.soil = plain.top == named("grass") ? named("dirt") : plain.top;
    plain.liquid_top = plain.height;
    return {.open = plain, .open_above_y = plain.height + 1};
  }
  const Sample* wet =
      find_commonest(samples, [&](const Sample& sample) {
        return sample.site.liquid == named("water") &&
                       std::abs(sample.site.liquid_top - source.sea_y) <= most_sea_shift_metres
                   ? std::optional(sample.site.liquid_top)
                   : std::nullopt;
      }).first;
  const auto sea_y =
      static_cast<std::int16_t>(wet != nullptr ? wet->site.liquid_top : source.sea_y);
  return {.open = {.height = static_cast<std::int16_t>(sea_y - sea_depth_metres),
                   .soil_depth = sea_sand_metres,
                   .top = named("sand"),
                   .soil = named("sand"),
                   .rock = named("stone"),
                   .liquid = named("water"),
                   .liquid_top = sea_y},
          .has_shores = true,
          .sand = named("sand"),
          .soil = named("dirt"),
          .open_above_y = sea_y + 1};
}

std::optional<SaveStart> choose_landing(std::span<const Sample> samples, const ChunkSource& source,
                                        std::string_view dimension) {
  if (samples.empty()) {
    return std::nullopt;
  }
  const Sample& best = *std::ranges::max_element(
      samples, {}, [](const Sample& sample) { return std::pair(sample.is_bare, sample.top.y); });
  glm::dvec3 ahead(0);
  for (const Sample& sample : samples) {
    ahead += corner_of(sample.top - best.top);
  }
  // Not on the Nether's roof. Whoever arrives there looks for room nearby.
  const int y = dimension == ForeignSave::nether || best.top.y < source.heights.low ? source.sea_y
                                                                                    : best.top.y;
  const BlockPos feet{best.top.x, std::clamp(y, source.heights.low, source.heights.high - 2) + 1,
                      best.top.z + source.shift_z};
  return SaveStart{std::string(dimension), corner_of(feet) + glm::dvec3(0.5, 0, 0.5),
                   glm::degrees(std::atan2(ahead.x, -ahead.z))};
}

}  // namespace

Sampling Sampling::of(const ChunkSource& source, const Content& content, const FarBlocks& far,
                      std::string_view dimension) {
  const std::vector<Sample> samples = take_samples(source, far);
  const auto below_all = static_cast<std::int16_t>(source.heights.low - 1);
  Sampling sampling{{.open = {.height = below_all, .soil_depth = 0, .liquid_top = below_all},
                     .open_above_y = below_all},
                    choose_landing(samples, source, dimension)};
  if (dimension == ForeignSave::nether) {
    FarSite& rock = sampling.surroundings.open;
    rock.height = nether_roof_y;
    rock.top = rock.soil = rock.rock = content.blocks->find("ember_rock").value_or(air);
    sampling.surroundings.open_above_y = source.sea_y + 1;
  } else if (dimension != ForeignSave::end) {
    sampling.surroundings =
        choose_overworlds(source, *content.blocks, samples, sampling.surroundings);
  }
  return sampling;
}

}  // namespace terrapin::saves
