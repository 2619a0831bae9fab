#pragma once

#include <span>

#include "render/gpu.hpp"

namespace terrapin::render {

/// The layers must be of one size. With `mipmaps`, that is a square and a power of two.
Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps);

}  // namespace terrapin::render
