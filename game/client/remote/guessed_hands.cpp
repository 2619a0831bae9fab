#include "client/remote/guessed_hands.hpp"

#include "rules/building/mirror_plane.hpp"
#include "rules/items/item.hpp"
#include "rules/player_animation.hpp"

namespace terrapin::game {

void GuessedHands::press(actions::Press::Button button, ButtonRepeat& repeat) {
  using Button = actions::Press::Button;
  if (button == Button::pick) {
    pick(player_, content_, aim());
  }
  const bool places = button == Button::place && kind_of(player_.in_hand()).use != nullptr;
  if (player_.role == Role::guest || (button != Button::dig && !places)) {
    return;
  }
  swing_arm(player_);
  if (places) {
    use_hand(*this, repeat.just_opened);
  } else if (const RayResult target = aim().block;
             target.hit() && guess(plan_digging(world_, player_, target.cell))) {
    events_.emplace_back(sound_of(content_, SoundEvent::Kind::dig, {target.cell, target.block}));
  }
}

bool GuessedHands::guess(std::span<const Placing> plan) {
  bool has_changed = false;
  for (const Placing& placing : plan) {
    has_changed |= edits_.add(world_, orders_, placing);
  }
  return has_changed;
}

bool GuessedHands::is_occupied(BlockPos cell) const {
  const auto is_in = [&](const auto& each) { return each.body.cells().contains(cell); };
  return is_in(player_) || std::ranges::any_of(around_.others, is_in) ||
         std::ranges::any_of(around_.creatures, is_in);
}

bool GuessedHands::set_blocks(std::span<const Placing> plan) {
  const bool has_changed = guess(plan);
  if (has_changed) {
    events_.emplace_back(sound_of(content_, SoundEvent::Kind::place, plan.front()));
  }
  return has_changed;
}

}  // namespace terrapin::game
