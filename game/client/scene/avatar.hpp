// Players as they are drawn. One sees one's own arms and what they hold, or the whole body from
// behind.
#pragma once

#include "client/scene/held/held_item.hpp"

namespace terrapin::game {

/// A rider is drawn on their mount.
glm::dvec3 feet_shown(const Client& client, const PlayerState& player, double blend);

class Avatar {
 public:
  explicit Avatar(std::vector<BlockTexture> textures);

  /// The figures point into it until the next call. It also gives the frame its lamp.
  [[nodiscard]] Result<> show(const Client& client, Renderer& renderer, Frame& frame, double blend,
                              const LightLevels& light, std::vector<Prop>& props,
                              std::vector<Figure>& figures);
  /// Its blobs are added to `puppet`, which must have room for them.
  [[nodiscard]] Result<> show_other(const Client& client, const PlayerState& other,
                                    Renderer& renderer, const Frame& frame, double blend,
                                    const LightLevels& light, Puppet& puppet,
                                    std::vector<Prop>& props, std::vector<Figure>& figures);

 private:
  [[nodiscard]] Result<> show_item(const Grip& grip, const Figure& from, std::vector<Prop>& props);

  std::vector<std::unique_ptr<HeldItem>> items_;  // by kind
  Preferences usual_build_;                       // for the bodies of others
  Puppet puppet_;
  std::vector<HeldPart> parts_;
};

}  // namespace terrapin::game
