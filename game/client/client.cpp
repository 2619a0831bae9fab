#include "client/client.hpp"

#include <chrono>

#include "client/terminal_keys.hpp"
#include "client/view.hpp"
#include "sim/hands.hpp"

#include "sim/text.hpp"

namespace terrapin::game {
namespace {

// After a stall the game goes on from where it was, and does not race to catch up.
constexpr double longest_frame_seconds = 0.5;
constexpr double remember_every_seconds = 5;
constexpr double clock_step_minutes = 30;
constexpr int idle_frame_ms = 100;

// Long enough for a dug block's light and mesh to show in the same frame.
constexpr std::chrono::microseconds edit_patience(3000);

bool wants_to_stop() {
  SDL_PumpEvents();
  return SDL_HasEvent(SDL_QUIT) == SDL_TRUE ||
         SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_ESCAPE] != 0;
}

}  // namespace

Client::Client(Game& game, Window& window, std::unique_ptr<Renderer> renderer, Hud hud,
               ReplyListener on_reply)
    : game_(game),
      window_(window),
      renderer_(std::move(renderer)),
      hud_(std::move(hud)),
      controls_(game),
      console_{game,
               [this](const std::filesystem::path& path) {
                 dresser_.shows_hands = false;
                 return shoot(game_, *renderer_, dresser_, path);
               },
               wants_to_stop},
      on_reply_(std::move(on_reply)) {
  set_mode(Mode::playing);
}

Result<std::unique_ptr<Client>> Client::create(Game& game, Window& window, ReplyListener on_reply) {
  return attach_renderer(game, window.surface(game.settings.vsync))
      .and_then([&](std::unique_ptr<Renderer> renderer) {
        return Hud::create(game, *renderer).map([&](Hud hud) {
          return std::unique_ptr<Client>(
              new Client(game, window, std::move(renderer), std::move(hud), std::move(on_reply)));
        });
      });
}

void Client::set_mode(Mode mode) {
  mode_ = mode;
  controls_.release();
  SDL_SetRelativeMouseMode(is_idle() ? SDL_FALSE : SDL_TRUE);
}

void Client::handle_typing(const SDL_Event& event) {
  if (!line_.handle(game_, event)) {
    return;
  }
  ++lines_typed_;
  if (const Result<std::string> reply = console_.run(line_.text()); !reply) {
    hud_.say(reply.error().message, true);
    on_reply_(error_reply(reply.error(), lines_typed_));
  } else if (!reply->empty()) {
    hud_.say(*reply == "{}" ? "Done" : *reply);
    on_reply_(*reply);
  }
  set_mode(Mode::playing);
}

void Client::take_up_sign() {
  if (const std::optional<BlockPos> cell = std::exchange(game_.player.sign_to_write, {});
      cell && mode_ == Mode::playing) {
    sign_ = *cell;
    set_mode(Mode::writing);
  }
}

void Client::handle_writing(const SDL_Event& event) {
  if (const Result<bool> goes_on = type_on_sign(game_.world(), sign_, event); !goes_on) {
    hud_.say(goes_on.error().message, true);
  } else if (!*goes_on) {
    set_mode(Mode::playing);
  }
}

void Client::turn_clock(Action action) {
  Clock& clock = game_.clock;
  // A gamepad has one button for the clock.
  if (action == Action::time_freeze || controls_.held(Action::sneak)) {
    clock.frozen = !clock.frozen;
  } else {
    clock.shift(action == Action::time_later ? clock_step_minutes : -clock_step_minutes);
  }
  hud_.say(format_time(clock.minute_of_day()) + (clock.frozen ? ", and the clock is stopped" : ""));
}

// A gamepad has no Tab: picking a creature enters a focus too, and sneaking leaves one.
void Client::attend(Action action) {
  const bool leaves =
      action == Action::sneak || (action == Action::focus && controls_.held(Action::sprint));
  if (const Result<> done = leaves ? game_.attention.leave(game_) : game_.attention.enter(game_);
      !done) {
    hud_.say(done.error().message, true);
  }
  if (game_.attention.terminal(game_) != nullptr) {
    controls_.release();
  }
}

void Client::handle_terminal(Terminal& terminal, const SDL_Event& event) {
  const bool is_shift_tab = event.type == SDL_KEYDOWN &&
                            event.key.keysym.scancode == SDL_SCANCODE_TAB &&
                            (event.key.keysym.mod & KMOD_SHIFT) != 0;
  if (is_shift_tab ||
      (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_B)) {
    attend(Action::sneak);
  } else {
    send_to(terminal, event);
  }
}

