#include "rules/creatures/toy_kinds.hpp"
#include "rules/items/throwing.hpp"

namespace terrapin::game::items::ball {
namespace {

constexpr float throwing_speed = 16;
constexpr float held_radius_metres = 0.085F;

void use(Interaction& interaction) {
  const auto [from, velocity] = throw_ahead(interaction, throwing_speed);
  interaction.launch(ToyKind::ball, from, velocity);
}

std::vector<ItemPart> make_parts() {
  const glm::mat4 tilted = joint({0, held_radius_metres, 0}, 0.5F, 0, 0.6F);
  return {{.mesh = mesh_ball(16, [](const glm::vec3& point) { return paint_ball(point, 0); }),
           .placing = glm::scale(tilted, glm::vec3(held_radius_metres)),
           .gloss = 0.4F}};
}

}  // namespace

ItemKind kind() {
  return {.name = "ball", .use = use, .make_parts = make_parts, .replaces_block = true};
}

}  // namespace terrapin::game::items::ball
