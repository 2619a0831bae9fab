// Using the phone, and using a wall.
#include <glm/trigonometric.hpp>

#include "sim/game.hpp"

namespace terrapin::game {
namespace {

constexpr double share_of_picture = 0.88;
constexpr double wall_view_degrees = 45;

class TerminalFocus : public Focus {
 public:
  bool steer(Game& game, const PlayerInput& /*input*/) override {
    game.player.tick(game.world(), {}, game.settings);
    return terminal(game) != nullptr;
  }
  bool takes_keys() const override { return true; }
};

// It is the phone that comes to the eye.
class PhoneFocus final : public TerminalFocus {
 public:
  Terminal* terminal(Game& game) override { return &game.terminals.phone; }
  Camera pose(const Game& /*game*/, Camera own, double /*blend*/) const override { return own; }
};

class WallFocus final : public TerminalFocus {
 public:
  explicit WallFocus(const std::shared_ptr<WallScreen>& screen) : screen_(screen) {}

  Terminal* terminal(Game& /*game*/) override {
    return screen_.expired() ? nullptr : &screen_.lock()->terminal;
  }

  // Square on, as far back as it takes or the room allows.
  Camera pose(const Game& game, Camera own, double /*blend*/) const override {
    const std::shared_ptr<WallScreen> screen = screen_.lock();
    if (!screen) {
      return own;
    }
    const Wall& wall = screen->wall;
    const glm::dvec3 out = corner_of(normal_of(wall.front));
    const double half_height =
        std::max<double>(wall.metres().y, wall.metres().x / own.aspect) / 2 / share_of_picture;
    const double wanted = half_height / std::tan(glm::radians(wall_view_degrees / 2));
    const RayResult behind = cast_ray(game.world(), wall.middle() + out * 0.01, out, wanted + 0.2);
    const double metres = behind.hit() ? std::max(behind.distance_metres - 0.2, 0.3) : wanted;
    return {wall.middle() + out * metres, glm::degrees(std::atan2(-out.x, out.z)), 0,
            2 * glm::degrees(std::atan(half_height / metres)), own.aspect};
  }

 private:
  std::weak_ptr<WallScreen> screen_;
};

Result<> check_allowed(const Game& game) {
  return game.terminals.may_start_shells
             ? Result<>()
             : fail("a script may start a shell only with --allow-shell");
}

}  // namespace

Result<std::unique_ptr<Focus>> focus_on_phone(Game& game) {
  if (const Result<> started =
          check_allowed(game).and_then([&] { return game.terminals.phone.start_shell(); });
      !started) {
    return fail(started.error());
  }
  return std::make_unique<PhoneFocus>();
}

Result<std::unique_ptr<Focus>> focus_on_wall(Game& game, const Wall& wall) {
  const auto screen = check_allowed(game).and_then([&] { return game.terminals.screen_for(wall); });
  if (const Result<> started =
          screen.and_then([](const auto& own) { return own->terminal.start_shell(); });
      !started) {
    return fail(started.error());
  }
  return std::make_unique<WallFocus>(*screen);
}

}  // namespace terrapin::game
