// Who gets each event: the pad's keyboard, a menu, a terminal, a sign, the console or the player.
#include "client/client.hpp"
#include "client/input/terminal_keys.hpp"
#include "client/ui/keyboard.hpp"
#include "platform/text.hpp"
#include "sim/building/signs.hpp"
#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

constexpr double clock_step_minutes = 30;

bool is_window_event(const SDL_Event& event, SDL_WindowEventID which) {
  return event.type == SDL_WINDOWEVENT && event.window.event == which;
}

// A mouse may report a thousand times a second, and a menu is laid out for each event.
void merge_following_motions(SDL_Event& event) {
  SDL_Event next;
  while (event.type == SDL_MOUSEMOTION &&
         SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
         next.type == SDL_MOUSEMOTION && next.motion.state == event.motion.state) {
    SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION);
    next.motion.xrel += event.motion.xrel;
    next.motion.yrel += event.motion.yrel;
    event = next;
  }
}

}  // namespace

bool Client::is_typing() const {
  return screens_.empty() ? mode_ != Mode::playing || game_->attention.terminal(*game_) != nullptr
                          : ui_.caret.has_value();
}

bool Client::may_start_typing(const SDL_Event& event) const {
  const SDL_Keysym key = event.type == SDL_KEYDOWN ? event.key.keysym : SDL_Keysym{};
  const bool may_reach_field = !screens_.empty() && (key.sym == SDLK_TAB || key.sym == SDLK_RETURN);
  if (may_reach_field || is_console_key(key) || may_type_slash(key)) {
    return true;
  }
  const auto is_for = [&](Action action) {
    return std::ranges::count(game_->settings.bindings[action].keys, position_of(event)) > 0;
  };
  const BlockTable& blocks = game_->world().blocks();
  return is_for(Action::inventory) || is_for(Action::focus) ||
         (is_for(Action::place) &&
          (is_sign(blocks, game_->player.held()) || is_sign(blocks, aim(*game_).block.block)));
}

void Client::open_console() {
  line_.open();
  set_mode(Mode::typing);
}

void Client::set_mode(Mode mode) {
  mode_ = mode;
  keyboard_.is_open = ui_.uses_pad && mode != Mode::playing;
  controls_.release();
  SDL_SetRelativeMouseMode(has_focus_ && screens_.empty() ? SDL_TRUE : SDL_FALSE);
}

void Client::open(std::unique_ptr<Screen> screen) {
  notices.dismiss();
  if (!screens_.empty()) {
    screens_.back()->focus = ui_.focus;
  }
  ui_.focus = screen->focus;
  screens_.push_back(std::move(screen));
  swallows_text_ = true;
  set_mode(Mode::playing);
  game_->remember_player();
}

void Client::close_screens(std::size_t count) {
  screens_.resize(screens_.size() - std::min(count, screens_.size()));
  ui_.focus = screens_.empty() ? 0 : screens_.back()->focus;
  set_mode(Mode::playing);
}

Result<> Client::handle_menu(const SDL_Event& event, const Press& press) {
  const bool is_listening = screens_.back()->is_listening();
  if (press.pad == SDL_CONTROLLER_BUTTON_START && !is_listening) {
    close_screens(screens_.size());
    return {};
  }
  if (window_.size().y == 0 || (event.type == SDL_TEXTINPUT && swallows_text_)) {
    return {};
  }
  return canvas_.begin(window_.size(), game_->settings.interface_scale).map([&] {
    MenuContext own = context(press);
    ui_.begin(is_listening && event.type != SDL_MOUSEBUTTONUP ? nullptr : &event,
              window_.density() / canvas_.scale());
    screens_.back()->show(ui_, own);
    ui_.end();
    canvas_.end();
  });
}

void Client::handle_typing(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) {
    set_mode(Mode::playing);
    return;
  }
  if ((event.type == SDL_TEXTINPUT && std::exchange(swallows_text_, false)) ||
      !line_.handle(*game_, event)) {
    return;
  }
  ++lines_typed_;
  const Result<std::optional<Reply>> reply = console_->run(line_.text());
  set_mode(Mode::playing);
  if (!notices.check(reply)) {
    on_reply_(error_reply(reply.error(), lines_typed_).json());
  } else if (*reply) {
    on_reply_((*reply)->json());
    (*reply)->has("commands") ? open(make_commands_screen()) : notices.say((*reply)->sentence);
  }
}

