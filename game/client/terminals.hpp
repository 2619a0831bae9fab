// The phone, and the walls of `terminal` blocks that are in use. None of it is saved, so nothing in
// a world file can start a shell.
#pragma once

#include <glm/vec2.hpp>
#include <list>

#include "protocol/player_state.hpp"
#include "terminal/terminal.hpp"

namespace terrapin::game {

/// An upright rectangle of terminal blocks.
struct Wall {
  static constexpr int most_cells = 16;  ///< Each way.

  Box cells;
  Face front = Face::south;
  BlockId block = air;

  glm::ivec2 metres() const {
    return {cells.max[2 - axis_of(front)] - cells.min[2 - axis_of(front)] + 1,
            cells.max.y - cells.min.y + 1};
  }
  int area() const { return metres().x * metres().y; }
  glm::dvec3 middle() const {
    return (corner_of(cells.min) + corner_of(cells.max + normal_of(front)) + 1.0) / 2.0;
  }
  /// Columns and rows.
  glm::ivec2 letters() const;
};

/// The largest that holds a cell. Nothing if that is not the block `terminal`, or the face is not
/// upright.
std::optional<Wall> find_wall(const BlockQuery& world, BlockId terminal, BlockPos cell, Face front);

struct WallScreen {
  explicit WallScreen(const Wall& own) : wall(own), terminal(own.letters().x, own.letters().y) {}

  Wall wall;
  Terminal terminal;
};

class Terminals {
 public:
  static constexpr std::size_t most_walls = 8;

  Terminals();

  const std::list<std::shared_ptr<WallScreen>>& walls() const { return walls_; }

  /// That of any wall which it overlaps, or a new one.
  [[nodiscard]] Result<std::shared_ptr<WallScreen>> screen_for(const Wall& wall);
  /// A screen follows its wall as that grows and shrinks, and ends with its last block.
  void notice(const BlockQuery& world, const Box& changed);
  void close_walls() { walls_.clear(); }

  /// The one that gets every key. Null unless the focus is a screen that still exists.
  Terminal* focused(const Focus& focus);

  Terminal phone;
  std::weak_ptr<WallScreen> focused_wall;
  bool may_start_shells = false;

 private:
  std::list<std::shared_ptr<WallScreen>> walls_;
};

}  // namespace terrapin::game
