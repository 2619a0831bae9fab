#include "server/focus.hpp"

#include <cassert>
#include <glm/geometric.hpp>
#include "rules/moving.hpp"
#include "server/hands.hpp"
#include "server/level.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double most_watching_metres = 24;
constexpr double riding_pitch_degrees = -19;

// Beside it if there is room, on something to stand on or in water, and not through a wall.
std::optional<glm::dvec3> find_dismount(const World& world, const Creature& mount, Body body) {
  const glm::dvec3 seat = body.position + glm::dvec3(0, seated_eye_metres, 0);
  const glm::dvec3 wanted = mount.body.position + look_direction(mount.yaw_degrees - 90, 0) *
                                                      (mount.body.width_metres / 2 + 0.6);
  const BlockPos middle = cell_of(mount.body.position);
  BlockCursor cursor(world);
  std::optional<glm::dvec3> best;
  for_each_cell(Box{middle, middle}.grown(2), [&](BlockPos p) {
    body.position = corner_of(p) + glm::dvec3(0.5, 0, 0.5);
    const BlockTraits& floor = world.blocks().traits(cursor.at(p - BlockPos{0, 1, 0}).block);
    const BlockTraits& feet = world.blocks().traits(cursor.at(p).block);
    const bool is_held = feet.surface == Surface::liquid ? !feet.emitter() : floor.solid;
    const glm::dvec3 way = body.position + glm::dvec3(0, 0.9, 0) - seat;
    if (is_held && (!best || glm::distance(body.position, wanted) < glm::distance(*best, wanted)) &&
        has_room(world, body) && !cast_ray(world, seat, way, glm::length(way)).hit()) {
      best = body.position;
    }
  });
  return best;
}

Creature* find_mount(Player& player) {
  return player.focus.mount() != 0 ? player.level->entities().find_creature(player.focus.mount())
                                   : nullptr;
}

// False once its subject is gone.
bool steer(Player& player, const GameRules& rules) {
  Creature* creature = player.level->entities().find_creature(player.focus.creature);
  if (player.focus.kind == Focus::Kind::ride) {
    if (creature != nullptr) {
      creature->rein = {player.input.right * creature->species->degrees_a_second * tick_seconds,
                        player.input.forward};
    }
    return creature != nullptr;
  }
  move_player(player, player.level->world(), {}, rules);
  return player.focus.is_screen() ||
         (creature != nullptr &&
          glm::distance(creature->body.position, player.body.position) < most_watching_metres);
}

}  // namespace

void focus_on(Player& player, Creature& creature) {
  if (!creature.species->seat_metres) {
    player.focus = {Focus::Kind::watch, creature.id};
    return;
  }
  assert(!creature.rein);
  creature.is_kept = true;
  creature.rein = Steering{};
  player.focus = {Focus::Kind::ride, creature.id};
  player.flying = false;
  player.mount_yaw_degrees = creature.yaw_degrees;
  turn(player, creature.yaw_degrees, riding_pitch_degrees);
  follow_mount(player);
}

Result<> focus_on_aimed_creature(Player& player) {
  const std::optional<EntityHit> hit = aim_of(player).entity;
  Creature* creature = hit ? player.level->entities().find_creature(hit->id) : nullptr;
  if (creature == nullptr) {
    return {};
  }
  if (creature->rein) {
    return fail("someone else is riding it");
  }
  if (!can_focus_on(player.level->world(), *creature)) {
    return fail("there is no room to sit on it here");
  }
  focus_on(player, *creature);
  return {};
}

Result<> leave_focus(Player& player) {
  if (const Creature* mount = find_mount(player)) {
    const std::optional<glm::dvec3> place =
        find_dismount(player.level->world(), *mount, player.body);
    if (!place) {
      return fail("there is no room to get off here");
    }
    teleport(player, *place);
  }
  if (player.focus) {
    drop_focus(player);
  }
  return {};
}

void drop_focus(Player& player) {
  if (Creature* mount = find_mount(player)) {
    mount->rein.reset();
  }
  player.focus = {};
  ++player.camera_cuts;
}

bool steer_focus(Player& player, const GameRules& rules) {
  if (player.focus && !steer(player, rules)) {
    drop_focus(player);
  }
  return static_cast<bool>(player.focus);
}

void follow_mount(Player& player) {
  if (const Creature* mount = find_mount(player)) {
    teleport(player, mount->body.position + glm::dvec3(0, *mount->species->seat_metres, 0));
    player.body.grounded = mount->body.grounded;
    const double yaw_before = std::exchange(player.mount_yaw_degrees, mount->yaw_degrees);
    if (!player.is_remote()) {  // whose client turns them, with the mount that it shows
      turn(player, player.yaw_degrees + mount->yaw_degrees - yaw_before, player.pitch_degrees);
    }
  }
}

}  // namespace terrapin::game