void Client::take_up_sign() {
  if (const std::optional<BlockPos> cell = std::exchange(game_->player.sign_to_write, {});
      cell && mode_ == Mode::playing && screens_.empty()) {
    sign_ = *cell;
    set_mode(Mode::writing);
  }
}

void Client::handle_writing(const SDL_Event& event) {
  if (const Result<bool> goes_on = type_on_sign(game_->world(), sign_, event);
      notices.check(goes_on) && !*goes_on) {
    set_mode(Mode::playing);
  }
}

void Client::turn_clock(Action action) {
  Clock& clock = game_->clock;
  if (action == Action::time_freeze) {
    clock.frozen = !clock.frozen;
  } else {
    clock.shift(action == Action::time_later ? clock_step_minutes : -clock_step_minutes);
  }
  notices.say(format_time(clock.minute_of_day()) +
              (clock.frozen ? ", and the clock is stopped" : ""));
}

void Client::attend(bool leaves) {
  Game& game = *game_;
  notices.check(leaves ? game.attention.leave(game) : game.attention.enter(game));
  if (game.attention.terminal(game) != nullptr) {
    controls_.release();
    swallows_text_ = true;
  }
}

void Client::handle_terminal(Terminal& terminal, const SDL_Event& event, const Press& press) {
  const bool is_shift_tab = event.type == SDL_KEYDOWN &&
                            event.key.keysym.scancode == SDL_SCANCODE_TAB &&
                            (event.key.keysym.mod & KMOD_SHIFT) != 0;
  if (is_shift_tab || press.pad == SDL_CONTROLLER_BUTTON_B) {
    keyboard_.is_open = false;
    attend(true);
  } else if (press.pad == SDL_CONTROLLER_BUTTON_A) {
    keyboard_.is_open = true;
  } else if (event.type != SDL_TEXTINPUT || !swallows_text_) {
    notices.check(send_to(terminal, event));
    swallows_text_ |=
        event.type == SDL_KEYDOWN && (event.key.keysym.mod & KMOD_LALT) != 0;  // it has been sent
  }
}

// These work in the menus too, unless their key could be meant for those.
bool Client::handle_anywhere(Action action) {
  Settings& settings = game_->settings;
  requests_.takes_screenshot |= action == Action::screenshot;
  settings.full_screen ^= action == Action::full_screen;
  settings.shows_details ^= action == Action::details;
  if (action == Action::details) {
    notices.dismiss();
  }
  return action == Action::screenshot || action == Action::full_screen || action == Action::details;
}

void Client::handle_action(Action action) {
  Game& game = *game_;
  hints_.note(action);
  if (game.attention.focus() == nullptr && tools_.act(game, action)) {
    return;
  }
  switch (action) {
    case Action::pause:
      open(make_pause_screen());
      break;
    case Action::inventory:
      open(make_inventory_screen(game));
      break;
    case Action::tools:
      open(make_build_screen(context()));
      break;
    case Action::map:
      open(make_map_screen(game));
      break;
    case Action::inspector:
      open(make_inspector_screen());
      break;
    case Action::time_earlier:
    case Action::time_later:
    case Action::time_freeze:
      turn_clock(action);
      break;
    case Action::focus:
    case Action::pick:  // a pad has no button to spare for a focus
    case Action::sneak:
      attend(action == Action::sneak ||
             (action == Action::focus && controls_.held(game.settings.bindings[Action::sprint])));
      break;
    case Action::phone:
      toggle_phone(game);
      break;
    case Action::viewpoint:
      game.settings.third_person = !game.settings.third_person;
      break;
    case Action::hide_hud:
      game.settings.shows_hud = !game.settings.shows_hud;
      break;
    default:
      handle_anywhere(action);
      break;
  }
}

