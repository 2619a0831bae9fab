// Moves a creature's body by its steering.
#pragma once

#include "sim/creatures/creature.hpp"

namespace terrapin::game {

/// Standing at a place, at rest.
Creature make_creature(const Species& species, std::uint64_t seed, const glm::dvec3& position);

/// One tick of thinking and moving. It keeps a little way from the player and the `others`, itself
/// among them.
void live(Creature& creature, const Senses& senses, std::span<const Creature> others);

}  // namespace terrapin::game
