// Moves a creature's body by its steering.
#pragma once

#include "rules/creatures/creature.hpp"

namespace terrapin::game {

/// Standing at a place, at rest.
Creature make_creature(const Species& species, std::uint64_t seed, const glm::dvec3& position);

/// One tick of thinking and moving. It keeps a little way from the nearest player, and from the
/// creatures of `all` that `neighbours` names.
void live(Creature& creature, const Senses& senses, std::span<const Creature> all,
          std::span<const int> neighbours);

}  // namespace terrapin::game
