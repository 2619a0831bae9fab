// What the right hand holds. A block is drawn from its shape, and any other item from its parts.
#pragma once

#include "client/client.hpp"
#include "rules/items/item.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

struct Grip {
  const Client& client;
  const PlayerState& holder;
  Renderer& renderer;
  const Frame& frame;
  glm::mat4 palm;  ///< From the eye's own axes, or from the feet. An item rests on its origin.
  bool is_first_person;
};

struct HeldPart {
  glm::mat4 placing;  ///< From the same as Grip::palm.
  Prop prop;          ///< All but its place, light and layer.
};

/// It keeps its models in one renderer.
class HeldItem {
 public:
  virtual ~HeldItem() = default;

  [[nodiscard]] virtual Result<> show(const Grip& grip, std::vector<HeldPart>& parts) = 0;

 protected:
  /// Makes it the first time.
  template <class Make>
  [[nodiscard]] static Result<ModelId> model(Renderer& renderer, std::optional<ModelId>& kept,
                                             Make make) {
    return kept ? *kept
                : renderer.add_model(make()).map([&](ModelId added) { return *(kept = added); });
  }
};

std::unique_ptr<HeldItem> make_held_model(const ItemKind& kind);
std::unique_ptr<HeldItem> make_held_block(std::vector<BlockTexture> textures);

}  // namespace terrapin::game
