#include "client/terminals.hpp"

#include <fmt/format.h>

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

// Dusk over two ranges of hills, which reads from arm's length.
std::string lock_screen() {
  std::string text = "\x1B[?25l\x1B[H";
  for (int row = 0; row < 24; ++row) {
    text += fmt::format("\x1B[{};1H", row + 1);
    for (int column = 0; column < 80; ++column) {
      const bool is_sun = (column - 56) * (column - 56) + 4 * (row - 11) * (row - 11) < 70;
      glm::ivec3 colour =
          is_sun ? glm::ivec3(255, 226, 150) : glm::ivec3(36 + 13 * row, 70 + 6 * row, 150 - row);
      colour = row > 9 + std::abs(column % 48 - 22) / 3 ? glm::ivec3(48, 92, 110) : colour;
      colour = row > 16 + std::abs((column + 8) % 36 - 18) / 6 ? glm::ivec3(22, 62, 58) : colour;
      text += fmt::format("\x1B[48;2;{};{};{}m ", std::min(colour.r, 255), colour.g, colour.b);
    }
  }
  return text + "\x1B[22;29H\x1B[1mTab starts a shell here\x1B[0m";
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
  Wall best{{cell, cell}, front, terminal};
  for (int bottom = reach(cell, 1, -1); bottom <= cell.y; ++bottom) {
    Wall wall{Box{cell, cell}, front, terminal};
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
  phone.print(lock_screen());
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

Terminal* Terminals::focused(const Focus& focus) {
  if (focus.kind == Focus::Kind::held_screen) {
    return &phone;
  }
  return focus.kind == Focus::Kind::wall_screen && !focused_wall.expired()
             ? &focused_wall.lock()->terminal
             : nullptr;
}

void Terminals::notice(const BlockQuery& world, const Box& changed) {
  walls_.remove_if([&](const std::shared_ptr<WallScreen>& screen) {
    const Wall old = screen->wall;
    if ((old.cells.grown(1) & changed).empty()) {
      return false;
    }
    std::optional<Wall> largest;
    for_each_cell(old.cells, [&](BlockPos p) {
      const std::optional<Wall> wall = largest && largest->cells.contains(p)
                                           ? std::nullopt
                                           : find_wall(world, old.block, p, old.front);
      largest = wall && (!largest || wall->area() > largest->area()) ? wall : largest;
    });
    if (largest) {
      fit(*screen, *largest);
    }
    return !largest;
  });
}

}  // namespace terrapin::game
