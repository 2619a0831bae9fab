#pragma once

#include "render/scene.hpp"

namespace terrapin::render {

/// A game's HUD and menus.
class OverlayPass {
 public:
  explicit OverlayPass(const Scene& scene);

  void draw(const Overlay& overlay, VkExtent2D extent) const;

 private:
  const Scene& scene_;

  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace terrapin::render
