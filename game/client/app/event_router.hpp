// Decides who gets each event: the pad's keyboard, a menu, a terminal, a sign, the console or the
// player.
#pragma once

#include "client/app/interface.hpp"
#include "client/app/window.hpp"
#include "client/commands/console.hpp"

namespace terrapin::game {

/// Hears the console's replies, as a script would print them.
using ReplyListener = std::function<void(std::string_view)>;

/// For one client. It borrows all but the listener.
class EventRouter {
 public:
  EventRouter(Console& console, Interface& interface, const Window& window, ReplyListener on_reply)
      : console_(console),
        client_(console.client),
        interface_(interface),
        window_(window),
        on_reply_(std::move(on_reply)) {}

  /// What a menu asks for is left in the interface's requests.
  [[nodiscard]] Result<> handle(const SDL_Event& event);
  /// Each frame: in a menu, a direction that is held on a pad repeats.
  [[nodiscard]] Result<> repeat_pad(double seconds);
  /// Whether the event may open a text field, so that the letters right after it must not be lost.
  bool may_start_typing(const SDL_Event& event) const;

 private:
  void take_dropped(const std::filesystem::path& path);
  using Mode = Interface::Mode;

  [[nodiscard]] Result<> route(const SDL_Event& event, const Press& press);
  [[nodiscard]] Result<> handle_pad_keyboard(int button);
  [[nodiscard]] Result<> handle_menu(const SDL_Event& event, const Press& press);
  void handle_terminal(Terminal& terminal, const SDL_Event& event, const Press& press);
  void handle_typing(const SDL_Event& event);
  void handle_chatting(const SDL_Event& event);
  void submit(std::string line);
  void show_reply(const Result<Reply>& reply, int line_number);
  void handle_control(Control control);
  bool handle_anywhere(Control control);
  void turn_clock(Control control);
  void change_focus(bool leaves);

  Console& console_;
  Client& client_;
  Interface& interface_;
  const Window& window_;
  ReplyListener on_reply_;
  int lines_typed_ = 0;
};

}  // namespace terrapin::game
