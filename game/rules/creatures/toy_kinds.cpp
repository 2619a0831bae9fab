#include "rules/creatures/toy_kinds.hpp"

namespace terrapin::game {
namespace {

constexpr std::array<ToyTraits, 5> toy_traits{{
    {"ball", 0.25F, {.density = 120, .bounce = 0.6F, .rolling = 0.09F}, 1024, 0, "ball"},
    {"marble", 0.06F, {.density = 2500, .bounce = 0.35F, .rolling = 0.08F}, 512, 0, "marbles"},
    {"drop", 0.045F, {.density = 1000, .bounce = 0.15F, .ghostly = true}, 600, 1.6},
    {"gobbet", 0.11F, {.density = 2500, .bounce = 0, .ghostly = true}, 128, 8},
    {"fragment",
     0.07F,
     {.density = 1500, .bounce = 0.25F, .rolling = 0.6F, .ghostly = true},
     256,
     1.3},
}};

}  // namespace

const ToyTraits& traits_of(ToyKind kind) {
  return toy_traits[static_cast<int>(kind)];
}

std::optional<ToyKind> find_toy_kind(std::string_view name) {
  const auto index =
      std::ranges::find(toy_traits, name == "marbles" ? "marble" : name, &ToyTraits::name) -
      toy_traits.begin();
  return index <= static_cast<int>(ToyKind::marble) ? std::optional(static_cast<ToyKind>(index))
                                                    : std::nullopt;
}

glm::vec3 scatter(Dice& dice) {
  glm::vec3 parts;
  for (int axis = 0; axis < 3; ++axis) {
    parts[axis] = 2 * dice.unit() - 1;
  }
  return parts;
}

// A pale band round its middle, and a spot at each pole.
Colour paint_ball(const glm::vec3& point, std::uint32_t look) {
  const float from_band = std::min(std::abs(point.y) - 0.24F, 0.93F - std::abs(point.y));
  return mix_colours(0xF6F2E8, toy_paints[look % toy_paints.size()], 0.5F + 24 * from_band);
}

Colour paint_marble(const glm::vec3& point, std::uint32_t look) {
  return mix_colours(toy_paints[look % toy_paints.size()], 0xF0F8FF,
                     2 * std::sin(5 * point.x + 4 * point.y * point.z) - 0.9F);
}

}  // namespace terrapin::game
