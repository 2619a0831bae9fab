// All that moves in one dimension, but the player. It is simulated within an area, and sleeps
// beyond.
#pragma once

#include <string>

#include "sim/creatures/fountains.hpp"
#include "sim/creatures/wildlife.hpp"

namespace terrapin::game {

struct EntityHit {
  EntityId id = 0;
  std::string_view kind;
  double metres = 0;
};

class Entities {
 public:
  static constexpr int most_spawned_creatures = 200;

  /// It borrows the first two.
  Entities(const World& world, const GameContent& content, std::uint64_t seed, bool has_wildlife,
           Simd simd);

  std::span<const Creature> creatures() const { return creatures_; }
  /// Null if it is no creature. Valid until the next tick.
  Creature* find_creature(EntityId id);
  const Creature* find_creature(EntityId id) const;

  /// The middle of its underside goes there, or else to the nearest free place. More
  /// than one make a heap, and the id is that of the first. Load around it beforehand.
  [[nodiscard]] Result<EntityId> spawn(std::string_view kind, const glm::dvec3& position,
                                       int count = 1);
  [[nodiscard]] Result<EntityId> launch(ToyKind kind, const glm::dvec3& centre,
                                        const glm::vec3& velocity);
  bool remove(EntityId id);
  /// The nearest along a unit direction.
  std::optional<EntityHit> pick(const glm::dvec3& from, const glm::dvec3& direction,
                                double most_metres) const;

  void notice(const Box& changed);
  /// Balls may knock the player, unless they ride.
  void tick(const Box& area, Body& player, bool is_riding);
  /// Keeps each creature that is penned. Ticks do that too, a creature at a time.
  void find_penned(const Box& area);

  /// What is saved, as JSON. Writing allocates nothing once `out` has grown.
  void write(std::string& out) const;
  [[nodiscard]] Result<> read(std::string_view text);

  Toys toys;

 private:
  void move_toys(const BlockQuery& near, Body& player, bool is_riding);

  const World& world_;
  const GameContent& content_;
  std::uint64_t seed_;
  std::optional<Wildlife> wildlife_;
  Fountains fountains_;
  Pathfinder pathfinder_;
  std::vector<Creature> creatures_;
  std::vector<Pusher> pushers_;
  EntityId next_id_ = 1;
  std::int64_t ticks_ = 0;
};

}  // namespace terrapin::game
