// A ball, or a few marbles.
#include "client/scene/held/held_item.hpp"
#include "client/scene/toy_looks.hpp"

namespace terrapin::game {
namespace {

class HeldBall final : public HeldItem {
 public:
  bool is_for(const GameContent& content, Holding holding) const override {
    return content.is_thrown(holding.block);
  }

  Result<> show(const Grip& grip, std::vector<HeldPart>& parts) override {
    const bool is_ball = grip.game.player.animation.shown.block == grip.game.content.ball;
    Result<> shown;
    for (std::uint32_t i = is_ball ? 0 : 1; shown && i < (is_ball ? 1 : models_.size()); ++i) {
      const auto make = [&] {
        return mesh_ball(16, [&](const glm::vec3& point) {
          return is_ball ? paint_ball(point, i) : paint_marble(point, i);
        });
      };
      const float radius = is_ball ? 0.085F : 0.022F;
      const glm::mat4 place = joint({0, radius, 0}, 0, 2.1F * static_cast<float>(i)) *
                              joint({is_ball ? 0 : 0.026F, 0, 0}, 0.5F, 0, 0.6F);
      shown = model(grip.renderer, models_[i], make).map([&](ModelId id) {
        parts.push_back(
            {glm::scale(grip.palm * place, glm::vec3(radius)), {.model = id, .gloss = 0.4F}});
      });
    }
    return shown;
  }

 private:
  std::array<std::optional<ModelId>, 4> models_;
};

}  // namespace

std::unique_ptr<HeldItem> make_held_ball() {
  return std::make_unique<HeldBall>();
}

}  // namespace terrapin::game
