// The steps of a world's history, as players see them.
#pragma once

#include "terrapin/store/step.hpp"

namespace terrapin::game {

/// What the owner of a local world, who has no name, is called.
inline constexpr std::string_view owner_name = "owner";
inline std::string_view shown_name(std::string_view player_name) {
  return player_name.empty() ? owner_name : player_name;
}

/// A checkpoint is listed as one of the kind "checkpoint", with its name as the detail.
struct NamedStep : Step {
  bool is_checkpoint() const { return kind == "checkpoint"; }

  std::string by;
};

/// "Placed oak planks", "Undid a fill of 54 blocks"
std::string describe_step(const Step& step);
/// The same, and who did it how long ago.
std::string tell_step(const NamedStep& step);

}  // namespace terrapin::game
