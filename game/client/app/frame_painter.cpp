#include "client/app/frame_painter.hpp"

#include "client/camera.hpp"
#include "client/hud/company.hpp"
#include "client/hud/overlays.hpp"
#include "client/menus/world_pictures.hpp"
#include "client/scene/view.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {
namespace {

// Long enough for a dug block's light and mesh to show in the same frame.
constexpr std::chrono::microseconds edit_patience(3000);
// A shorter wait for the server is not worth a word.
constexpr double unremarked_wait_seconds = 0.3;
constexpr double unremarked_remote_wait_seconds = 1;

std::string_view tell_of_wait(const Client& client) {
  if (client.player().is_in_portal) {
    return "Loading the other side…";
  }
  if (client.is_waiting_for_backup()) {
    return "Writing the backup…";
  }
  return client.is_remote() ? "Waiting for the server…" : "Loading the land for that…";
}

}  // namespace

void FramePainter::begin(std::string world_name) {
  loading_.begin(std::move(world_name));
  details_ = {};
  detail_cuts_ = 0;
}

bool FramePainter::is_changing(const Client& client) const {
  return client.state().is_shared || shows_trouble_ != client.state().save_trouble.has_value() ||
         client.world().stats().pending > 0 || loading_.is_showing();
}

void FramePainter::draw_hud(const Console& console, const Camera& camera, const DrawList& terrain) {
  const Client& client = console.client;
  const Preferences& preferences = client.preferences;
  Canvas& canvas = interface_.canvas;
  const bool on_pad = interface_.ui.uses_pad;
  draw_overlays(canvas, client, camera, terrain, console.last_path);
  if (preferences.shows_hud) {
    draw_name_tags(canvas, client, camera, interface_.controls.blend());
    hud_.draw(canvas, client, interface_.icons, on_pad);
    interface_.tools.draw(canvas, client, camera, on_pad);
  }
  if (preferences.shows_details && !client.player().focus.is_screen()) {
    details_.draw(canvas, client, terrain, renderer_.device_name(), quality.chosen());
  } else if (preferences.shows_hud && !client.player().focus) {
    interface_.hints.draw(canvas, preferences.bindings, on_pad);
  }
}

void FramePainter::tell_of_troubles(const Client& client, Rect& room, double seconds) {
  Canvas& canvas = interface_.canvas;
  seconds_waited_ = client.is_waiting() ? seconds_waited_ + seconds : 0;
  if (seconds_waited_ >
      (client.is_remote() ? unremarked_remote_wait_seconds : unremarked_wait_seconds)) {
    draw_card(canvas, room, tell_of_wait(client), faint_ink);
  }
  const std::optional<Error>& trouble = client.state().save_trouble;
  shows_trouble_ = trouble.has_value();
  if (trouble) {
    draw_card(canvas, room,
              trouble->message + ". Your edits are kept, and saving is being tried again.", alarm);
  }
  draw_card(canvas, room, client.state().connection_trouble, alarm);
}

void FramePainter::draw_interface(Console& console, double seconds) {
  Client& client = console.client;
  Canvas& canvas = interface_.canvas;
  const bool is_covered = interface_.is_paused_by_menu();
  const bool is_chatting = interface_.mode() == Interface::Mode::chatting;
  const bool is_in_console = interface_.mode() == Interface::Mode::typing;
  loading_.draw(canvas);
  Rect room = canvas.area().grown(-14);
  const float legend = interface_.tools.is_placing() || client.player().selection ? 50 : 0;
  room.cut_bottom(is_covered ? 0 : slot_size + 36 + legend, 0);
  glm::vec2 caret = room.at(0.4F, 0.85F);  // a sign and a terminal draw their own text
  if (Screen* screen = interface_.screen()) {
    MenuContext context = interface_.context(client, {}, seconds);
    interface_.ui.begin();
    screen->show(interface_.ui, context);
    interface_.ui.end();
    room.cut_left(screen->covered_width(), 0);
    caret = interface_.ui.caret.value_or(caret);
  }
  if (interface_.keyboard.is_open) {
    interface_.keyboard.draw(canvas, is_in_console || is_chatting);
  }
  if (is_in_console) {
    caret = draw_console(canvas, room, interface_.line, console.commands());
  } else if (is_chatting) {
    caret = draw_typed_line(canvas, room, interface_.chat_line,
                            interface_.chat_line.empty() ? "Say something to everyone" : "");
  } else if (interface_.mode() == Interface::Mode::writing && !interface_.keyboard.is_open) {
    draw_card(canvas, room, "Type on the sign. Shift-Enter starts a line, and Enter finishes.",
              accent);
  }
  tell_of_troubles(client, room, seconds);
  if (!interface_.requests.takes_screenshot) {
    interface_.notices.draw(canvas, room, is_in_console && interface_.line.text().empty());
  }
  if (is_chatting || (client.preferences.shows_hud && interface_.screen() == nullptr)) {
    draw_chat(canvas, room, client, is_chatting);
  }
  if (interface_.is_typing(client)) {
    interface_.text_input.draw(canvas, caret, canvas.scale() / window_.density());
  }
  if (!interface_.has_focus && !is_covered && !client.state().is_shared) {
    canvas.fill(canvas.area(), well);
    canvas.text(canvas.area().at(0.5F, 0.4F), "Paused",
                {.anchor = centred, .type = Type::title, .shadow = true});
  }
}

