#include "client/app/event_router.hpp"

#include "client/focus.hpp"
#include "client/input/terminal_keys.hpp"
#include "client/ui/keyboard.hpp"
#include "platform/text.hpp"
#include "rules/signs.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::game {
namespace {

constexpr double clock_step_minutes = 30;

bool is_window_event(const SDL_Event& event, SDL_WindowEventID which) {
  return event.type == SDL_WINDOWEVENT && event.window.event == which;
}

}  // namespace

bool EventRouter::may_start_typing(const SDL_Event& event) const {
  const SDL_Keysym key = event.type == SDL_KEYDOWN ? event.key.keysym : SDL_Keysym{};
  const bool may_reach_field =
      interface_.screen() != nullptr && (key.sym == SDLK_TAB || key.sym == SDLK_RETURN);
  if (may_reach_field || is_console_key(key) || may_type_slash(key)) {
    return true;
  }
  const auto is_for = [&](Control control) {
    return std::ranges::count(client_.preferences.bindings[control].keys, position_of(event)) > 0;
  };
  const BlockTable& blocks = *client_.content().blocks;
  return is_for(Control::inventory) || is_for(Control::chat) || is_for(Control::focus) ||
         (is_for(Control::place) && (is_sign(blocks, client_.player().selected().block) ||
                                     is_sign(blocks, client_.aim().block.block)));
}

Result<> EventRouter::handle_menu(const SDL_Event& event, const Press& press) {
  Screen& screen = *interface_.screen();
  const bool is_listening = screen.is_listening();
  const bool is_function_key = press.key >= SDL_SCANCODE_F1 && press.key <= SDL_SCANCODE_PAUSE;
  if (is_function_key && press.control && !is_listening && handle_anywhere(*press.control)) {
    return {};
  }
  if (press.pad == SDL_CONTROLLER_BUTTON_START && !is_listening) {
    interface_.close_screens();
    return {};
  }
  if (window_.size().y == 0 || (event.type == SDL_TEXTINPUT && interface_.swallows_text)) {
    return {};
  }
  Canvas& canvas = interface_.canvas;
  return canvas.begin(window_.size(), client_.preferences.interface_scale).map([&] {
    MenuContext context = interface_.context(client_, press);
    interface_.ui.begin(is_listening && event.type != SDL_MOUSEBUTTONUP ? nullptr : &event,
                        window_.density() / canvas.scale());
    screen.show(interface_.ui, context);
    interface_.ui.end();
    canvas.end();
  });
}

void EventRouter::show_reply(const Result<Reply>& reply, int line_number) {
  on_reply_((reply ? *reply : error_reply(reply.error(), line_number)).json());
  if (interface_.notices.check(reply)) {
    reply->has("commands") ? interface_.open(client_, make_commands_screen(console_.commands()))
                           : interface_.notices.say(reply->sentence);
  }
}

void EventRouter::handle_typing(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) {
    interface_.set_mode(Mode::playing);
    return;
  }
  if ((event.type == SDL_TEXTINPUT && std::exchange(interface_.swallows_text, false)) ||
      !interface_.line.handle(console_, event)) {
    return;
  }
  std::string line = interface_.line.text();
  const bool has_shift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
  const bool stays_open = client_.preferences.keeps_console_open != has_shift && !line.empty();
  stays_open ? interface_.open_console() : interface_.set_mode(Mode::playing);
  submit(std::move(line));
}

void EventRouter::submit(std::string line) {
  console_.submit(std::move(line), [this, number = ++lines_typed_](const Result<Reply>& reply) {
    show_reply(reply, number);
  });
}

// A line that starts with a slash is a command, as in other games.
void EventRouter::handle_chatting(const SDL_Event& event) {
  std::string& line = interface_.chat_line;
  const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
  if (key == SDLK_ESCAPE || key == SDLK_RETURN || key == SDLK_KP_ENTER) {
    interface_.set_mode(Mode::playing);
    if (std::string text = std::exchange(line, {}); key != SDLK_ESCAPE && !text.empty()) {
      text.starts_with('/') ? submit(text.substr(1)) : client_.act(actions::Say{std::move(text)});
    }
  } else if (event.type != SDL_TEXTINPUT || !std::exchange(interface_.swallows_text, false)) {
    edit_text(line, event);
    std::ranges::replace(line, '\n', ' ');
  }
}

