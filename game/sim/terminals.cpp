#include "sim/terminals.hpp"

#include <fmt/core.h>

namespace terrapin::game {
namespace {

constexpr glm::ivec2 phone_letters(80, 24);
constexpr int columns_a_metre = 20;
constexpr glm::ivec2 least_letters(40, 6);
constexpr glm::ivec2 most_letters(132, 50);

void fit(WallScreen& screen, const Wall& wall) {
  if (wall.letters() != screen.wall.letters()) {
    screen.terminal.resize(wall.letters().x, wall.letters().y);
  }
  screen.wall = wall;
}

}  // namespace

// A letter is twice as tall as it is wide.
glm::ivec2 Wall::letters() const {
  const glm::ivec2 size = metres();
  const int columns =
      std::clamp(std::min(columns_a_metre * size.x, 2 * most_letters.y * size.x / size.y),
                 least_letters.x, most_letters.x);
  return {columns, std::clamp(columns * size.y / size.x / 2, least_letters.y, most_letters.y)};
}

std::optional<Wall> find_wall(const BlockQuery& world, BlockId terminal, BlockPos cell,
                              Face front) {
  BlockCursor cursor(world);
  if (terminal == air || axis_of(front) == 1 || cursor.at(cell).block != terminal) {
    return std::nullopt;
  }
  const int across = 2 - axis_of(front);
  const auto reach = [&](BlockPos from, int axis, int step) {
    do {
      from[axis] += step;
    } while (std::abs(from[axis] - cell[axis]) < Wall::most_cells &&
             cursor.at(from).block == terminal);
    return from[axis] - step;
  };
  // For each span of rows, the width that they all have.
  Wall best{{cell, cell}, front};
  for (int bottom = reach(cell, 1, -1); bottom <= cell.y; ++bottom) {
    Wall wall{Box{cell, cell}, front};
    wall.cells.min[across] -= Wall::most_cells;
    wall.cells.max[across] += Wall::most_cells;
    wall.cells.min.y = bottom;
    for (int top = bottom; top <= std::min(reach(cell, 1, 1), bottom + Wall::most_cells - 1);
         ++top) {
      const BlockPos row{cell.x, top, cell.z};
      wall.cells.max.y = top;
      wall.cells.min[across] = std::max(wall.cells.min[across], reach(row, across, -1));
      wall.cells.max[across] = std::min({wall.cells.max[across], reach(row, across, 1),
                                         wall.cells.min[across] + Wall::most_cells - 1});
      best = top >= cell.y && wall.area() > best.area() ? wall : best;
    }
  }
  return best;
}

Terminals::Terminals() : phone(phone_letters.x, phone_letters.y) {
  phone.print("\x1B[?25l\x1B[12;30H\x1B[1mTab\x1B[0m starts a shell here");
}

Result<std::shared_ptr<WallScreen>> Terminals::screen_for(const Wall& wall) {
  for (const std::shared_ptr<WallScreen>& screen : walls_) {
    if (!(screen->wall.cells & wall.cells).empty()) {
      fit(*screen, wall);
      return screen;
    }
  }
  if (walls_.size() == most_walls) {
    walls_.remove_if([](const auto& screen) { return !screen->terminal.is_running(); });
  }
  if (walls_.size() == most_walls) {
    return fail(fmt::format("{} walls have shells already; `exit` one first", most_walls));
  }
  return walls_.emplace_back(std::make_shared<WallScreen>(wall));
}

void Terminals::notice(const BlockQuery& world, BlockId terminal, const Box& changed) {
  walls_.remove_if([&](const std::shared_ptr<WallScreen>& screen) {
    const Wall old = screen->wall;
    if ((old.cells.grown(1) & changed).empty()) {
      return false;
    }
    std::optional<Wall> largest;
    for_each_cell(old.cells, [&](BlockPos p) {
      const std::optional<Wall> wall = largest && largest->cells.contains(p)
                                           ? std::nullopt
                                           : find_wall(world, terminal, p, old.front);
      largest = wall && (!largest || wall->area() > largest->area()) ? wall : largest;
    });
    if (largest) {
      fit(*screen, *largest);
    }
    return !largest;
  });
}

}  // namespace terrapin::game