void FramePainter::save_screenshot(Frame picture) {
  picture.resolution = 1;
  const std::filesystem::path folder = interface_.folders.data / "screenshots";
  std::filesystem::path path = folder / (time_stamp() + ".png");
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(path, ignored); ++number) {
    path = folder / fmt::format("{} ({}).png", time_stamp(), number);
  }
  if (interface_.notices.check(
          make_folder(folder)
              .and_then([&] { return renderer_.capture(picture); })
              .and_then([&](const Image& image) { return write_png(image, path); }))) {
    interface_.notices.say("Saved " + path.string());
  }
  ++interface_.pictures_owed;
}

void FramePainter::save_world_picture(Client& client) {
  const std::filesystem::path path = interface_.folders.picture_of(client.world_path());
  if (loading_.is_showing() || client.world_path().empty() || !make_folder(path.parent_path())) {
    return;
  }
  const glm::ivec2 size = WorldPictures::size;
  const Camera camera = look_out(client, static_cast<double>(size.x) / size.y);
  Frame picture = compose_frame(client, camera, client.land().draw_list(), size.x, size.y);
  quality.apply(picture);
  picture.resolution = 1;
  std::ignore = renderer_.capture(picture).and_then(
      [&](const Image& image) { return write_png(image, path); });
}

Result<> FramePainter::take_shot(Client& client, const std::filesystem::path& path) {
  scene_builder_.shows_hands = false;
  quality.choose_for_shot(client.preferences);
  return shoot(client, renderer_, scene_builder_, path);
}

Result<> FramePainter::draw_curtain(const Client& client, std::string world_name) {
  const glm::ivec2 size = window_.size();
  Canvas& canvas = interface_.canvas;
  Loading curtain;
  curtain.begin(std::move(world_name));
  return canvas.begin(size, client.preferences.interface_scale).and_then([&] {
    curtain.draw(canvas);
    Frame picture = compose_frame(client, {}, {}, size.x, size.y);
    picture.overlay = canvas.end();
    quality.apply(picture);
    return renderer_.present(picture);
  });
}

void FramePainter::tell_of_loading(const Client& client, const DrawList& terrain, double seconds) {
  if (const int cuts = client.world().stats().detail_cuts;
      cuts > std::exchange(detail_cuts_, cuts)) {
    interface_.notices.say(detail_lowered_note, true);
  }
  loading_.follow(client, terrain, seconds);
  if (!loading_.is_showing() && !first_warning.empty()) {
    interface_.notices.say(std::exchange(first_warning, {}), true);
  }
}

Result<> FramePainter::draw(Console& console, double seconds, Watch::time_point frame_start) {
  Client& client = console.client;
  const Preferences& preferences = client.preferences;
  const glm::ivec2 size = window_.size();
  if (preferences.shows_details) {
    details_.follow_aim(client);
  }
  const double blend = interface_.controls.blend();
  const Camera camera = look_out(client, static_cast<double>(size.x) / std::max(size.y, 1), blend);
  ++pictures_;
  interface_.pictures_owed = std::max(interface_.pictures_owed - 1, 0);
  interface_.notices.check(
      client.update_land(edit_patience));  // one can walk away from a damaged chunk
  if (Result<> begun = interface_.canvas.begin(size, preferences.interface_scale); !begun) {
    return begun;
  }
  const DrawList& terrain = client.land().draw_list();
  tell_of_loading(client, terrain, seconds);
  Frame picture = compose_frame(client, camera, terrain, size.x, size.y);
  if (const RayResult target = client.aim().block; target.hit() && preferences.shows_hud) {
    picture.outline = {target.cell, BlockCursor(client.world()).parts_at(target.cell)};
  }
  interface_.tools.add_preview(client, picture);
  if (!interface_.is_paused_by_menu()) {
    draw_hud(console, camera, terrain);
  }
  draw_interface(console, seconds);
  picture.overlay = interface_.canvas.end();
  if (Result<> uploaded = interface_.icons.upload(renderer_); !uploaded) {
    return uploaded;
  }
  scene_builder_.shows_hands = preferences.shows_hud || has_screen(client.player().in_hand());
  return scene_builder_.add_things(client, renderer_, picture, blend, true).and_then([&] {
    quality.apply(picture);
    if (std::exchange(interface_.requests.takes_screenshot, false)) {
      save_screenshot(picture);
    }
    if (!loading_.is_showing()) {
      const std::chrono::duration<double> worked = Watch::now() - frame_start;
      quality.note_frame(preferences, {seconds, renderer_.gpu_seconds(), worked.count()},
                         window_.refresh_hertz());
    }
    return renderer_.present(picture).map([&] { quality.note_picture(seconds); });
  });
}

}  // namespace terrapin::game
