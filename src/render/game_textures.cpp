#include "render/game_textures.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "render/textures.hpp"

namespace terrapin::render {

GameTextures::GameTextures(Gpu& gpu)
    : gpu_(gpu),
      sets_(gpu.device, {sampled}),
      sampler_(make(gpu.device.handle(), vkCreateSampler, vkDestroySampler,
                    {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                     .magFilter = VK_FILTER_LINEAR,
                     .minFilter = VK_FILTER_LINEAR,
                     .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                     .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .maxLod = VK_LOD_CLAMP_NONE})) {}

GameTextures::Entry GameTextures::make_entry(const Image& image, bool mipmaps) {
  if (mipmaps && !std::has_single_bit(image.pixels.size())) {
    throw BadInput("the sides of a texture with mipmaps must be powers of two");
  }
  Texture texture = upload_texture(gpu_, {&image, 1}, mipmaps, Texels::data);
  VkDescriptorSet added = sets_.add({{.view = texture.view, .sampler = sampler_}});
  return {std::move(texture), added};
}

TextureId GameTextures::add(const Image& image, bool mipmaps) {
  entries_.push_back(make_entry(image, mipmaps));
  return count_of(entries_) - 1;
}

void GameTextures::replace(TextureId texture, const Image& image) {
  if (texture >= entries_.size()) {
    throw BadInput("only a texture that exists can be replaced");
  }
  const TextureShape shape = entries_[texture].texture.shape;
  if (std::cmp_equal(shape.extent.width, image.width) &&
      std::cmp_equal(shape.extent.height, image.height)) {
    fill_texture(gpu_, entries_[texture].texture, {&image, 1}, Texels::data);
  } else {
    gpu_.finish();
    entries_[texture] = make_entry(image, shape.levels > 1);
  }
}

void GameTextures::validate(const Frame& frame) const {
  for (const Overlay::Batch& batch : frame.overlay.batches) {
    if (batch.texture >= entries_.size() ||
        std::size_t{batch.first_index} + batch.index_count > frame.overlay.indices.size()) {
      throw BadInput("an overlay batch names a texture or an index that does not exist");
    }
  }
  if (std::ranges::any_of(frame.decals,
                          [&](const Decal& decal) { return decal.texture >= entries_.size(); }) ||
      std::ranges::any_of(frame.props,
                          [&](const Prop& prop) { return prop.skin >= entries_.size(); })) {
    throw BadInput("a decal or a prop names a texture that does not exist");
  }
}

}  // namespace terrapin::render
