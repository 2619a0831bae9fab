#include "terrapin/content/content.hpp"

#include <glm/common.hpp>

namespace terrapin {
namespace {

// Cold, temperate and hot, each dry, middling and wet. The textures are painted for the middle.
constexpr std::array<std::array<Tints, 3>, 3> by_climate{{
    {{{{{1.2F, 0.9F, 1.55F}, {0.95F, 0.85F, 1.3F}, {0.9F, 0.72F, 0.85F}}},
      {{{0.86F, 0.86F, 1.5F}, {0.8F, 0.85F, 1.35F}, {0.8F, 0.7F, 0.85F}}},
      {{{0.66F, 0.8F, 1.4F}, {0.68F, 0.8F, 1.3F}, {0.8F, 0.7F, 0.75F}}}}},
    {{{{{1.6F, 1.1F, 1.05F}, {1.3F, 1.02F, 0.95F}, {1, 1, 1.05F}}},
      {{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
      {{{0.85F, 0.82F, 0.8F}, {0.78F, 0.86F, 0.85F}, {1.5F, 0.85F, 0.62F}}}}},
    {{{{{2.6F, 1.04F, 2.1F}, {1.8F, 0.98F, 1.1F}, {0.9F, 1.45F, 1.2F}}},
      {{{2.1F, 1.02F, 1.6F}, {1.55F, 1.02F, 0.9F}, {0.8F, 1.45F, 1.15F}}},
      {{{0.8F, 0.98F, 0.7F}, {0.8F, 1.02F, 0.75F}, {1, 1.3F, 0.8F}}}}},
}};

// From -1 through 0 to 1.
glm::vec3 blend(const glm::vec3& low, const glm::vec3& middle, const glm::vec3& high, float at) {
  return glm::mix(middle, at < 0 ? low : high, glm::smoothstep(0.0F, 1.0F, std::abs(at)));
}

Tints tints_of(Climate climate) {
  Tints tints{};
  for (std::size_t kind = 0; kind < tints.size(); ++kind) {
    const auto row = [&](int warmth) {
      return blend(by_climate[warmth][0][kind], by_climate[warmth][1][kind],
                   by_climate[warmth][2][kind], climate.moisture / (warmth == 2 ? 0.26F : 0.55F));
    };
    tints[kind] = blend(row(0), row(1), row(2),
                        climate.warmth < 0 ? climate.warmth / 0.55F
                                           : std::max(climate.warmth - 0.08F, 0.0F) / 0.32F);
  }
  return tints;
}

}  // namespace

TintSource climate_tints(std::shared_ptr<const Generator> generator) {
  return [generator = std::move(generator)](const FarGrid& grid, std::span<Tints> tints) {
    std::array<Climate, 256> storage{};
    const std::span<Climate> climates = std::span(storage).first(tints.size());
    generator->sample_climate(grid, climates);
    for (std::size_t i = 0; i < climates.size(); ++i) {
      const bool is_as_before = i > 0 && climates[i].warmth == climates[i - 1].warmth &&
                                climates[i].moisture == climates[i - 1].moisture;
      tints[i] = is_as_before ? tints[i - 1] : tints_of(climates[i]);
    }
  };
}

}  // namespace terrapin