void EventRouter::turn_clock(Control control) {
  Clock clock = client_.state().clock;
  if (control == Control::time_freeze) {
    clock.frozen = !clock.frozen;
  } else {
    clock.shift(control == Control::time_later ? clock_step_minutes : -clock_step_minutes);
  }
  client_.act(actions::SetClock{clock}, [this, clock](const Result<Reply>& reply) {
    if (interface_.notices.check(reply)) {
      interface_.notices.say(format_time(clock.minute_of_day()) +
                             (clock.frozen ? ", and the clock is stopped" : ""));
    }
  });
}

void EventRouter::change_focus(bool leaves) {
  if (leaves && !client_.player().focus) {
    return;
  }
  client_.carry_out(
      leaves ? plan_leaving_focus(client_) : plan_focus(client_),
      [this](const Result<Reply>& reply) {
        if (interface_.notices.check(reply) && client_.focused_terminal() != nullptr) {
          interface_.controls.release();
          interface_.swallows_text = true;
        }
      });
}

void EventRouter::handle_terminal(Terminal& terminal, const SDL_Event& event, const Press& press) {
  const bool is_shift_tab = event.type == SDL_KEYDOWN &&
                            event.key.keysym.scancode == SDL_SCANCODE_TAB &&
                            (event.key.keysym.mod & KMOD_SHIFT) != 0;
  if (is_shift_tab || press.pad == SDL_CONTROLLER_BUTTON_B) {
    interface_.keyboard.is_open = false;
    change_focus(true);
  } else if (press.pad == SDL_CONTROLLER_BUTTON_A) {
    interface_.keyboard.is_open = true;
  } else if (event.type != SDL_TEXTINPUT || !interface_.swallows_text) {
    interface_.notices.check(send_to(terminal, event));
    // With Alt, the key has been sent already.
    interface_.swallows_text |=
        event.type == SDL_KEYDOWN && (event.key.keysym.mod & KMOD_LALT) != 0;
  }
}

// These work in the menus too, unless their key could be meant for those.
bool EventRouter::handle_anywhere(Control control) {
  Preferences& preferences = client_.preferences;
  interface_.requests.takes_screenshot |= control == Control::screenshot;
  preferences.full_screen ^= control == Control::full_screen;
  preferences.shows_details ^= control == Control::details;
  if (control == Control::details) {
    interface_.notices.dismiss();
  }
  return control == Control::screenshot || control == Control::full_screen ||
         control == Control::details;
}

void EventRouter::handle_control(Control control) {
  Preferences& preferences = client_.preferences;
  interface_.hints.note(control);
  if (!client_.player().focus && interface_.tools.act(client_, control)) {
    return;
  }
  switch (control) {
    case Control::pause:
      interface_.open(client_, make_pause_screen());
      break;
    case Control::inventory:
      interface_.open(client_, make_inventory_screen(interface_.context(client_)));
      break;
    case Control::tools:
      interface_.open(client_, make_build_screen(interface_.context(client_)));
      break;
    case Control::map:
      interface_.open(client_, make_map_screen(client_));
      break;
    case Control::history:
      interface_.open(client_, make_history_screen());
      break;
    case Control::chat:
      interface_.set_mode(Mode::chatting);
      interface_.swallows_text = true;
      break;
    case Control::players:
      interface_.open(client_, make_players_screen());
      break;
    case Control::inspector:
      interface_.open(client_, make_inspector_screen());
      break;
    case Control::time_earlier:
    case Control::time_later:
    case Control::time_freeze:
      turn_clock(control);
      break;
    case Control::focus:
    case Control::pick:  // a pad has no button to spare for a focus
    case Control::sneak:
      change_focus(control == Control::sneak ||
                   (control == Control::focus &&
                    interface_.controls.held(preferences.bindings[Control::sprint])));
      break;
    case Control::phone:
      client_.carry_out(plan_toggling_phone(client_));
      break;
    case Control::viewpoint:
      preferences.third_person = !preferences.third_person;
      break;
    case Control::hide_hud:
      preferences.shows_hud = !preferences.shows_hud;
      break;
    default:
      handle_anywhere(control);
      break;
  }
}

Result<> EventRouter::handle_pad_keyboard(int button) {
  PadKeyboard& keyboard = interface_.keyboard;
  const std::optional<SDL_Event> typed = keyboard.press(button);
  interface_.swallows_text = false;
  if (!keyboard.is_open && interface_.mode() != Mode::playing) {
    interface_.set_mode(Mode::playing);
  }
  keyboard.is_open &= interface_.screen() == nullptr || !typed || typed->type != SDL_KEYDOWN ||
                      typed->key.keysym.sym == SDLK_BACKSPACE;
  return typed ? route(*typed, {}) : Result<>();
}

