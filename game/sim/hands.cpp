#include "sim/hands.hpp"

#include "sim/building/signs.hpp"
#include "terrapin/base/angle.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {
namespace {

// The first wait is longer, so that one click is one block.
constexpr int first_repeat_ticks = 36;
constexpr int repeat_ticks = 22;

constexpr float throwing_speed = 16;
constexpr float kicking_speed = 10;
constexpr float scattering_speed = 6;
constexpr int marbles_a_handful = 12;

glm::dvec3 direction_of(const Player& player) {
  return look_direction(player.yaw_degrees, player.pitch_degrees);
}

void make_sound(Game& game, SoundEvent::Kind kind, const Placing& of) {
  const bool is_liquid = game.content.blocks->traits(of.block).surface == Surface::liquid;
  game.sounds.add({is_liquid ? SoundEvent::Kind::splash : kind, game.content.sounds[of.block],
                   corner_of(of.cell) + 0.5, is_liquid ? 0.5F : 1});
}

bool carry_out(Game& game, std::span<const Placing> plan) {
  Edit edit = game.world().edit();
  std::int64_t changed = 0;
  for (const Placing& placing : plan) {
    changed += edit.set(placing.cell, placing.block).value_or(0);
  }
  if (changed > 0) {
    make_sound(game, SoundEvent::Kind::place, plan.front());
  }
  return changed > 0;
}

// From in front of the eye, unless a wall is there.
void throw_held(Game& game) {
  const Player& player = game.player;
  const glm::dvec3 direction = direction_of(player);
  const RayResult wall = cast_ray(game.world(), player.eye(), direction, 1);
  const glm::dvec3 hand =
      player.eye() + direction * (wall.hit() ? std::max(wall.distance_metres - 0.3, 0.0) : 0.7);
  const glm::vec3 carried(player.body.velocity);
  Entities& entities = game.entities();
  if (player.held() == game.content.ball) {
    std::ignore =
        entities.launch(ToyKind::ball, hand, carried + glm::vec3(direction) * throwing_speed);
    return;
  }
  Dice dice = entities.toys.choose();
  for (int i = 0; i < marbles_a_handful; ++i) {
    const glm::vec3 way = scatter(dice);
    std::ignore = entities.launch(ToyKind::marble, hand + glm::dvec3(way) * 0.16,
                                  carried + glm::vec3(direction) * scattering_speed + way);
  }
}

// What hangs on a wall or stands on the floor is thin enough to share a cell with.
bool is_in_the_way(const Game& game, const Placing& placing) {
  const BlockTraits& traits = game.world().blocks().traits(placing.block);
  const auto is_there = [&](const Body& body) { return body.cells().contains(placing.cell); };
  return traits.surface != Surface::liquid && (!traits.shape || traits.shape->anchors == 0) &&
         (is_there(game.player.body) ||
          std::ranges::any_of(game.entities().creatures(), is_there, &Creature::body));
}

bool build(Game& game, const RayResult& target) {
  Player& player = game.player;
  const std::vector<Placing> plan =
      plan_placing(game.world(), player.held(), player.eye(), direction_of(player), target);
  const bool placed =
      std::ranges::none_of(plan,
                           [&](const Placing& placing) { return is_in_the_way(game, placing); }) &&
      carry_out(game, plan);
  if (placed && is_sign(*game.content.blocks, player.held())) {
    player.sign_to_write = plan.front().cell;
  }
  return placed;
}

}  // namespace

Aim aim(const Game& game) {
  if (game.attention.focus() != nullptr) {
    return {};
  }
  const RayResult block = game.player.aim(game.world());
  const std::optional<EntityHit> entity =
      game.entities().pick(game.player.eye(), direction_of(game.player),
                           block.hit() ? block.distance_metres : Player::reach.metres);
  return {entity ? RayResult{} : block, entity};
}

bool dig(Game& game) {
  game.player.animation.swing();
  game.player.ticks_until_repeat = first_repeat_ticks;
  const auto [block, entity] = aim(game);
  if (Creature* creature = entity ? game.entities().find_creature(entity->id) : nullptr) {
    creature->species->startle(creature->behaviour);
  } else if (entity) {
    game.entities().toys.set_velocity(
        entity->id, glm::vec3(look_direction(game.player.yaw_degrees, 25)) * kicking_speed);
  }
  const bool is_dug = block.hit() && game.world().edit().set(block.cell, air) == 1;
  if (is_dug && game.content.blocks->traits(block.block).surface != Surface::liquid) {
    game.entities().toys.burst(block.cell, block.block);
  }
  if (is_dug) {
    make_sound(game, SoundEvent::Kind::dig, {block.cell, block.block});
  }
  return is_dug;
}

bool place(Game& game) {
  Player& player = game.player;
  if (player.has_phone_out) {
    return false;
  }
  player.animation.swing();
  player.ticks_until_repeat = first_repeat_ticks;
  const auto [block, entity] = aim(game);
  const std::vector<Placing> opening = block.hit() && !player.sneaking
                                           ? plan_opening(game.world(), block.cell)
                                           : std::vector<Placing>();
  player.just_opened = !opening.empty();
  if (player.just_opened) {
    return carry_out(game, opening);
  }
  if (block.hit() && !player.sneaking && is_sign(*game.content.blocks, block.block)) {
    player.sign_to_write = block.cell;
  } else if (game.content.is_thrown(player.held())) {
    if (game.attention.focus() == nullptr) {
      throw_held(game);
    }
  } else if (entity) {
    game.entities().toys.remove(entity->id);
  } else if (block.hit()) {
    return build(game, block);
  }
  return false;
}

void pick(Game& game) {
  const auto [block, entity] = aim(game);
  if (block.hit()) {
    game.player.select(game.content.blocks->default_of(block.block));
  } else if (const std::optional<ToyKind> toy = find_toy_kind(entity ? entity->kind : "")) {
    game.player.select(toy == ToyKind::ball ? game.content.ball : game.content.marbles);
  }
}

void toggle_phone(Game& game) {
  if (game.attention.terminal(game) != nullptr) {
    std::ignore = game.attention.leave(game);
  }
  game.player.has_phone_out = !game.player.has_phone_out && game.attention.focus() == nullptr;
}

void repeat_hands(Game& game, const PlayerInput& input) {
  Player& player = game.player;
  player.sneaking = input.sneak;
  if ((input.dig || (input.place && !player.just_opened)) && --player.ticks_until_repeat <= 0) {
    input.dig ? dig(game) : place(game);
    player.ticks_until_repeat = repeat_ticks;
  }
}

}  // namespace terrapin::game
