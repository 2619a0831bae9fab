// What a player's buttons and keys do, as far as a client can foresee it. server/hands.hpp has the
// rest.
#pragma once

#include "protocol/events.hpp"
#include "protocol/input.hpp"
#include "rules/interaction.hpp"

namespace terrapin::game {

/// The button that builds: unless the player sneaks, it opens a door or clicks a special block.
/// Otherwise it uses the item in hand. `opens` is set before anything is changed.
void use_hand(Interaction& interaction, bool& opens);
/// Takes in hand the kind of thing that is aimed at.
void pick(PlayerState& player, const GameContent& content, const Aim& aim);
/// The first corner starts a selection, and the second ends it.
void mark_corner(PlayerState& player, std::optional<BlockPos> corner);

SoundEvent sound_of(const GameContent& content, SoundEvent::Kind kind, const Placing& block);

/// A held button repeats what a click began.
class ButtonRepeat {
 public:
  void note_click() { ticks_left_ = first_ticks; }
  /// Each tick. Call `note_repeat` after acting on it.
  std::optional<actions::Press::Button> advance(const Input& input);
  void note_repeat() { ticks_left_ = later_ticks; }

  bool just_opened = false;  ///< A held button does not flap a door.

 private:
  // The first wait is longer, so that one click is one block.
  static constexpr int first_ticks = 36;
  static constexpr int later_ticks = 22;

  int ticks_left_ = 0;
};

}  // namespace terrapin::game
