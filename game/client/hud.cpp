#include "client/hud.hpp"

#include <glm/common.hpp>

#include "client/hud_style.hpp"
#include "client/painter.hpp"
#include "sim/hands.hpp"
#include "sim/land.hpp"
#include "sim/memory.hpp"

namespace terrapin::game {
namespace {

constexpr float slot_size = 54;
constexpr float margin = 14;
constexpr double mebibyte = 1 << 20;

// Full until the last half second.
Rgba fading(Rgba colour, double seconds_left) {
  colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(seconds_left * 2, 0.0, 1.0));
  return colour;
}

std::string_view compass(double yaw_degrees) {
  constexpr std::array names{"north", "north-east", "east", "south-east",
                             "south", "south-west", "west", "north-west"};
  return names[std::lround(yaw_degrees / 45) % names.size()];
}

Line count_levels(const DrawList& drawn) {
  Line line("quarter tiles drawn, by level:");
  for (int level = 1; level <= max_level; ++level) {
    if (drawn.drawn[level] > 0) {
      line = Line("{}  {}: {}", std::string_view(line), level, drawn.drawn[level]);
    }
  }
  return line;
}

}  // namespace

Hud::Hud(Canvas canvas, IconSheet icons, TextureId icon_texture)
    : canvas_(std::move(canvas)), icons_(std::move(icons)), icon_texture_(icon_texture) {
  message_.reserve(256);
  say("Escape shows the controls");
}

Result<Hud> Hud::create(const Game& game, Renderer& renderer) {
  IconSheet icons(game.content, paint_textures(game.content));
  return renderer.add_texture(icons.image()).and_then([&](TextureId texture) {
    return Canvas::create(renderer).map(
        [&](Canvas canvas) { return Hud(std::move(canvas), std::move(icons), texture); });
  });
}

void Hud::say(std::string_view message, bool is_error) {
  message_ = message;
  message_is_error_ = is_error;
  message_until_ = age_seconds_ + 5 + static_cast<double>(message.size()) / 20;
}

void Hud::draw_crosshair(const Game& game) {
  const glm::vec2 middle = glm::floor(canvas_.size() / 2.0F);
  if (const Focus* focus = game.attention.focus()) {
    canvas_.text({middle.x, canvas_.size().y - margin}, focus->hint(), ink, {0.5F, 1});
    return;
  }
  const auto [block, hit] = aim(game);
  if (game.player.has_phone_out ||
      (block.hit() && block.block == game.content.terminal && axis_of(block.face) != 1)) {
    canvas_.text(middle + glm::vec2(0, 18),
                 game.player.has_phone_out ? "Tab to use the phone" : "Tab to use", ink, {0.5F, 0});
  } else if (hit) {
    const Species* species = find_species(hit->kind);
    const std::string_view verb =
        species != nullptr && species->seat_metres ? ": Tab to ride" : ": Tab to watch";
    canvas_.text(middle + glm::vec2(0, 18), Line("{}{}", hit->kind, species != nullptr ? verb : ""),
                 ink, {0.5F, 0});
  }
  for (const bool is_shadow : {true, false}) {
    for (const glm::vec2 arm : {glm::vec2(9, 1), glm::vec2(1, 9)}) {
      canvas_.fill(Rect{middle - arm, middle + arm}.grown(is_shadow ? 1 : 0),
                   is_shadow ? Rgba{0, 0, 0, 150} : ink);
    }
  }
}

void Hud::draw_hotbar(const Game& game) {
  const Player& player = game.player;
  const glm::vec2 size(slot_size * hotbar_size, slot_size);
  const glm::vec2 corner =
      glm::floor(glm::vec2((canvas_.size().x - size.x) / 2, canvas_.size().y - size.y - margin));
  const auto slot_rect = [&](int slot) {
    const glm::vec2 low = corner + glm::vec2(slot_size * static_cast<float>(slot), 0);
    return Rect{low, low + slot_size};
  };
  canvas_.fill(Rect{corner, corner + size}.grown(3), panel, 10);
  canvas_.fill(slot_rect(player.slot), {255, 255, 255, 18}, 8);
  for (int slot = 0; slot < hotbar_size; ++slot) {
    const BlockId block = player.hotbar[slot];
    canvas_.image(slot_rect(slot).grown(-7), icon_texture_,
                  {icons_.uv(block, {0, 0}), icons_.uv(block, {1, 1})});
  }
  canvas_.stroke(slot_rect(player.slot), accent, 8, 2.5F);

  held_since_ = std::exchange(held_, player.held()) == player.held() ? held_since_ : age_seconds_;
  std::array<char, 64> name{};
  const std::string_view id =
      std::string_view(game.world().blocks().type(held_).name).substr(0, name.size());
  std::ranges::replace_copy(id, name.begin(), '_', ' ');
  canvas_.text({canvas_.size().x / 2, corner.y - 10}, {name.data(), id.size()},
               fading(ink, held_since_ + 2.5 - age_seconds_), {0.5F, 1});
  if (player.flying) {
    canvas_.text({canvas_.size().x - margin, margin},
                 Line("flying at {:.3g} m/s", game.settings.fly_speed), ink, {1, 0});
  }
}

