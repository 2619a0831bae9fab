// The game in a window.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/controls.hpp"
#include "client/dresser.hpp"
#include "client/hud.hpp"
#include "client/speakers.hpp"
#include "client/window.hpp"
#include "sim/console.hpp"

namespace terrapin::game {

/// Hears the console's replies, as a script would print them.
using ReplyListener = std::function<void(std::string_view)>;

class Client {
 public:
  /// The window must outlive the game, whose meshes keep the GPU alive.
  static Result<std::unique_ptr<Client>> create(Game& game, Window& window, ReplyListener on_reply);

  /// Until the player quits or something fails. It does not save.
  Result<> run();
  /// Input, ticks, streaming and one picture, `seconds` after the last.
  Result<> frame(double seconds);

 private:
  enum class Mode : std::uint8_t { playing, typing, writing, paused, unfocused };

  Client(Game& game, Window& window, std::unique_ptr<Renderer> renderer, Hud hud,
         ReplyListener on_reply);

  bool is_idle() const { return mode_ == Mode::paused || mode_ == Mode::unfocused; }
  void set_mode(Mode mode);
  void handle(const SDL_Event& event);
  void turn_clock(Action action);
  void attend(Action action);
  void handle_terminal(Terminal& terminal, const SDL_Event& event);
  void handle_action(Action action, bool from_keyboard);
  void handle_typing(const SDL_Event& event);

  void handle_writing(const SDL_Event& event);
  void take_up_sign();
  Result<> draw(double seconds);

  Game& game_;
  Window& window_;
  std::unique_ptr<Renderer> renderer_;
  Hud hud_;
  Dresser dresser_;
  Speakers speakers_;
  Controls controls_;
  Console console_;
  ReplyListener on_reply_;
  Mode mode_ = Mode::playing;
  bool details_ = false;
  bool quitting_ = false;
  ConsoleLine line_;
  BlockPos sign_;  // while writing
  int lines_typed_ = 0;
  int detail_cuts_ = 0;
  double unremembered_seconds_ = 0;
};

}  // namespace terrapin::game
