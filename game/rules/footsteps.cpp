#include "rules/footsteps.hpp"

#include "terrapin/voxel/liquid.hpp"

namespace terrapin::game {
namespace {

constexpr double footstep_metres = 1.3;  // half a stride of the body's
constexpr double least_landing_speed = 4;
constexpr double loudest_speed = 14;

}  // namespace

std::optional<SoundEvent> Footsteps::follow(const BlockQuery& world, const Content& content,
                                            const PlayerState& player) {
  const Body& body = player.body;
  BlockCursor cursor(world);
  const bool is_wet = liquid_at(cursor, body.position) != air;
  const double fell = std::exchange(falling_speed_, -body.velocity.y);
  const bool lands = body.grounded && fell > least_landing_speed;
  const bool steps = player.animation.stance.metres_walked - last_step_metres_ > footstep_metres;
  const auto impact = static_cast<float>(std::clamp(fell / loudest_speed, 0.3, 1.0));
  last_step_metres_ = steps ? player.animation.stance.metres_walked : last_step_metres_;
  if (const bool enters = !std::exchange(was_wet_, is_wet) && is_wet; enters || (is_wet && steps)) {
    return SoundEvent{SoundEvent::Kind::splash, SoundMaterial::stone, body.position, impact};
  }
  if (!lands && !steps) {
    return std::nullopt;
  }
  const BlockId floor = cursor.at(cell_of(body.position - glm::dvec3(0, 0.05, 0))).block;
  return SoundEvent{SoundEvent::Kind::step, content.sounds[floor], body.position,
                    (lands ? 0.5F + impact : 1) * (player.sneaking ? 0.4F : 1)};
}

}  // namespace terrapin::game
