// The phone. With the focus, it comes up square before the eye.
#include <glm/common.hpp>

#include "client/scene/held/held_item.hpp"
#include "client/scene/screen_texture.hpp"

namespace terrapin::game {
namespace {

constexpr float phone_texel_metres = 0.002F;
constexpr glm::vec2 screen_metres(0.2F, 0.12F);
constexpr float share_of_picture = 0.84F;

ModelMesh make_case() {
  const std::array<Box, 3> boxes{{{{-56, -31, -5}, {55, 30, -1}},
                                  {{-55, -33, -5}, {54, 32, -1}},
                                  {{-53, -34, -5}, {52, 33, -1}}}};
  return mesh_boxes(boxes, phone_texel_metres, [](BlockPos p, Face face) -> Colour {
    const bool is_lens = p.x == -54 && std::abs(2 * p.y + 1) < 9;
    if (face == Face::south) {
      return is_lens ? 0x4A5058 : 0x14171C;
    }
    return 0x3E8C78;
  });
}

class HeldPhone final : public HeldItem {
 public:
  bool is_for(const GameContent& /*content*/, Holding holding) const override {
    return holding.is_phone;
  }

  Result<> show(const Grip& grip, std::vector<HeldPart>& parts) override {
    const Camera& camera = grip.frame.camera;
    const float metres =
        std::max(screen_metres.y, screen_metres.x / static_cast<float>(camera.aspect)) /
        (2 * share_of_picture * camera.half_height());
    const float share =
        grip.is_first_person ? glm::smoothstep(0.0F, 1.0F, grip.game.player.animation.squared) : 0;
    const glm::mat4 in_hand = grip.palm * joint({-0.045F, 0.062F, 0.01F}, -0.45F, -0.5F);
    glm::mat4 place =
        glm::mat4_cast(glm::slerp(glm::quat_cast(in_hand), glm::quat(1, 0, 0, 0), share));
    place[3] = glm::mix(in_hand[3], glm::vec4(0, 0, -metres, 1), share);
    const glm::ivec2 pixels(glm::vec2(grip.frame.width, grip.frame.height) * share_of_picture);
    return model(grip.renderer, case_, make_case)
        .and_then([&](ModelId id) {
          parts.push_back({place, {.model = id, .gloss = 0.2F}});
          return model(grip.renderer, screen_, make_screen_mesh);
        })
        .and_then([&](ModelId) {
          return texture_.show(grip.renderer, grip.game.terminals.phone, pixels);
        })
        .map([&](TextureId skin) {
          parts.push_back({glm::scale(place * joint({0, 0, 0.0005F}), {screen_metres, 1}),
                           {.model = *screen_, .glow = 1, .skin = skin}});
        });
  }

 private:
  std::optional<ModelId> case_;
  std::optional<ModelId> screen_;
  ScreenTexture texture_;
};

}  // namespace

std::unique_ptr<HeldItem> make_held_phone() {
  return std::make_unique<HeldPhone>();
}

}  // namespace terrapin::game
