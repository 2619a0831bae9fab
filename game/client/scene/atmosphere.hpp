#pragma once

#include "client/client.hpp"
#include "terrapin/render/atmosphere.hpp"

namespace terrapin::game {

/// The sky at the game's time of day, as an eye at that place sees it.
Atmosphere atmosphere_at(const Client& client, const glm::dvec3& eye);

}  // namespace terrapin::game
