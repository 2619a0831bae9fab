// A block of cells to carve a Model in.
#pragma once

#include <glm/vec3.hpp>

#include "gen/models.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::gen {

class Sculpture {
 public:
  /// `size` runs from 0, the smallest of a species, to 1.
  Sculpture(std::uint64_t seed, float size);

  /// From `least` to `most`, by size.
  float sized(float least, float most) const { return least + (most - least) * size_; }
  /// From `least` to `most`, by chance.
  float any(float least, float most) { return least + (most - least) * dice.unit(); }
  /// A level step from the axis.
  static glm::vec3 outward(float degrees, float metres);

  void put(BlockPos p, Role role);
  void fill(const Box& box, Role role);
  /// Foliage only fills what is empty.
  void leaf(BlockPos p, Role role);
  /// A line of cells that join by their faces.
  void limb(const glm::vec3& from, const glm::vec3& to, Role role, bool soft = false);
  /// A ragged ellipsoid, `above` metres high over its middle and `below` under it.
  void blob(const glm::vec3& middle, float radius, float above, float below, Role role,
            bool soft = true);
  /// One layer of foliage.
  void disc(const glm::vec3& middle, float radius, Role role) {
    blob(middle, radius, 0.5F, 0.5F, role);
  }
  /// Strands that hang from the rim of the foliage.
  void droop(float chance, int longest, Role role);

  /// Drops whatever does not hold on to the ground.
  Model finish();

  Dice dice;

 private:
  struct Cell {
    Role role = Role::none;
    bool soft = false;
    bool held = false;
  };

  Cell& at(BlockPos p);
  void mark_held();

  float size_;
  std::vector<Cell> cells_;
  std::array<int, Model::side * Model::side> held_heights_{};  // by column
};

BlockPos nearest_cell(const glm::vec3& point);

/// Each makes its own species, and leaves the others alone.
void sculpt_tree(Species species, Sculpture& tree);
void sculpt_landmark(Species species, Sculpture& mark);

}  // namespace terrapin::gen
