#include "server/creatures/locomotion.hpp"

#include <glm/geometric.hpp>

#include "terrapin/base/angle.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin::game {
namespace {

constexpr int most_drop_cells = 3;
constexpr double clambering_metres = 1.8;  // from afloat, onto a bank a block above the water
constexpr double lag_catch_up_a_tick = 0.05;
constexpr float easing_a_tick = 0.04F;

// Lava or a cliff; or water, to one that is dry and does not care for it. A route has seen to
// those.
bool fears_ahead(const Creature& creature, BlockCursor& cursor, const glm::dvec3& ahead,
                 bool is_wet) {
  BlockPos cell = cell_of(creature.body.position + ahead * (creature.body.width_metres / 2 + 0.1));
  for (int drop = 0; drop <= most_drop_cells + 1; ++drop, --cell.y) {
    const BlockId block = cursor.at(cell).block;
    const BlockTraits& traits = cursor.blocks().traits(block);
    if (!traits.solid && cursor.blocks().liquid_in(block) != air) {
      return !is_wet && (traits.emitter() || !creature.species->likes_water);
    }
    if (traits.solid) {
      return false;
    }
  }
  return true;
}

glm::dvec3 away_from_others(const Creature& creature, std::span<const Creature> all,
                            std::span<const int> neighbours, const glm::dvec3& player) {
  glm::dvec3 away(0);
  const auto avoid = [&](const glm::dvec3& apart, double other_metres) {
    const double room = 0.6 * (creature.body.width_metres + other_metres);
    if (const double squared = glm::dot(apart, apart); squared < room * room) {
      away += squared > 0 ? apart / std::sqrt(squared) - apart / room
                          : look_direction(creature.yaw_degrees, 0);
    }
  };
  for (const int index : neighbours) {
    if (const Creature& other = all[index]; &other != &creature) {
      avoid(creature.body.position - other.body.position, other.body.width_metres);
    }
  }
  if (!creature.rein && creature.behaviour.activity != Activity::hide) {
    avoid(creature.body.position - player, Body().width_metres);
  }
  return away * std::min(2 / creature.species->speed, 2.0);
}

void ease_stance(Creature& creature, double metres, bool is_wet) {
  Stance& stance = creature.stance;
  const auto ease = [](float& share, bool on) {
    share += ((on ? 1.0F : 0.0F) - share) * easing_a_tick;
  };
  const bool is_still = creature.pace == 0 && !is_wet;
  stance.seconds += tick_seconds;
  stance.metres_walked += metres;
  stance.pace +=
      (static_cast<float>(std::min(metres / tick_seconds, 1.0)) - stance.pace) * 2 * easing_a_tick;
  ease(stance.resting, is_still && creature.behaviour.activity == Activity::rest && !creature.rein);
  ease(stance.busy, is_still && creature.behaviour.activity == Activity::busy);
  ease(stance.swimming, is_wet);
  for (int i = 0; i < (creature.behaviour.activity == Activity::hide ? 4 : 1);
       ++i) {  // in fast, out slowly
    ease(stance.hiding, creature.behaviour.activity == Activity::hide);
  }
}

Steering choose_steering(Creature& creature, const Senses& senses) {
  Behaviour& behaviour = creature.behaviour;
  behaviour.ticks_left = std::max(behaviour.ticks_left - 1, 0);
  if (!creature.rein) {
    return creature.species->think(creature, senses);
  }
  behaviour.activity = behaviour.activity == Activity::hide && behaviour.ticks_left > 0
                           ? Activity::hide
                           : Activity::rest;
  return behaviour.activity == Activity::hide ? Steering{} : *creature.rein;
}

}  // namespace

Creature make_creature(const Species& species, std::uint64_t seed, const glm::dvec3& position) {
  Creature creature;
  creature.species = &species;
  creature.species_index = static_cast<int>(&species - all_species().data());
  creature.behaviour = {.seed = seed, .home = cell_of(position)};
  creature.body = {.position = position,
                   .width_metres = species.width_metres,
                   .height_metres = species.height_metres,
                   .jump_metres = 0,
                   .penned = true};
  creature.stance = {.seed = seed};
  creature.shown_before = position;
  Dice dice = creature.behaviour.choose();
  creature.behaviour.heading_degrees = creature.yaw_degrees = dice.between(0, 359);
  creature.behaviour.ticks_left = dice.between(ticks_in(0.5), ticks_in(2));
  return creature;
}

void live(Creature& creature, const Senses& senses, std::span<const Creature> all,
          std::span<const int> neighbours) {
  const Species& species = *creature.species;
  Body& body = creature.body;
  creature.shown_before = creature.shown_at();
  BlockCursor cursor(senses.world);
  const bool is_at_rest =
      creature.at_rest == body.position && body.velocity == glm::dvec3(0) && !creature.rein;
  const bool is_wet = !is_at_rest && liquid_at(cursor, body.position) != air;
  Steering steering = choose_steering(creature, senses);
  // Afloat with nowhere to go, it makes for whatever shore is ahead.
  if (is_wet && !species.likes_water && steering.pace == 0 && creature.behaviour.route_size == 0) {
    steering = {creature.is_blocked ? 1.0 : 0.0, 1};
  }
  const double most_turn = species.degrees_a_second * tick_seconds;
  const double most_change = tick_seconds / species.seconds_to_speed;
  creature.yaw_degrees += std::clamp(steering.turn_degrees, -most_turn, most_turn);
  creature.pace += std::clamp(std::clamp(steering.pace, 0.0, 1.0) - creature.pace, -2 * most_change,
                              most_change);

  glm::dvec3 way = ((creature.pace > 0 ? look_direction(creature.yaw_degrees, 0) * creature.pace
                                       : glm::dvec3(0)) +
                    away_from_others(creature, all, neighbours, senses.player)) *
                   glm::dvec3(1, 0, 1);
  const bool is_afraid = way != glm::dvec3(0) && creature.behaviour.route_size == 0 &&
                         fears_ahead(creature, cursor, glm::normalize(way), is_wet);
  way *= is_afraid ? 0 : 1;

  const glm::dvec3 from = body.position;
  body.height_metres = species.height_metres + (creature.rein && !is_wet ? rider_metres : 0);
  body.step_metres = is_wet ? clambering_metres : 1;
  const Gait gait{
      .walk_speed = species.speed, .swim_speed = std::min(species.speed, 1.2), .climb_speed = 0};
  const bool stays = way == glm::dvec3(0) && !is_wet;
  const StepReport report =
      is_at_rest && stays
          ? StepReport()
          : step_body(senses.world, body, {way.x, way.z, is_wet}, gait, tick_seconds);
  creature.at_rest =
      stays && body.grounded && body.position == from ? std::optional(from) : std::nullopt;
  creature.is_blocked = report.bumped || is_afraid;
  creature.lag_metres = std::min((creature.lag_metres + report.climbed_metres) *
                                     (1 - lag_catch_up_a_tick * std::min(species.speed, 3.0)),
                                 1.0);
  ease_stance(creature,
              glm::length((body.position - from) * glm::dvec3(1, 0, 1)) +
                  (steering.turn_degrees != 0 && creature.pace == 0
                       ? std::min(std::abs(steering.turn_degrees), most_turn) / 200
                       : 0),
              is_wet && !body.grounded);
}

}  // namespace terrapin::game
