#include "rules/creatures/toy_kinds.hpp"
#include "rules/items/throwing.hpp"

namespace terrapin::game::items::marbles {
namespace {

constexpr float scattering_speed = 6;
constexpr int marbles_a_handful = 12;
constexpr double handful_radius_metres = 0.16;
constexpr float held_radius_metres = 0.022F;

void use(Interaction& interaction) {
  const auto [from, velocity] = throw_ahead(interaction, scattering_speed);
  Dice dice = interaction.choose();
  for (int i = 0; i < marbles_a_handful; ++i) {
    const glm::vec3 way = scatter(dice);
    interaction.launch(ToyKind::marble, from + glm::dvec3(way) * handful_radius_metres,
                       velocity + way);
  }
}

// Three, in a ring on the palm.
std::vector<ItemPart> make_parts() {
  std::vector<ItemPart> parts;
  for (std::uint32_t look = 1; look <= 3; ++look) {
    const glm::mat4 place = joint({0, held_radius_metres, 0}, 0, 2.1F * static_cast<float>(look)) *
                            joint({0.026F, 0, 0}, 0.5F, 0, 0.6F);
    parts.push_back(
        {.mesh = mesh_ball(16, [&](const glm::vec3& point) { return paint_marble(point, look); }),
         .placing = glm::scale(place, glm::vec3(held_radius_metres)),
         .gloss = 0.4F});
  }
  return parts;
}

}  // namespace

ItemKind kind() {
  return {.name = "marbles", .use = use, .make_parts = make_parts, .replaces_block = true};
}

}  // namespace terrapin::game::items::marbles
