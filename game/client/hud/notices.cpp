#include "client/hud/notices.hpp"

#include "client/ui/style.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_bytes = 700;

}  // namespace

void Notices::say(std::string_view text, bool is_error) {
  if (latest() != text) {
    std::ranges::rotate(notices_, notices_.end() - 1);
  }
  Notice& notice = notices_.front();
  notice.text = text.size() > most_bytes
                    ? std::string(text.substr(0, text.rfind(' ', most_bytes))).append(" …")
                    : text;
  notice.is_error = is_error;
  notice.seconds_left =
      std::min(3 + static_cast<double>(notice.text.size()) / (is_error ? 10 : 20), 15.0);
}

void Notices::dismiss() {
  for (Notice& notice : notices_) {
    notice.seconds_left = 0;
  }
}

bool Notices::advance(double seconds) {
  bool is_fading = false;
  for (Notice& notice : notices_) {
    is_fading |= notice.seconds_left > 0 && notice.seconds_left - seconds < 0.5;
    notice.seconds_left -= std::min(seconds, 0.5);
  }
  return is_fading;
}

void Notices::draw(Canvas& canvas, Rect& room, bool with_old_ones) const {
  for (const Notice& notice : notices_) {
    draw_card(canvas, room, notice.text, notice.is_error ? alarm : ink,
              with_old_ones ? 1 : 2 * notice.seconds_left);
  }
}

void draw_card(Canvas& canvas, Rect& room, std::string_view text, Rgba colour, double opacity) {
  constexpr float border = 7;
  const float width = room.size().x - 2 * border;
  const glm::vec2 size = canvas.measure(text, Type::body, width);
  if (opacity > 0 && !text.empty() && size.y + 2 * border < room.size().y) {
    const glm::vec2 corner = room.cut_bottom(size.y + 2 * border, 4).low + border;
    canvas.fill(Rect{corner, corner + size}.grown(border), faded({8, 14, 18, 235}, opacity), 7);
    canvas.text(corner, text, {.colour = faded(colour, opacity), .wrap_width = width});
  }
}

}  // namespace terrapin::game
