#include "render/textures.hpp"

#include <algorithm>
#include <bit>

namespace terrapin::render {
namespace {

Rgba plain_mean(const Image& square) {
  glm::ivec4 sum(2);
  for (const Rgba texel : square.pixels) {
    sum += glm::ivec4(texel.r, texel.g, texel.b, texel.a);
  }
  const glm::vec<4, std::uint8_t> mean(sum / 4);
  return {mean.r, mean.g, mean.b, mean.a};
}

Image halve(const Image& image, Texels kind) {
  Image half(image.width / 2, image.height / 2);
  Image square(2, 2);
  for (int i = 0; i < half.width * half.height; ++i) {
    for (int corner = 0; corner < 4; ++corner) {
      square.pixels[corner] =
          image.at(i % half.width * 2 + corner % 2, i / half.width * 2 + corner / 2);
    }
    half.pixels[i] = kind == Texels::data ? plain_mean(square) : to_rgba(mean_colour(square));
  }
  return half;
}

}  // namespace

Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps, Texels kind) {
  const VkExtent2D extent{static_cast<std::uint32_t>(layers[0].width),
                          static_cast<std::uint32_t>(layers[0].height)};
  const std::uint32_t levels = mipmaps ? std::bit_width(std::min(extent.width, extent.height)) : 1;
  Texture texture(
      gpu.device,
      {kind == Texels::data ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB, extent,
       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, count_of(layers), levels});
  try {
    fill_texture(gpu, texture, layers, kind);
  } catch (const Failure&) {
    gpu.finish();  // what has been recorded names the texture
    throw;
  }
  return texture;
}

void fill_texture(Gpu& gpu, const Texture& texture, std::span<const Image> layers, Texels kind) {
  const VkExtent2D extent = texture.shape.extent;
  barrier(gpu.commands(), texture.image, use::drawing.discarded(), use::copy_target);
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    Image smaller;
    for (std::uint32_t level = 0; level < texture.shape.levels; ++level) {
      if (level > 0) {
        smaller = halve(level > 1 ? smaller : layers[layer], kind);
      }
      const Image& image = level > 0 ? smaller : layers[layer];
      const Transient source = gpu.stage(std::as_bytes(std::span(image.pixels)));
      const VkBufferImageCopy region{
          .bufferOffset = source.offset,
          .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, layer, 1},
          .imageExtent = {extent.width >> level, extent.height >> level, 1}};
      vkCmdCopyBufferToImage(gpu.commands(), source.buffer, texture.image, use::copy_target.layout,
                             1, &region);
    }
  }
  barrier(gpu.commands(), texture.image, use::copy_target, use::drawing);
}

}  // namespace terrapin::render
