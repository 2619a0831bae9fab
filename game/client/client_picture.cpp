#include "client/client.hpp"
#include "client/hud/overlays.hpp"
#include "client/scene/view.hpp"
#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

// Long enough for a dug block's light and mesh to show in the same frame.
constexpr std::chrono::microseconds edit_patience(3000);

}  // namespace

void Client::draw_interface(const Camera& camera, const DrawList& terrain, double seconds) {
  const Game& game = *game_;
  const bool is_covered = !screens_.empty() && screens_.back()->pauses();
  if (!is_covered) {
    draw_overlays(canvas_, game, camera, terrain, console_->last_path);
    if (game.settings.shows_hud) {
      hud_.draw(canvas_, game, icons_, ui_.uses_pad);
      tools_.draw(canvas_, game, camera, ui_.uses_pad);
    }
    if (const Focus* focus = game.attention.focus();
        game.settings.shows_details && (focus == nullptr || !focus->takes_keys())) {
      details_.draw(canvas_, game, terrain, renderer_->device_name(), quality_.chosen());
    } else if (game.settings.shows_hud && game.attention.focus() == nullptr) {
      hints_.draw(canvas_, game.settings.bindings, ui_.uses_pad);
    }
  }
  loading_.draw(canvas_);
  Rect room = canvas_.area().grown(-14);
  const float legend = tools_.is_placing() || game.workshop.selection ? 50 : 0;
  room.cut_bottom(is_covered ? 0 : slot_size + 36 + legend, 0);
  glm::vec2 caret = room.at(0.4F, 0.85F);  // a sign and a terminal draw their own text
  if (!screens_.empty()) {
    MenuContext own = context({}, seconds);
    ui_.begin();
    screens_.back()->show(ui_, own);
    ui_.end();
    caret = ui_.caret.value_or(caret);
  }
  if (keyboard_.is_open) {
    keyboard_.draw(canvas_, mode_ == Mode::typing);
  }
  if (mode_ == Mode::typing) {
    caret = draw_console(canvas_, room, line_);
  } else if (mode_ == Mode::writing && !keyboard_.is_open) {
    draw_card(canvas_, room, "Type on the sign. Shift-Enter starts a line, and Enter finishes.",
              accent);
  }
  const std::optional<Error> trouble = game.file->trouble();
  shows_trouble_ = trouble.has_value();
  if (trouble) {
    draw_card(canvas_, room,
              trouble->message + ". Your edits are kept, and saving is being tried again.", alarm);
  }
  if (!requests_.takes_screenshot) {
    notices.draw(canvas_, room, mode_ == Mode::typing && line_.text().empty());
  }
  if (is_typing()) {
    text_input_.draw(canvas_, caret, canvas_.scale() / window_.density());
  }
  if (!has_focus_ && !is_covered) {
    canvas_.fill(canvas_.area(), well);
    canvas_.text(canvas_.area().at(0.5F, 0.4F), "Paused",
                 {.anchor = centred, .type = Type::title, .shadow = true});
  }
}

void Client::save_screenshot(Frame picture) {
  picture.resolution = 1;
  const std::filesystem::path folder = folders_.data / "screenshots";
  std::filesystem::path path = folder / (time_stamp() + ".png");
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(path, ignored); ++number) {
    path = folder / fmt::format("{} ({}).png", time_stamp(), number);
  }
  if (notices.check(make_folder(folder)
                        .and_then([&] { return renderer_->capture(picture); })
                        .and_then([&](const Image& image) { return write_png(image, path); }))) {
    notices.say("Saved " + path.string());
  }
  ++pictures_owed_;
}

Result<> Client::draw_curtain(std::string name) {
  const glm::ivec2 size = window_.size();
  Loading curtain;
  curtain.begin(std::move(name));
  return survive_lack_of_memory(canvas_.begin(size, game_->settings.interface_scale).and_then([&] {
    curtain.draw(canvas_);
    Frame picture = compose_frame(*game_, {}, {}, size.x, size.y);
    picture.overlay = canvas_.end();
    quality_.apply(picture);
    return renderer_->present(picture);
  }));
}

Result<> Client::draw(double seconds) {
  Game& game = *game_;
  const glm::ivec2 size = window_.size();
  const Camera camera =
      game.look_out(static_cast<double>(size.x) / std::max(size.y, 1), controls_.blend());
  ++pictures_;
  pictures_owed_ = std::max(pictures_owed_ - 1, 0);
  notices.check(game.world().update(edit_patience));  // one can walk away from a damaged chunk
  return canvas_.begin(size, game.settings.interface_scale).and_then([&] {
    if (const int cuts = game.world().stats().detail_cuts;
        cuts > std::exchange(detail_cuts_, cuts)) {
      notices.say(detail_lowered_note, true);
    }
    const DrawList& terrain = game.world().draw_list();
    loading_.follow(game, terrain, seconds);
    if (!loading_.is_showing() && !first_warning.empty()) {
      notices.say(std::exchange(first_warning, {}), true);
    }
    Frame picture = compose_frame(game, camera, terrain, size.x, size.y);
    if (const RayResult target = aim(game).block; target.hit() && game.settings.shows_hud) {
      picture.outline = {target.cell, BlockCursor(game.world()).parts_at(target.cell)};
    }
    tools_.add_preview(game, picture);
    draw_interface(camera, terrain, seconds);
    picture.overlay = canvas_.end();
    scene_builder_.shows_hands = game.settings.shows_hud || game.player.has_phone_out;
    return scene_builder_.add_things(game, *renderer_, picture, controls_.blend(), true)
        .and_then([&] {
          quality_.apply(picture);
          if (std::exchange(requests_.takes_screenshot, false)) {
            save_screenshot(picture);
          }
          if (!loading_.is_showing()) {
            const std::chrono::duration<double> worked = Watch::now() - frame_start_;
            quality_.note_frame(game.settings, {seconds, renderer_->gpu_seconds(), worked.count()},
                                window_.refresh_hertz());
          }
          return renderer_->present(picture).map([&] { quality_.note_picture(seconds); });
        });
  });
}

}  // namespace terrapin::game
