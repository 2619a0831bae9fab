#include "rules/creatures/toys.hpp"

#include <glm/geometric.hpp>

namespace terrapin::game {
namespace {

// Between the real one and the player's.
constexpr float gravity = 18;
constexpr int fragments_a_block = 14;

}  // namespace

Toys::Toys(std::uint64_t seed, Simd simd)
    : spheres_({.gravity = gravity, .simd = simd}), seed_(seed) {}

Result<> Toys::add(ToyKind kind, const glm::dvec3& centre, const glm::vec3& velocity, EntityId id,
                   BlockId block) {
  const ToyTraits& own = traits_of(kind);
  Dice dice = choose();
  Sphere sphere{
      centre, velocity * (Sphere::most_speed / std::max(glm::length(velocity), Sphere::most_speed)),
      own.radius_metres, own.material};
  sphere.orientation = glm::normalize(glm::quat(0.5F, scatter(dice)));
  sphere.spin = scatter(dice) * glm::length(sphere.velocity);
  return spheres_.add(sphere).map([&](SphereId handle) {
    if (std::ranges::count(toys_, kind, &Toy::kind) >= own.most) {
      const auto oldest = std::ranges::find(toys_, kind, &Toy::kind);
      spheres_.remove(oldest->handle);
      toys_.erase(oldest);
    }
    const auto look = static_cast<std::uint32_t>(id != 0 ? mix(id) : choices_);
    const int ticks = ticks_in(own.seconds * (0.7 + 0.3 * dice.unit()));
    toys_.push_back({{id, kind, sphere, look, block, ticks, false, centre}, handle});
  });
}

bool Toys::remove(EntityId id) {
  const auto found = std::ranges::find(toys_, id, &Toy::id);
  if (found == toys_.end() || id == 0) {
    return false;
  }
  spheres_.remove(found->handle);
  toys_.erase(found);
  return true;
}

void Toys::set_velocity(EntityId id, const glm::vec3& velocity) {
  if (const auto found = std::ranges::find(toys_, id, &Toy::id); found != toys_.end()) {
    spheres_.set_velocity(found->handle, velocity);
  }
}

void Toys::burst(BlockPos cell, BlockId block) {
  Dice dice = choose();
  for (int i = 0; i < fragments_a_block; ++i) {
    const glm::vec3 way = scatter(dice);
    std::ignore = add(ToyKind::fragment, corner_of(cell) + glm::dvec3(0.5F + 0.38F * way),
                      2.0F * way + glm::vec3(0, 3.5F, 0), 0, block);
  }
}

void Toys::notice(const Box& changed) {
  spheres_.wake(changed);
  std::erase_if(toys_, [&](const Toy& toy) {
    return toy.is_stuck && changed.grown(1).contains(cell_of(toy.sphere.position));
  });
}

void Toys::follow_sphere(Toy& toy) {
  toy.sphere = spheres_.get(toy.handle).value();
  const bool has_landed =
      toy.sphere.touches_block || (toy.sphere.is_wet && toy.sphere.velocity.y < 0);
  if (toy.kind == ToyKind::drop && has_landed) {
    toy.ticks_left = std::min(toy.ticks_left, toy.sphere.is_wet ? 1 : ticks_in(0.15));
  } else if (toy.kind == ToyKind::gobbet && toy.sphere.touches_block) {
    toy.is_stuck = true;
    toy.ticks_left = std::min(toy.ticks_left, ticks_in(Toy::cooling_seconds));
    spheres_.remove(toy.handle);
  } else if (toy.kind == ToyKind::gobbet && has_landed) {
    toy.ticks_left = std::min(toy.ticks_left, ticks_in(1));
  }
}

std::span<const Strike> Toys::tick(const BlockQuery& world, std::span<const Pusher> pushers) {
  const std::span<const Strike> strikes =
      spheres_.step(world, static_cast<float>(tick_seconds), pushers);
  for (Toy& toy : toys_) {
    toy.position_before = toy.sphere.position;
    if (!toy.is_stuck && (!toy.sphere.asleep || spheres_.awake_count() > 0)) {
      follow_sphere(toy);
    }
    if (toy.id == 0 && --toy.ticks_left <= 0) {
      spheres_.remove(toy.handle);
    }
  }
  std::erase_if(toys_, [](const Toy& toy) { return toy.id == 0 && toy.ticks_left <= 0; });
  return strikes;
}

}  // namespace terrapin::game
