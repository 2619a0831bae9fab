// All that an item or a special block can see and do, on behalf of the player who set it off.
// server/hands.cpp carries it out.
#pragma once

#include <string>
#include "rules/aiming.hpp"
#include "rules/content.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {

class Interaction {
 public:
  virtual ~Interaction() = default;

  virtual const PlayerState& player() const = 0;
  virtual const BlockQuery& world() const = 0;
  virtual const GameContent& content() const = 0;
  virtual Aim aim() const = 0;
  /// Whether a player or a creature is in the cell.
  virtual bool is_occupied(BlockPos cell) const = 0;
  /// Use no other chance, so that a replay is exact.
  virtual Dice choose() = 0;

  /// As one step to undo, with its sound. Cells that are not loaded are left out, and bodies are
  /// ignored: ask `is_occupied` first. Returns whether any changed.
  virtual bool set_blocks(std::span<const Placing> plan) = 0;
  /// A ball or a marble.
  virtual void launch(ToyKind kind, const glm::dvec3& centre, const glm::vec3& velocity) = 0;
  /// It does nothing to a creature.
  virtual void pick_up(EntityId toy) = 0;
  /// Shows the player a line of text.
  virtual void tell(std::string text) = 0;
  virtual void open_sign(BlockPos cell) = 0;
  virtual void enter_portal(BlockPos cell) = 0;
};

}  // namespace terrapin::game
