#pragma once

#include "render/scene.hpp"

namespace terrapin::render {

/// A game's HUD and menus.
class OverlayPass {
 public:
  explicit OverlayPass(const Scene& scene);

  TextureId add_texture(const Image& image);
  /// Throws if the overlay names a texture or an index that is not there.
  void validate(const Overlay& overlay) const;
  void draw(const Overlay& overlay, VkExtent2D extent) const;

 private:
  struct Entry {
    Texture texture;
    VkDescriptorSet set;
  };

  const Scene& scene_;
  SetFamily sets_;
  Owned<VkSampler> sampler_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
  std::vector<Entry> textures_;
};

}  // namespace terrapin::render
