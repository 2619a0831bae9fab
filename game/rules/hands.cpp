#include "rules/hands.hpp"

#include "rules/blocks/special_block.hpp"
#include "rules/creatures/toy_kinds.hpp"
#include "rules/items/item.hpp"
#include "rules/moving.hpp"

namespace terrapin::game {

void use_hand(Interaction& interaction, bool& opens) {
  const PlayerState& player = interaction.player();
  const RayResult target = interaction.aim().block;
  const bool clicks_block = target.hit() && !player.sneaking;
  const std::vector<Placing> opening =
      clicks_block ? plan_opening(interaction.world(), target.cell) : std::vector<Placing>();
  const SpecialBlock::Handler on_click =
      clicks_block ? interaction.content().special(target.block).on_click : nullptr;
  opens = !opening.empty();
  if (opens) {
    interaction.set_blocks(opening);
  } else if (on_click != nullptr) {
    on_click(interaction, target.cell);
  } else if (!player.focus) {
    kind_of(player.in_hand()).use(interaction);
  }
}

void pick(PlayerState& player, const GameContent& content, const Aim& aim) {
  if (aim.block.hit()) {
    select_item(player, content.item_of(content.blocks->default_of(aim.block.block)));
  } else if (const std::optional<ToyKind> toy = find_toy_kind(aim.entity ? aim.entity->kind : "")) {
    select_item(player, must(content.find_item(traits_of(*toy).item)));
  }
}

void mark_corner(PlayerState& player, std::optional<BlockPos> corner) {
  if (!corner) {
    player.selection.reset();
    return;
  }
  player.is_selecting = !player.is_selecting || !player.selection;
  player.selection = Box::between(*corner, player.is_selecting ? *corner : player.selection->min);
}

SoundEvent sound_of(const GameContent& content, SoundEvent::Kind kind, const Placing& block) {
  const bool is_liquid = content.blocks->traits(block.block).surface == Surface::liquid;
  return {is_liquid ? SoundEvent::Kind::splash : kind, content.sounds[block.block],
          corner_of(block.cell) + 0.5, is_liquid ? 0.5F : 1,
          kind == SoundEvent::Kind::dig && !is_liquid ? block.block : air};
}

std::optional<actions::Press::Button> ButtonRepeat::advance(const Input& input) {
  using Button = actions::Press::Button;
  const bool is_held = input.dig || (input.place && !just_opened);
  return is_held && --ticks_left_ <= 0 ? std::optional(input.dig ? Button::dig : Button::place)
                                       : std::nullopt;
}

}  // namespace terrapin::game
