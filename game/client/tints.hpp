#pragma once

#include "terrapin/render/block_texture.hpp"

namespace terrapin::game {

/// The colours of grass, leaves and water by the land's climate. It borrows the generator.
TintSource climate_tints(const Generator& generator);

}  // namespace terrapin::game
