#pragma once

#include <span>

#include "render/gpu.hpp"

namespace terrapin::render {

/// `data` is not sRGB, and its alpha is a channel like the others.
enum class Texels : std::uint8_t { colour, data };

/// The layers must be of one size. With `mipmaps`, its sides are powers of two.
Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps,
                       Texels kind = Texels::colour);

/// Again, with layers of the same size.
void fill_texture(Gpu& gpu, const Texture& texture, std::span<const Image> layers, Texels kind);

/// What frame.glsl calls `noise`.
Image make_noise_image();

}  // namespace terrapin::render