Result<> Client::route(const SDL_Event& event, const Press& press) {
  pictures_owed_ = 2;  // a list scrolls to its focus a picture late
  if (keyboard_.is_open && event.type == SDL_CONTROLLERBUTTONDOWN) {
    const std::optional<SDL_Event> typed = keyboard_.press(event.cbutton.button);
    swallows_text_ = false;
    if (!keyboard_.is_open && mode_ != Mode::playing) {
      set_mode(Mode::playing);
    }
    keyboard_.is_open &= screens_.empty() || !typed || typed->type != SDL_KEYDOWN ||
                         typed->key.keysym.sym == SDLK_BACKSPACE;
    return typed ? route(*typed, {}) : Result<>();
  }
  if (!screens_.empty()) {
    const bool is_function_key = press.key >= SDL_SCANCODE_F1 && press.key <= SDL_SCANCODE_PAUSE;
    const bool is_done = is_function_key && press.action && !screens_.back()->is_listening() &&
                         handle_anywhere(*press.action);
    return is_done ? Result<>()
                   : handle_menu(event, press).and_then([&] { return carry_out_requests(); });
  }
  if (Terminal* terminal = game_->attention.terminal(*game_);
      terminal != nullptr && mode_ == Mode::playing) {
    handle_terminal(*terminal, event, press);
  } else if (mode_ == Mode::writing) {
    handle_writing(event);
  } else if (mode_ == Mode::typing) {
    handle_typing(event);
  } else if (press.action) {
    handle_action(*press.action);
  } else if (event.type == SDL_KEYDOWN && is_console_key(event.key.keysym)) {
    open_console();
    swallows_text_ = true;
  } else if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == "/") {
    open_console();
  } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0 && tools_.is_placing()) {
    tools_.act(*game_, event.wheel.y > 0 ? Action::previous_slot : Action::next_slot);
  }
  take_up_sign();
  return {};
}

Result<> Client::handle(const SDL_Event& event) {
  const bool is_playing = has_focus_ && screens_.empty() && mode_ == Mode::playing &&
                          game_->attention.terminal(*game_) == nullptr;
  if (!text_input_.handle(event)) {
    return {};
  }
  controls_.has_hands_full = tools_.is_placing();
  const Press press = controls_.handle(*game_, event, is_playing);
  if (event.type == SDL_DROPFILE) {
    close_screens(screens_.size());
    tools_.take_file(*game_, event.drop.file);
    SDL_free(event.drop.file);
    SDL_RaiseWindow(SDL_GetWindowFromID(event.drop.windowID));
  }
  if (press.key != unbound || press.pad != unbound) {
    ui_.uses_pad = press.pad != unbound;
    keyboard_.is_open &= ui_.uses_pad;
    swallows_text_ = false;
  }
  swallows_text_ &= event.type != SDL_TEXTEDITING && event.type != SDL_TEXTEDITING_EXT;
  requests_.quits |= event.type == SDL_QUIT;
  if (is_window_event(event, SDL_WINDOWEVENT_FOCUS_LOST) ||
      is_window_event(event, SDL_WINDOWEVENT_FOCUS_GAINED) ||
      (!has_focus_ && event.type == SDL_MOUSEBUTTONDOWN)) {
    has_focus_ = !is_window_event(event, SDL_WINDOWEVENT_FOCUS_LOST);
    pictures_owed_ = 1;
    set_mode(mode_);
    game_->remember_player();
    return {};
  }
  // A resting stick still jitters, and each of its events comes twice.
  const bool is_noise = event.type >= SDL_JOYAXISMOTION && event.type <= SDL_CONTROLLERAXISMOTION &&
                        press.pad == unbound;
  return is_noise ? Result<>() : route(event, press);
}

Result<> Client::handle_events(double seconds) {
  Result<> handled;
  for (SDL_Event event; handled && SDL_PollEvent(&event) != 0;) {
    merge_following_motions(event);
    handled = handle(event);
  }
  if (!handled || (!keyboard_.is_open && screens_.empty())) {
    return handled;
  }
  const auto button =
      controls_.pads.repeat(seconds, keyboard_.is_open || !screens_.back()->takes_stick());
  return button ? route({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                     .button = static_cast<Uint8>(*button)}},
                        {})
                : Result<>();
}

}  // namespace terrapin::game
