#include <glm/geometric.hpp>

#include "terrapin/physics/body.hpp"

namespace terrapin {

bool has_room(const BlockQuery& world, const Body& body) {
  constexpr double flush_metres = 1e-6;
  const glm::dvec3 half(body.width_metres / 2, 0, body.width_metres / 2);
  const glm::dvec3 low = body.position - half + flush_metres;
  const glm::dvec3 high =
      body.position + half + glm::dvec3(0, body.height_metres, 0) - flush_metres;
  BlockCursor cursor(world);
  bool is_free = true;
  for_each_cell(body.cells(), [&](BlockPos p) {
    const Cell cell = cursor.at(p);
    const auto is_met = [&](const ShapeBox& box) {
      return glm::all(glm::lessThan(low, corner_of(p) + box.high)) &&
             glm::all(glm::greaterThan(high, corner_of(p) + box.low));
    };
    is_free = is_free && cell.presence == Presence::loaded &&
              (!world.blocks().traits(cell.block).solid ||
               std::ranges::none_of(cursor.parts_at(p), is_met));
  });
  return is_free;
}

std::optional<glm::dvec3> find_room(const BlockQuery& world, const Body& body, int radius_cells) {
  if (has_room(world, body)) {
    return body.position;
  }
  std::optional<glm::dvec3> best;
  Body moved = body;
  const BlockPos middle = cell_of(body.position);
  for_each_cell(Box{middle, middle}.grown(radius_cells), [&](BlockPos p) {
    // On a corner, a wide body fits two cells each way.
    for (const double inset : {0.5, 0.0}) {
      moved.position = corner_of(p) + glm::dvec3(inset, 0, inset);
      if ((!best ||
           glm::distance(moved.position, body.position) < glm::distance(*best, body.position)) &&
          has_room(world, moved)) {
        best = moved.position;
      }
    }
  });
  return best;
}

}  // namespace terrapin
