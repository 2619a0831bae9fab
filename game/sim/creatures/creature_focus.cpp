// Riding a creature, and watching one.
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "sim/game.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double seated_eye_metres = 0.62;
constexpr double sway_stride_metres = 0.55;
constexpr double most_watching_metres = 24;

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

class Ride final : public Focus {
 public:
  explicit Ride(const Creature& mount) : id_(mount.id), yaw_degrees_(mount.yaw_degrees) {}

  bool steer(Game& game, const PlayerInput& input) override {
    Creature* mount = game.entities().find_creature(id_);
    if (mount != nullptr) {
      mount->rein = {
          std::clamp(input.right, -1.0, 1.0) * mount->species->degrees_a_second * tick_seconds,
          input.forward};
    }
    return mount != nullptr;
  }

  // The player's own body goes along, so that streaming and saving follow.
  void follow(Game& game) override {
    const Creature& mount = *game.entities().find_creature(id_);
    Player& player = game.player;
    player.teleport(mount.body.position + glm::dvec3(0, *mount.species->seat_metres, 0));
    player.body.grounded = mount.body.grounded;
    player.look(
        player.yaw_degrees + mount.yaw_degrees - std::exchange(yaw_degrees_, mount.yaw_degrees),
        player.pitch_degrees);
  }

  Result<> leave(Game& game) override {
    const Creature* mount = game.entities().find_creature(id_);
    const std::optional<glm::dvec3> place =
        mount != nullptr ? find_dismount(game.world(), *mount, game.player.body)
                         : game.player.body.position;
    if (!place) {
      return fail("there is no room to get off here");
    }
    game.player.teleport(*place);
    return {};
  }

  void end(Game& game) override {
    if (Creature* mount = game.entities().find_creature(id_)) {
      mount->rein.reset();
    }
  }

  Camera pose(const Game& game, Camera own, double blend) const override {
    if (const Creature* mount = game.entities().find_creature(id_)) {
      const Stance& stance = mount->stance;
      const double height = *mount->species->seat_metres + seated_eye_metres +
                            0.012 * stance.swing(sway_stride_metres / 2) - 0.12 * stance.hiding;
      own.position = mount->shown_at(blend) + glm::dvec3(0, height, 0) -
                     look_direction(mount->yaw_degrees, 0) * 0.35 -
                     look_direction(mount->yaw_degrees + 90, 0) *
                         (0.04 * stance.swing(sway_stride_metres, 0.25));
      own.yaw_degrees -= 0.6 * stance.swing(sway_stride_metres);
      own.vertical_view_degrees *= 0.88;
    }
    return own;
  }

  std::string_view hint() const override { return "Forward urges it on; left and right steer"; }
  EntityId mount() const override { return id_; }

 private:
  EntityId id_;
  double yaw_degrees_;
};

class Watch final : public Focus {
 public:
  explicit Watch(EntityId id) : id_(id) {}

  bool steer(Game& game, const PlayerInput& /*input*/) override {
    game.player.tick(game.world(), {}, game.settings);
    const Creature* creature = game.entities().find_creature(id_);
    return creature != nullptr &&
           glm::distance(creature->body.position, game.player.body.position) < most_watching_metres;
  }

  Camera pose(const Game& game, Camera own, double blend) const override {
    if (const Creature* creature = game.entities().find_creature(id_)) {
      const glm::dvec3 way = creature->shown_at(blend) +
                             glm::dvec3(0, creature->body.height_metres / 2, 0) - own.position;
      own.yaw_degrees = glm::degrees(std::atan2(way.x, -way.z));
      own.pitch_degrees = glm::degrees(std::atan2(way.y, std::hypot(way.x, way.z)));
      own.vertical_view_degrees *= 0.5;
    }
    return own;
  }

 private:
  EntityId id_;
};

}  // namespace

std::unique_ptr<Focus> focus_on(Game& game, Creature& creature) {
  if (!creature.species->seat_metres) {
    return std::make_unique<Watch>(creature.id);
  }
  creature.is_kept = true;
  creature.rein = Steering{};
  game.player.flying = false;
  game.player.look(creature.yaw_degrees, -19);
  return std::make_unique<Ride>(creature);
}

}  // namespace terrapin::game
