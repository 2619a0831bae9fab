#include "render/textures.hpp"

#include <bit>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

namespace terrapin::render {

Image halve(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  for (int i = 0; i < half.width * half.height; ++i) {
    glm::vec3 colour(0);
    float weights = 0;
    int alpha = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const Rgba texel = image.at(i % half.width * 2 + corner % 2, i / half.width * 2 + corner / 2);
      const float weight = static_cast<float>(texel.a) + 0.01F;
      colour += glm::convertSRGBToLinear(glm::vec3(texel.r, texel.g, texel.b) / 255.0F) * weight;
      weights += weight;
      alpha += texel.a;
    }
    const glm::vec<3, std::uint8_t> mean(glm::convertLinearToSRGB(colour / weights) * 255.0F +
                                         0.5F);
    half.pixels[i] = {mean.r, mean.g, mean.b, static_cast<std::uint8_t>((alpha + 2) / 4)};
  }
  return half;
}

Texture upload_texture(Gpu& gpu, std::span<const Image> layers, bool mipmaps) {
  const VkExtent2D extent{static_cast<std::uint32_t>(layers[0].width),
                          static_cast<std::uint32_t>(layers[0].height)};
  const std::uint32_t levels = mipmaps ? std::bit_width(extent.width) : 1;
  Texture texture(gpu.device, {VK_FORMAT_R8G8B8A8_SRGB, extent,
                               VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                               count_of(layers), levels});
  barrier(gpu.commands(), texture.image, {}, use::copy_target);
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    Image image = layers[layer];
    for (std::uint32_t level = 0; level < levels; ++level) {
      image = level > 0 ? halve(image) : image;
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
  return texture;
}

}  // namespace terrapin::render
