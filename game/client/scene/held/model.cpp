// An item that is no block: its parts, and its screen if it has one.
#include <glm/common.hpp>
#include "client/scene/held/held_item.hpp"
#include "client/scene/screen_texture.hpp"

namespace terrapin::game {
namespace {

constexpr float share_of_picture = 0.84F;

// With the focus, it comes up square before the eye.
glm::mat4 place_screen(const Grip& grip, glm::vec2 screen_metres) {
  const Camera& camera = grip.frame.camera;
  const float metres =
      std::max(screen_metres.y, screen_metres.x / static_cast<float>(camera.aspect)) /
      (2 * share_of_picture * camera.half_height());
  const float share =
      grip.is_first_person ? glm::smoothstep(0.0F, 1.0F, grip.holder.animation.squared) : 0;
  const glm::mat4 in_hand = grip.palm * joint({-0.045F, 0.062F, 0.01F}, -0.45F, -0.5F);
  glm::mat4 place =
      glm::mat4_cast(glm::slerp(glm::quat_cast(in_hand), glm::quat(1, 0, 0, 0), share));
  place[3] = glm::mix(in_hand[3], glm::vec4(0, 0, -metres, 1), share);
  return place;
}

class HeldModel final : public HeldItem {
 public:
  explicit HeldModel(const ItemKind& kind) : kind_(kind) {}

  Result<> show(const Grip& grip, std::vector<HeldPart>& parts) override {
    if (parts_.empty() && kind_.make_parts != nullptr) {
      parts_ = kind_.make_parts();
      models_.resize(parts_.size());
    }
    const glm::mat4 place =
        kind_.screen_metres ? place_screen(grip, *kind_.screen_metres) : grip.palm;
    Result<> shown;
    for (std::size_t i = 0; shown && i < parts_.size(); ++i) {
      shown = model(grip.renderer, models_[i], [&] { return parts_[i].mesh; }).map([&](ModelId id) {
        parts.push_back({place * parts_[i].placing, {.model = id, .gloss = parts_[i].gloss}});
      });
    }
    const bool is_own = &grip.holder == &grip.client.player();  // another's shell is not here
    return shown && kind_.screen_metres && is_own ? show_screen(grip, place, parts) : shown;
  }

 private:
  Result<> show_screen(const Grip& grip, const glm::mat4& place, std::vector<HeldPart>& parts) {
    const glm::ivec2 pixels(glm::vec2(grip.frame.width, grip.frame.height) * share_of_picture);
    return model(grip.renderer, screen_, make_screen_mesh)
        .and_then([&](ModelId) {
          return texture_.show(grip.renderer, grip.client.terminals.phone, pixels);
        })
        .map([&](TextureId skin) {
          parts.push_back({glm::scale(place * joint({0, 0, 0.0005F}), {*kind_.screen_metres, 1}),
                           {.model = *screen_, .glow = 1, .skin = skin}});
        });
  }

  const ItemKind& kind_;
  std::vector<ItemPart> parts_;
  std::vector<std::optional<ModelId>> models_;  // by part
  std::optional<ModelId> screen_;
  ScreenTexture texture_;
};

}  // namespace

std::unique_ptr<HeldItem> make_held_model(const ItemKind& kind) {
  return std::make_unique<HeldModel>(kind);
}

}  // namespace terrapin::game
