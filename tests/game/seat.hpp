// The whole game in a window of this process, a frame at a time, with made-up events.
#pragma once

#include "client/app/app.hpp"
#include "game/desktop.hpp"
#include "game/virtual_pad.hpp"
#include "platform/text.hpp"
#include "server/play.hpp"

namespace terrapin::test {

class Seat : public testing::Test {
 protected:
  Seat() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    GameOptions options = flat_options();
    options.world = must(worlds.current());
    options.settings.view_metres = 32;
    options.settings.listen = "127.0.0.1:0";
    options.waits_for_land = false;
    const auto open_world = [](const WorldChoice& choice, const Settings& settings) {
      GameOptions own{choice.world, choice.seed, choice.generator, choice.seed_if_none,
                      choice.base,  {},          settings};
      own.waits_for_land = false;
      return SinglePlayer::open(own).map([](SinglePlayer game) { return std::move(game.client); });
    };
    app = must(App::create(must(SinglePlayer::open(options)).client, window,
                           {folders, open_world, [this](std::string_view text) { reply = text; }}));
    must(load_surroundings(client()));
    pad.emplace();
    step();
  }

  Client& client() const { return *app->client(); }
  Interface& interface() const { return app->interface(); }

  /// One frame; and then more, in which no time passes, until the server has answered.
  void step(double seconds = 0.02) const {
    must(app->frame(seconds));
    while (client().is_waiting()) {
      must(app->frame(0));
    }
  }
  static void send(SDL_Event event) { SDL_PushEvent(&event); }
  static void hold(SDL_Scancode code, bool down, int modifiers = 0) {
    send({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                  .keysym = {code, SDL_GetKeyFromScancode(code), static_cast<Uint16>(modifiers)}}});
  }
  void key(SDL_Scancode code, int modifiers = 0) const {
    hold(code, true, modifiers);
    hold(code, false, modifiers);
    step();
  }
  void type(std::string_view text) const {
    hold(SDL_SCANCODE_UNKNOWN, true);
    for (const char letter : text) {
      send({.text = {.type = SDL_TEXTINPUT, .text = {letter}}});
    }
    step();
  }
  void click(glm::vec2 at, int clicks = 1) const {
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
      send({.button = {.type = type,
                       .button = SDL_BUTTON_LEFT,
                       .clicks = static_cast<Uint8>(clicks),
                       .x = static_cast<int>(at.x),
                       .y = static_cast<int>(at.y)}});
    }
    step();
  }
  void click(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      click(rect_of(name).middle());
    }
  }
  Rect rect_of(std::string_view name) const {
    const std::optional<Rect> rect = interface().ui.locate(name);
    return rect ? *rect : throw std::runtime_error(fmt::format("there is no '{}'", name));
  }
  /// The buttons' names, with spaces between.
  void press(std::string_view names) {
    for (const std::string_view name : split(names, ' ')) {
      Bindings lookup;
      must(lookup.bind_pad(Control::pause, name));
      for (const bool down : {true, false}) {
        pad->hold(lookup[Control::pause].pad, down);
        step();
      }
    }
  }
  std::string ask(std::string_view command) const {
    type("/");
    type(command);
    key(SDL_SCANCODE_RETURN);
    return reply;
  }

  TempFolder folder;
  UserFolders folders{folder / "config", folder / "data", folder / "cache"};
  WorldList worlds{folders};
  VirtualScreen screen;
  Display display;
  Window window = must(Window::open(720, 480));
  std::unique_ptr<App> app;
  std::optional<VirtualPad> pad;
  std::string reply;
};

}  // namespace terrapin::test
