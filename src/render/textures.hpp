#pragma once

#include <span>

#include "render/gpu.hpp"

namespace terrapin::render {

/// `data` is not sRGB, and its alpha is a channel like the others.
enum class Texels : std::uint8_t { colour, data };

/// The layers must be of one size. With `mipmaps`, that is a square and a power of two.
Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps,
                       Texels kind = Texels::colour);

/// What frame.glsl calls `noise`.
Image make_noise_image();

}  // namespace terrapin::render
