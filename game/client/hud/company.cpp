#include "client/hud/company.hpp"

#include <glm/geometric.hpp>
#include "client/hud/overlays.hpp"
#include "client/scene/avatar.hpp"
#include "client/scene/body_pose.hpp"
#include "client/ui/widgets.hpp"

namespace terrapin::game {
namespace {

constexpr double most_tag_metres = 64;
constexpr double tag_fading_metres = 12;
constexpr int most_tags = 40;
constexpr double chat_seconds = 14;
constexpr int most_passing_lines = 6;
constexpr float most_chat_width = 520;

}  // namespace

Rgba ink_of_player(std::string_view name) {
  const auto lighter = [colour = colour_of_player(name)](int shift) {
    return static_cast<std::uint8_t>(90 + (colour >> shift & 255) * 165 / 255);
  };
  return {lighter(16), lighter(8), lighter(0), 255};
}

// They show through walls, so that friends find each other; but not for one who sneaks.
void draw_name_tags(Canvas& canvas, const Client& client, const Camera& camera, double blend) {
  const WorldPen pen(canvas, camera);
  int count = 0;
  for (const PlayerState& other : client.state().others) {
    const glm::dvec3 top =
        feet_shown(client, other, blend) + glm::dvec3(0, 2.0 - 0.75 * other.animation.seated, 0);
    const double opacity =
        (most_tag_metres - glm::distance(top, camera.position)) / tag_fading_metres;
    const std::optional<glm::vec2> at = pen.locate(top);
    if (at && opacity > 0 && !other.sneaking && ++count <= most_tags) {
      const std::string_view name = shown_name(other.name);
      const glm::vec2 middle = *at - glm::vec2(0, 10);
      canvas.fill(Rect::around(middle, canvas.measure(name, Type::small) + glm::vec2(14, 6)),
                  faded(smoke, 0.8 * std::min(opacity, 1.0)), 6);
      canvas.text(middle, name, {faded(ink_of_player(name), opacity), centred, Type::small});
    }
  }
}

void draw_chat(Canvas& canvas, Rect& room, const Client& client, bool shows_all) {
  constexpr glm::vec2 border(8, 4);
  int count = 0;
  for (auto line = client.chat().rbegin(); line != client.chat().rend(); ++line) {
    const auto& [said, heard_at] = *line;
    const double opacity = shows_all ? 1 : heard_at + chat_seconds - client.state().seconds;
    const float indent = said.by.empty() ? 0 : canvas.measure(said.by).x + 10;
    const float width =
        std::max(std::min(room.size().x, most_chat_width) - indent - 2 * border.x, 80.0F);
    if (opacity <= 0 || (!shows_all && ++count > most_passing_lines)) {
      return;
    }
    const glm::vec2 size = canvas.measure(said.text, Type::body, width) + glm::vec2(indent, 0);
    if (size.y + 2 * border.y > room.size().y) {
      return;
    }
    const glm::vec2 corner = room.cut_bottom(size.y + 2 * border.y, 3).low + border;
    canvas.fill({corner - border, corner + size + border},
                faded(smoke, 0.85 * std::min(opacity, 1.0)), 6);
    canvas.text(corner, said.by, {faded(ink_of_player(said.by), opacity)});
    canvas.text(corner + glm::vec2(indent, 0), said.text,
                {.colour = faded(said.by.empty() ? faint_ink : ink, opacity), .wrap_width = width});
  }
}

}  // namespace terrapin::game
