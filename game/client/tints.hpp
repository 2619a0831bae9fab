#pragma once

#include <memory>

#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::game {

/// The colours of grass, leaves and water by the land's climate.
TintSource climate_tints(std::shared_ptr<const Generator> generator);

}  // namespace terrapin::game
