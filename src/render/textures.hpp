#pragma once

#include <span>

#include "render/gpu.hpp"

namespace terrapin::render {

/// Half the size each way, averaged in linear light and weighted by alpha.
Image halve(const Image& image);

/// The layers must be of one size. With `mipmaps`, that is a square and a power of two.
Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps);

}  // namespace terrapin::render
