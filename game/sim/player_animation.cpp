#include "sim/player_animation.hpp"

#include <glm/geometric.hpp>

#include "sim/player.hpp"

namespace terrapin::game {
namespace {

constexpr double changing_seconds = 0.13;
constexpr double squaring_seconds = 0.35;
constexpr double swinging_seconds = 0.24;
constexpr double full_pace_speed = 6;

void move(float& share, bool up, double seconds) {
  share =
      std::clamp(share + static_cast<float>((up ? 1 : -1) * tick_seconds / seconds), 0.0F, 1.0F);
}

}  // namespace

void PlayerAnimation::tick(const Player& player, bool is_attending, bool is_riding) {
  const double speed =
      player.body.grounded ? glm::length(player.body.velocity * glm::dvec3(1, 0, 1)) : 0;
  stance.seconds += tick_seconds;
  stance.metres_walked += speed * tick_seconds;
  stance.pace += (static_cast<float>(std::min(speed / full_pace_speed, 1.0)) - stance.pace) * 0.08F;

  const Holding wanted = player.holding();
  const bool is_idle = is_riding || (is_attending && !wanted.is_phone);
  shown = raised == 0 || shown == Holding{} ? wanted : shown;
  move(raised, shown == wanted && !is_idle, changing_seconds);
  move(squared, is_attending && shown.is_phone, squaring_seconds);
  move(swung, true, swinging_seconds);
  move(seated, is_riding, squaring_seconds);
}

}  // namespace terrapin::game
