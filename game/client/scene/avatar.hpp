// The player as they are drawn: arms and what they hold, or the whole body from behind.
#pragma once

#include "client/scene/held/held_item.hpp"

namespace terrapin::game {

class Avatar {
 public:
  explicit Avatar(std::vector<BlockTexture> textures);

  /// The figures point into it until the next call. It also gives the frame its lamp.
  [[nodiscard]] Result<> show(const Client& client, Renderer& renderer, Frame& frame, double blend,
                              const LightLevels& light, std::vector<Prop>& props,
                              std::vector<Figure>& figures);

 private:
  std::vector<std::unique_ptr<HeldItem>> items_;  // by kind
  Puppet puppet_;
  std::vector<HeldPart> parts_;
};

}  // namespace terrapin::game