void Client::handle_action(Action action, bool from_keyboard) {
  if (action == Action::pause) {
    set_mode(mode_ == Mode::playing ? Mode::paused : Mode::playing);
    game_.remember_player();
  } else if (action >= Action::time_earlier && action <= Action::time_freeze) {
    turn_clock(action);
  } else if (mode_ == Mode::playing &&
             (action == Action::focus || action == Action::pick || action == Action::sneak)) {
    attend(action);
  } else if (action == Action::phone && mode_ == Mode::playing) {
    toggle_phone(game_);
  } else if (action == Action::viewpoint) {
    game_.settings.third_person = !game_.settings.third_person;
  } else if (action == Action::details) {
    details_ = !details_;
  } else if (action == Action::full_screen) {
    window_.toggle_full_screen();
  } else if ((action == Action::quit || (action == Action::phone && !from_keyboard)) &&
             mode_ == Mode::paused) {
    quitting_ = true;
  }
}

void Client::handle(const SDL_Event& event) {
  Terminal* terminal = mode_ == Mode::playing ? game_.attention.terminal(game_) : nullptr;
  const std::optional<Action> action =
      controls_.handle(event, mode_ == Mode::playing && terminal == nullptr);

  const int window_event =
      event.type == SDL_WINDOWEVENT ? event.window.event : int{SDL_WINDOWEVENT_NONE};
  if (event.type == SDL_QUIT) {
    quitting_ = true;
  } else if (window_event == SDL_WINDOWEVENT_FOCUS_LOST && mode_ == Mode::playing) {
    set_mode(Mode::unfocused);
  } else if ((window_event == SDL_WINDOWEVENT_FOCUS_GAINED && mode_ == Mode::unfocused) ||
             (event.type == SDL_MOUSEBUTTONDOWN && is_idle())) {
    set_mode(Mode::playing);
  } else if (terminal != nullptr) {
    handle_terminal(*terminal, event);
  } else if (mode_ == Mode::writing) {
    handle_writing(event);
  } else if (mode_ == Mode::typing && action != Action::pause) {
    handle_typing(event);
  } else if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == "/") {
    line_.open();
    set_mode(Mode::typing);
  } else if (action) {
    handle_action(*action, event.type == SDL_KEYDOWN);
  }
}

Result<> Client::draw(double seconds) {
  const glm::ivec2 size = window_.size();
  const Camera camera =
      game_.look_out(size.y > 0 ? static_cast<double>(size.x) / size.y : 1, controls_.blend());
  speakers_.follow(game_, camera, is_idle());
  return game_.world().update(edit_patience).and_then([&] {
    if (const int cuts = game_.world().stats().detail_cuts;
        cuts > std::exchange(detail_cuts_, cuts)) {
      hud_.say(detail_lowered_note, true);
    }
    const DrawList& terrain = game_.world().draw_list();
    Frame picture = compose_frame(game_, camera, terrain, size.x, size.y);

    if (const RayResult target = aim(game_).block; target.hit()) {
      picture.outline = {target.cell, BlockCursor(game_.world()).parts_at(target.cell)};
    }
    const HudState state{is_idle(),
                         details_,
                         mode_ == Mode::writing,
                         mode_ == Mode::typing ? &line_ : nullptr,
                         renderer_->device_name(),
                         seconds};
    picture.overlay = hud_.draw(game_, terrain, state, size);
    dresser_.shows_hands = true;
    return dresser_.dress(game_, *renderer_, picture, controls_.blend(), true).and_then([&] {
      return renderer_->present(picture);
    });
  });
}

Result<> Client::frame(double seconds) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    handle(event);
    take_up_sign();
  }
  if (const Result<> advanced =
          is_idle() ? Result<>() : controls_.advance(std::min(seconds, longest_frame_seconds));
      !advanced) {
    hud_.say(advanced.error().message, true);
  }
  take_up_sign();
  unremembered_seconds_ += seconds;
  if (unremembered_seconds_ > remember_every_seconds) {
    unremembered_seconds_ = 0;
    game_.remember_player();
  }
  return draw(seconds);
}

Result<> Client::run() {
  using Watch = std::chrono::steady_clock;
  Result<> result;
  for (Watch::time_point last = Watch::now(); result && !quitting_;) {
    if (is_idle() || window_.size().y == 0) {
      SDL_WaitEventTimeout(nullptr, idle_frame_ms);
    }
    const Watch::time_point now = Watch::now();
    result = frame(std::chrono::duration<double>(now - std::exchange(last, now)).count());
  }
  SDL_SetRelativeMouseMode(SDL_FALSE);
  return result;
}

}  // namespace terrapin::game
