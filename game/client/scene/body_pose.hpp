// The player's body as blobs. Each returns where the right palm is.
#pragma once

#include "client/settings/settings.hpp"
#include "rules/creatures/puppet.hpp"

namespace terrapin::game {

/// Of their shirt, and of their name wherever it is shown. It follows from the name.
Colour colour_of_player(std::string_view name);

/// From the feet, facing north.
glm::mat4 pose_body(const PlayerState& player, const Preferences& preferences, Puppet& puppet);

/// One arm, -1 for the left and 1 for the right, from the eye and along its axes. `corner` is that
/// of the picture, one metre ahead.
glm::mat4 pose_own_arm(const PlayerState& player, const Preferences& preferences, float side,
                       const glm::vec2& corner, Puppet& puppet);

}  // namespace terrapin::game
