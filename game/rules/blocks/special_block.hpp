// A block that does something. Each is one file in this folder, and one line in table.cpp. Its
// shape and textures are in assets/blocks, like any other block's.
#pragma once

#include "rules/interaction.hpp"

namespace terrapin::game {

/// What a block throws upward while it is uncovered.
struct Spray {
  ToyKind toy = ToyKind::drop;
  float toys_a_second = 0;
  float upward_speed = 0;
  glm::vec3 spread{0};  ///< The most that is added to that speed, along each axis.
};

struct SpecialBlock {
  using Handler = void (*)(Interaction&, BlockPos);

  std::string_view name;
  /// If it stands for more blocks than the one of that name.
  bool (*matches)(const BlockTable&, BlockId) = nullptr;

  Handler on_place = nullptr;  ///< By hand.
  Handler on_click = nullptr;  ///< With the button that builds, unless the player sneaks.
  Handler on_enter = nullptr;  ///< When the middle of a player comes into it.
  std::optional<Spray> spray;
  bool is_screen = false;  ///< An upright wall of it shows a terminal.
};

std::span<const SpecialBlock> all_special_blocks();

}  // namespace terrapin::game