void Hud::draw_messages(const Game& game, const HudState& state) {
  const float width = canvas_.size().x - 4 * margin;
  glm::vec2 foot(margin + 8, canvas_.size().y - slot_size - 4 * margin);
  const auto card = [&](std::string_view text, Rgba colour, double seconds_left) {
    if (seconds_left > 0) {
      const glm::vec2 size = canvas_.measure(text, width);
      foot.y -= size.y;
      canvas_.fill(Rect{foot, foot + size}.grown(7), fading(panel, seconds_left), 6);
      canvas_.text(foot, text, fading(colour, seconds_left), {0, 0}, width);
      foot.y -= 18;
    }
  };
  if (state.console_line != nullptr) {
    card("/" + state.console_line->text() + "_", accent, 1);
    card(state.console_line->choices(), faint_ink, state.console_line->choices().empty() ? 0 : 1);
  }
  if (state.writing) {
    card("Type on the sign. Shift-Enter starts a line, and Enter finishes.", accent, 1);
  }
  card(message_, message_is_error_ ? alarm : ink, message_until_ - age_seconds_);
  if (const std::optional<Error> trouble = game.file->trouble()) {
    card(trouble->message + ". Your edits are kept, and saving is being tried again.", alarm, 1);
  }
}

void Hud::draw_details(const Game& game, const DrawList& drawn, const HudState& state) {
  const Player& player = game.player;
  const glm::dvec3& at = player.body.position;
  const WorldStats stats = game.world().stats();
  const Light light = game.world().light_at(cell_of(at)).value_or(Light{});
  const RayResult aim = player.aim(game.world());
  const std::array lines{
      Line("{:.0f} frames a second, {:.1f} ms", 1 / mean_frame_seconds_,
           1000 * mean_frame_seconds_),
      Line("{}", state.device_name),
      Line("position {:.2f}  {:.2f}  {:.2f}, facing {}", at.x, at.y, at.z,
           compass(player.yaw_degrees)),
      Line("biome {}; light: sky {}, block {} {} {}", biome_at(game.world(), cell_of(at)),
           light.sky, light.block[0], light.block[1], light.block[2]),
      aim.hit() ? Line("aiming at {}, {} {} {}", game.world().blocks().name(aim.block), aim.cell.x,
                       aim.cell.y, aim.cell.z)
                : Line("aiming at nothing"),
      Line("chunks: {} drawn; culled: {} by the frustum, {} hidden", drawn.drawn[0],
           drawn.outside_frustum, drawn.out_of_sight),
      count_levels(drawn),
      Line("{} chunks resident, {} quads", stats.chunks, stats.quads),
      Line("jobs: {} running, {} parts waiting", stats.jobs, stats.pending),
      Line("memory: {:.0f} MiB, of which meshes {:.0f}",
           static_cast<double>(resident_bytes()) / mebibyte,
           static_cast<double>(stats.mesh_bytes) / mebibyte),
  };
  glm::vec2 size(0, Canvas::line_height * lines.size() - 4);
  for (const Line& line : lines) {
    size.x = std::max(size.x, canvas_.measure(line).x);
  }
  glm::vec2 corner(margin + 8);
  canvas_.fill(Rect{corner, corner + size}.grown(9), panel, 6);
  for (const Line& line : lines) {
    canvas_.text(corner, line, ink);
    corner.y += Canvas::line_height;
  }
}

Overlay Hud::draw(const Game& game, const DrawList& drawn, const HudState& state,
                  glm::ivec2 pixels) {
  age_seconds_ += state.frame_seconds;
  mean_frame_seconds_ += (state.frame_seconds - mean_frame_seconds_) *
                         (mean_frame_seconds_ == 0 ? 1 : std::min(state.frame_seconds * 2, 1.0));
  canvas_.begin(pixels);
  if (game.attention.focus() == nullptr) {
    draw_hotbar(game);
  }
  draw_messages(game, state);
  if (state.details) {
    draw_details(game, drawn, state);
  }
  if (state.paused) {
    draw_pause_card(canvas_);
  } else {
    draw_crosshair(game);
  }
  return canvas_.end();
}

}  // namespace terrapin::game
