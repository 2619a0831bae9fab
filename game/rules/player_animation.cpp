#include "rules/player_animation.hpp"

#include <glm/geometric.hpp>

#include "rules/items/item.hpp"
#include "rules/ticks.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin::game {
namespace {

constexpr double changing_seconds = 0.13;
constexpr double squaring_seconds = 0.35;
constexpr double swinging_seconds = 0.24;
constexpr double full_pace_speed = 6;
constexpr double full_flying_speed = 12;
constexpr double full_swimming_speed = 2.5;

void ease_share(float& share, bool up, double seconds) {
  share =
      std::clamp(share + static_cast<float>((up ? 1 : -1) * tick_seconds / seconds), 0.0F, 1.0F);
}

bool is_afloat(const PlayerState& player, const BlockQuery& world) {
  BlockCursor cursor(world);
  return !player.flying && !player.body.grounded && !player.focus &&
         liquid_at(cursor, player.body.position + glm::dvec3(0, 0.2, 0)) != air;
}

}  // namespace

void animate(PlayerState& player, const BlockQuery& world) {
  PlayerAnimation& animation = player.animation;
  Stance& stance = animation.stance;
  const double speed =
      player.body.grounded ? glm::length(player.body.velocity * glm::dvec3(1, 0, 1)) : 0;
  stance.seconds += tick_seconds;
  stance.metres_walked += speed * tick_seconds;
  stance.pace += (static_cast<float>(std::min(speed / full_pace_speed, 1.0)) - stance.pace) * 0.08F;

  const double haste = glm::length(player.body.velocity * glm::dvec3(1, 0, 1)) /
                       (player.flying ? full_flying_speed : full_swimming_speed);
  animation.haste += (static_cast<float>(std::min(haste, 1.0)) - animation.haste) * 0.04F;

  const Item wanted = player.in_hand();
  const bool is_riding = player.focus.mount() != 0;
  const bool is_attending = player.focus && !is_riding;
  const bool is_idle = is_riding || (is_attending && !has_screen(wanted));
  animation.shown = animation.raised == 0 || animation.shown == Item() ? wanted : animation.shown;
  ease_share(animation.raised, animation.shown == wanted && !is_idle, changing_seconds);
  ease_share(animation.squared, is_attending && has_screen(animation.shown), squaring_seconds);
  ease_share(animation.swung, true, swinging_seconds);
  ease_share(animation.seated, is_riding, squaring_seconds);
  ease_share(animation.flying, player.flying && !player.body.grounded, squaring_seconds);
  ease_share(animation.crouched, player.sneaking && player.body.grounded, changing_seconds);
  ease_share(stance.swimming, is_afloat(player, world), squaring_seconds);
}

void swing_arm(PlayerState& player) {
  float& swung = player.animation.swung;
  swung = swung < 0.5F ? swung : 0;
  ++player.animation.swings;
}

}  // namespace terrapin::game
