#include "client/hud/overlays.hpp"

#include <glm/geometric.hpp>

#include "client/ui/widgets.hpp"

namespace terrapin::game {
namespace {

constexpr int grid_cells = 4;

void draw_borders(const WorldPen& pen, const Camera& camera) {
  const Box chunk = box_of(chunk_of(cell_of(camera.position)));
  const glm::dvec3 low = corner_of(chunk.min);
  for (int axis = 0; axis < 3; ++axis) {
    for (int step = grid_cells; step < chunk_size; step += grid_cells) {
      const auto corner = [&](int i) {
        glm::dvec3 at = low;
        at[axis] += step;
        at[(axis + 1) % 3] += i % 4 == 1 || i % 4 == 2 ? chunk_size : 0;
        at[(axis + 2) % 3] += i % 4 >= 2 ? chunk_size : 0;
        return at;
      };
      for (int i = 0; i < 4; ++i) {
        pen.line(corner(i), corner(i + 1), faded(accent, 0.35), 1);
      }
    }
  }
  for_each_cell({{-1, 0, -1}, {2, 0, 2}}, [&](BlockPos post) {
    const glm::dvec3 foot = low + corner_of(post) * double{chunk_size};
    pen.line(foot - glm::dvec3(0, chunk_size, 0), foot + glm::dvec3(0, 2 * chunk_size, 0),
             faded(alarm, 0.8), 1.5F);
  });
  pen.box(chunk, accent, 2.5F);
}

// From its last cell to its first.
void draw_route(const WorldPen& pen, glm::dvec3 from, std::span<const BlockPos> cells,
                Rgba colour) {
  for (std::size_t left = cells.size(); left > 0; --left) {
    const glm::dvec3 to = corner_of(cells[left - 1]) + glm::dvec3(0.5, 0.1, 0.5);
    pen.line(std::exchange(from, to), to, colour, 3);
    pen.line(to, to + glm::dvec3(0, 0.25, 0), ink, 2);
  }
}

void draw_legend(Canvas& canvas, const DrawList& drawn) {
  glm::vec2 at = canvas.area().at(0, 1) + glm::vec2(14, -20);
  for (int level = 1; level <= max_level; ++level) {
    if (drawn.drawn[level] > 0) {
      canvas.fill({at - glm::vec2(6, 10), at + glm::vec2(112, 10)}, smoke);
      canvas.fill(Rect::around(at + glm::vec2(6, 0), {12, 12}), colour_of_level(level), 3);
      canvas.text(at + glm::vec2(20, 0), Line("{} m cells", 1 << level),
                  {ink, from_left, Type::small});
      at.y -= 20;
    }
  }
}

}  // namespace

glm::vec3 WorldPen::in_view(const glm::dvec3& point) const {
  const glm::vec3 offset(point - camera_.position);
  return {glm::dot(offset, camera_.right()) /
              (camera_.half_height() * static_cast<float>(camera_.aspect)),
          -glm::dot(offset, camera_.up()) / camera_.half_height(),
          glm::dot(offset, camera_.forward())};
}

glm::vec2 WorldPen::on_canvas(const glm::vec3& p) const {
  return canvas_.area().at(0.5F + p.x / p.z / 2, 0.5F + p.y / p.z / 2);
}

std::optional<glm::vec2> WorldPen::locate(const glm::dvec3& point) const {
  const glm::vec3 p = in_view(point);
  return std::max(std::abs(p.x), std::abs(p.y)) < p.z ? std::optional(on_canvas(p)) : std::nullopt;
}

void WorldPen::line(const glm::dvec3& from, const glm::dvec3& to, Rgba colour,
                    float thickness) const {
  glm::vec3 a = in_view(from);
  glm::vec3 b = in_view(to);
  for (const glm::vec3 inward :
       {glm::vec3(1, 0, 1), glm::vec3(-1, 0, 1), glm::vec3(0, 1, 1), glm::vec3(0, -1, 1)}) {
    const float first = glm::dot(a, inward) - 1e-3F;
    const float second = glm::dot(b, inward) - 1e-3F;
    if (first < 0 && second < 0) {
      return;
    }
    if (first < 0 || second < 0) {
      (first < 0 ? a : b) = glm::mix(a, b, first / (first - second));
    }
  }
  canvas_.line(on_canvas(a), on_canvas(b), colour, thickness);
}

void WorldPen::box(const Box& cells, Rgba colour, float thickness) const {
  const Box corners{cells.min, cells.max + BlockPos{1, 1, 1}};
  for (int edge = 0; edge < 12; ++edge) {
    const int axis = edge / 4;
    BlockPos from = corners.min;
    from[(axis + 1) % 3] = ((edge & 1) != 0 ? corners.max : corners.min)[(axis + 1) % 3];
    from[(axis + 2) % 3] = ((edge & 2) != 0 ? corners.max : corners.min)[(axis + 2) % 3];
    BlockPos to = from;
    to[axis] = corners.max[axis];
    line(corner_of(from), corner_of(to), colour, thickness);
  }
}

void draw_overlays(Canvas& canvas, const Client& client, const Camera& camera,
                   const DrawList& drawn, std::span<const BlockPos> last_path) {
  const WorldPen pen(canvas, camera);
  if (client.preferences.shows_borders) {
    draw_borders(pen, camera);
  }
  if (client.preferences.shows_paths) {
    for (const RouteState& route : client.state().routes) {
      draw_route(pen, route.from, std::span(route.cells).first(route.size), {110, 220, 255, 255});
    }
    if (!last_path.empty()) {
      draw_route(pen, corner_of(last_path.back()) + 0.5, last_path, leaf);
    }
  }
  if (client.preferences.debug_view == DebugView::levels) {
    draw_legend(canvas, drawn);
  }
}

}  // namespace terrapin::game
