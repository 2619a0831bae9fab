#pragma once

#include "render/descriptors.hpp"
#include "render/gpu.hpp"
#include "terrapin/render/frame.hpp"

namespace terrapin::render {

/// The pictures that a game has added, each in a descriptor set of its own.
class GameTextures {
 public:
  explicit GameTextures(Gpu& gpu);

  VkDescriptorSetLayout layout() const { return sets_.layout(); }
  VkDescriptorSet set(TextureId texture) const { return entries_[texture].set; }

  /// These throw at a wrong size, or at a texture or an index that is not there.
  TextureId add(const Image& image, bool mipmaps);
  void replace(TextureId texture, const Image& image);
  void validate(const Frame& frame) const;

 private:
  struct Entry {
    Texture texture;
    VkDescriptorSet set;
  };

  Entry make_entry(const Image& image, bool mipmaps);

  Gpu& gpu_;
  SetFamily sets_;
  Owned<VkSampler> sampler_;
  std::vector<Entry> entries_;
};

}  // namespace terrapin::render