Result<> EventRouter::route(const SDL_Event& event, const Press& press) {
  interface_.pictures_owed = 2;  // a list scrolls to its focus a picture late
  if (interface_.keyboard.is_open && event.type == SDL_CONTROLLERBUTTONDOWN) {
    return handle_pad_keyboard(event.cbutton.button);
  }
  if (interface_.screen() != nullptr) {
    return handle_menu(event, press);
  }
  const Mode mode = interface_.mode();
  if (Terminal* terminal = client_.focused_terminal();
      terminal != nullptr && mode == Mode::playing) {
    handle_terminal(*terminal, event, press);
  } else if (mode == Mode::writing) {
    if (!type_on_sign(client_, interface_.sign(), event)) {
      interface_.set_mode(Mode::playing);
    }
  } else if (mode == Mode::typing) {
    handle_typing(event);
  } else if (mode == Mode::chatting) {
    handle_chatting(event);
  } else if (press.control) {
    handle_control(*press.control);
  } else if (event.type == SDL_KEYDOWN && is_console_key(event.key.keysym)) {
    interface_.open_console();
    interface_.swallows_text = true;
  } else if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == "/") {
    interface_.open_console();
  } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0 && interface_.tools.is_placing()) {
    interface_.tools.act(client_, event.wheel.y > 0 ? Control::previous_slot : Control::next_slot);
  }
  interface_.take_up_sign(client_);
  return {};
}

void EventRouter::take_dropped(const std::filesystem::path& path) {
  if (std::error_code ignored;
      std::filesystem::is_directory(path, ignored) || ForeignSave::looks_like_one(path)) {
    ask_to_open_save(client_, interface_.worlds, path, interface_.notices, interface_.requests);
  } else {
    interface_.tools.take_file(client_, path);
  }
}

Result<> EventRouter::handle(const SDL_Event& event) {
  const bool is_playing = interface_.has_focus && interface_.screen() == nullptr &&
                          interface_.mode() == Mode::playing &&
                          client_.focused_terminal() == nullptr;
  if (!interface_.text_input.handle(event)) {
    return {};
  }
  interface_.controls.has_hands_full = interface_.tools.is_placing();
  interface_.controls.lends_speed_keys = interface_.tools.takes_speed_keys();
  const Press press = interface_.controls.handle(client_, event, is_playing);
  if (event.type == SDL_DROPFILE) {
    interface_.close_screens();
    take_dropped(event.drop.file);
    SDL_free(event.drop.file);
    SDL_RaiseWindow(SDL_GetWindowFromID(event.drop.windowID));
  }
  if (press.key != unbound || press.pad != unbound) {
    interface_.ui.uses_pad = press.pad != unbound;
    interface_.keyboard.is_open &= interface_.ui.uses_pad;
    interface_.swallows_text = false;
  }
  interface_.swallows_text &= event.type != SDL_TEXTEDITING && event.type != SDL_TEXTEDITING_EXT;
  interface_.requests.quits |= event.type == SDL_QUIT;
  if (is_window_event(event, SDL_WINDOWEVENT_FOCUS_LOST) ||
      is_window_event(event, SDL_WINDOWEVENT_FOCUS_GAINED) ||
      (!interface_.has_focus && event.type == SDL_MOUSEBUTTONDOWN)) {
    interface_.has_focus = !is_window_event(event, SDL_WINDOWEVENT_FOCUS_LOST);
    interface_.pictures_owed = 1;
    interface_.set_mode(interface_.mode());
    client_.act(actions::Autosave{});
    return {};
  }
  // A resting stick still jitters, and each of its events comes twice.
  const bool is_noise = event.type >= SDL_JOYAXISMOTION && event.type <= SDL_CONTROLLERAXISMOTION &&
                        press.pad == unbound;
  return is_noise ? Result<>() : route(event, press);
}

Result<> EventRouter::repeat_pad(double seconds) {
  const bool has_keyboard = interface_.keyboard.is_open;
  if (!has_keyboard && interface_.screen() == nullptr) {
    return {};
  }
  const std::optional<int> button =
      interface_.controls.pads.repeat(seconds, has_keyboard || !interface_.screen()->takes_stick());
  return button ? route({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                     .button = static_cast<Uint8>(*button)}},
                        {})
                : Result<>();
}

}  // namespace terrapin::game
