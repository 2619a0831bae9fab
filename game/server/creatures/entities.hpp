// All that moves in one level, apart from players. It is simulated within their areas, and sleeps
// beyond.
#pragma once

#include "rules/creatures/fountains.hpp"
#include "server/creatures/creature_grid.hpp"
#include "server/creatures/wildlife.hpp"

namespace terrapin::game {

class Entities {
 public:
  static constexpr int most_spawned_creatures = 200;

  /// It borrows the first two.
  Entities(const World& world, const GameContent& content, std::uint64_t seed, bool has_wildlife,
           Simd simd);

  /// In the order of their ids.
  std::span<const Creature> creatures() const { return creatures_; }
  /// Null if it is no creature. Valid until the next tick.
  Creature* find_creature(EntityId id);
  bool has_creature_in(BlockPos cell) const;
  /// Those within a distance of a point, on the map.
  void write_near(const glm::dvec3& point, double metres, Snapshot& snapshot) const;

  /// The middle of its underside goes there, or else to the nearest free place. More
  /// than one make a heap, and the id is that of the first. Load around it beforehand.
  [[nodiscard]] Result<EntityId> spawn(std::string_view kind, const glm::dvec3& position,
                                       int count = 1);
  [[nodiscard]] Result<EntityId> launch(ToyKind kind, const glm::dvec3& centre,
                                        const glm::vec3& velocity);
  /// These two bring back what was saved, in the order of its ids. One whose id is taken gets the
  /// next.
  void restore(Creature creature);
  [[nodiscard]] Result<> restore(EntityId id, ToyKind kind, const glm::dvec3& centre,
                                 const glm::vec3& velocity);
  bool remove(EntityId id);

  void notice(const Box& changed);
  /// Balls may knock the players who do not ride. There must be at least one player.
  void tick(std::span<const Box> areas, std::span<Player* const> players);
  /// Keeps each creature that is penned. Ticks do that too, a creature at a time.
  void find_penned(std::span<const Box> areas);

  Toys toys;

 private:
  EntityId claim_id(EntityId wanted);
  void take_census(std::span<const Box> areas, std::int64_t number);
  void move_toys(std::span<Player* const> players);

  const World& world_;
  const GameContent& content_;
  std::uint64_t seed_;
  SimulatedLand near_;
  PlayerRow row_;
  std::vector<BlockPos> local_cells_;  // of the players in this process
  std::optional<Wildlife> wildlife_;
  Fountains fountains_;
  Pathfinder pathfinder_;
  std::vector<Creature> creatures_;
  CreatureGrid grid_;
  std::vector<Pusher> pushers_;  // the creatures, and then the players on foot
  std::vector<Body*> bodies_on_foot_;
  EntityId next_id_ = 1;
  std::int64_t ticks_ = 0;
};

}  // namespace terrapin::game
