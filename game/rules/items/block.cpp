// Any block, held to build with. The client makes its look from its shape and textures.
#include "rules/blocks/special_block.hpp"
#include "rules/building/mirror_plane.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game::items::block {
namespace {

// What hangs on a wall or stands on the floor is thin enough to share a cell with.
bool is_in_the_way(const Interaction& interaction, const Placing& placing) {
  const BlockTraits& traits = interaction.world().blocks().traits(placing.block);
  return traits.surface != Surface::liquid && (!traits.shape || traits.shape->anchors == 0) &&
         interaction.is_occupied(placing.cell);
}

void build(Interaction& interaction, const RayResult& target) {
  const PlayerState& player = interaction.player();
  const BlockId held = player.in_hand().block;
  const std::vector<Placing> plan =
      plan_placing(interaction.world(), held, player.eye(), direction_of(player), target);
  const bool is_placed =
      std::ranges::none_of(
          plan, [&](const Placing& placing) { return is_in_the_way(interaction, placing); }) &&
      interaction.set_blocks(add_mirror_image(interaction, plan));
  if (const auto on_place = interaction.content().special(held).on_place;
      is_placed && on_place != nullptr) {
    on_place(interaction, plan.front().cell);
  }
}

void use(Interaction& interaction) {
  const auto [target, entity] = interaction.aim();
  if (entity) {
    interaction.pick_up(entity->id);
  } else if (target.hit()) {
    build(interaction, target);
  }
}

}  // namespace

ItemKind kind() {
  return {.name = "block", .use = use};
}

}  // namespace terrapin::game::items::block
