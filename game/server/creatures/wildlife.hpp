// Creatures that appear by themselves. Each square of the map has its own herd, or none, by a hash
// and its biome; so the same animals are there on each visit, and none need be saved.
#pragma once

#include "rules/creatures/creature.hpp"
#include "server/creatures/surroundings.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

class Wildlife {
 public:
  static constexpr int most_wild = 64;  ///< For each area.
  static constexpr int most_wild_in_all = 512;

  explicit Wildlife(std::uint64_t seed);

  /// Adds the herds whose places have come into any area, without their ids, and removes the wild
  /// creatures that are far outside them all. `near` is the world within those areas.
  void follow(const World& world, const SimulatedLand& near, std::span<const Box> areas,
              std::vector<Creature>& creatures);

 private:
  // False if it must be tried again.
  bool settle_square(const World& world, const BlockQuery& near, ColumnPos square,
                     std::ptrdiff_t most, std::vector<Creature>& creatures) const;

  std::uint64_t seed_;
  std::vector<ColumnPos> settled_;  // these two are sorted
  std::vector<ColumnPos> remembered_;
};

/// Whether something that was built keeps it to a small piece of ground.
bool is_penned(const Creature& creature, const World& world, const Senses& senses);

}  // namespace terrapin::game
