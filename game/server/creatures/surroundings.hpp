// What creatures need to know of a level's players, found without looking at them all.
#pragma once

#include "server/player.hpp"

namespace terrapin::game {

/// The world within the players' areas. What else happens to be loaded must make no difference to a
/// replay.
class SimulatedLand final : public BlockQuery {
 public:
  explicit SimulatedLand(const BlockQuery& world) : world_(world) {}

  /// Each must reach the ceiling. It does nothing unless they have changed.
  void cover(std::span<const Box> areas);

  const BlockTable& blocks() const override { return world_.blocks(); }
  Box limits() const override { return world_.limits(); }
  const Chunk* chunk_at(ChunkPos pos) const override;
  bool contains(ChunkPos pos) const;

 private:
  const BlockQuery& world_;
  std::vector<Box> areas_;
  std::vector<std::array<int, 3>> floors_;  // x, z and the lowest y of each area's columns; sorted
};

/// From west to east.
class PlayerRow {
 public:
  /// Once a tick. There must be at least one.
  void rebuild(std::span<Player* const> players);

  glm::dvec3 nearest_position(const glm::dvec3& point) const;

  struct Entry {
    glm::dvec3 position;
    Player* player;
  };
  /// Those within so many metres, east or west.
  std::span<const Entry> beside(const glm::dvec3& point, double metres) const;

 private:
  std::vector<Entry>::const_iterator first_from(double x) const;

  std::vector<Entry> entries_;
};

}  // namespace terrapin::game
