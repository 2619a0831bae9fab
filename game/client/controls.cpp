#include "client/controls.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

constexpr std::uint32_t double_tap_ms = 300;
constexpr double fly_speed_step = 1.5;

template <class Test>
std::optional<Action> find_binding(Test test) {
  const auto found = std::ranges::find_if(bindings, test);
  return found == bindings.end() ? std::nullopt : std::optional(found->action);
}

void turn_hotbar(Player& player, int slots) {
  player.slot = ((player.slot + slots) % hotbar_size + hotbar_size) % hotbar_size;
}

}  // namespace

std::optional<Action> Controls::find_pressed(const SDL_Event& event) {
  if (const Gamepads::Buttons pressed = pads_.handle(event); pressed.any()) {
    const auto action = find_binding(
        [&](const Binding& binding) { return binding.pad != no_button && pressed[binding.pad]; });
    pad_sprint_ |= action == Action::sprint;
    return action;
  }
  if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
      event.key.keysym.scancode != SDL_SCANCODE_UNKNOWN) {
    return find_binding(
        [&](const Binding& binding) { return binding.key == event.key.keysym.scancode; });
  }
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    return find_binding(
        [&](const Binding& binding) { return binding.mouse == event.button.button; });
  }
  return std::nullopt;
}

void Controls::point(const SDL_Event& event) {
  Player& player = game_.player;
  if (event.type == SDL_MOUSEMOTION) {
    const double speed = game_.settings.mouse_degrees_per_count;
    player.look(player.yaw_degrees + event.motion.xrel * speed,
                player.pitch_degrees - event.motion.yrel * speed);
  } else if (event.type == SDL_MOUSEWHEEL) {
    turn_hotbar(player, -event.wheel.y);
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    mouse_[event.button.button] = event.type == SDL_MOUSEBUTTONDOWN;
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    const SDL_Scancode key = event.key.keysym.scancode;
    keys_[key] = event.type == SDL_KEYDOWN && key != SDL_SCANCODE_UNKNOWN;
    if (keys_[key] && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
      player.slot = key - SDL_SCANCODE_1;
    }
  }
}

void Controls::act(Action action, std::uint32_t time_ms) {
  Player& player = game_.player;
  double& fly_speed = game_.settings.fly_speed;
  fresh_[static_cast<int>(action)] = true;
  switch (action) {
    case Action::dig:
      dig(game_);
      break;
    case Action::place:
      place(game_);
      break;
    case Action::pick:
      pick(game_);
      break;
    case Action::fly:
      player.set_flying(!player.flying);
      break;
    case Action::fly_faster:
      fly_speed = std::min(fly_speed * fly_speed_step, most_fly_speed);
      break;
    case Action::fly_slower:
      fly_speed = std::max(fly_speed / fly_speed_step, least_fly_speed);
      break;
    case Action::next_slot:
      turn_hotbar(player, 1);
      break;
    case Action::previous_slot:
      turn_hotbar(player, -1);
      break;
    case Action::jump:
      if (last_jump_ms_ && time_ms - *last_jump_ms_ < double_tap_ms) {
        player.set_flying(!player.flying);
        last_jump_ms_.reset();
      } else {
        last_jump_ms_ = time_ms;
      }
      break;
    default:
      break;
  }
}

std::optional<Action> Controls::handle(const SDL_Event& event, bool active) {
  const std::optional<Action> action = find_pressed(event);
  if (active) {
    const int slot = game_.player.slot;
    point(event);
    game_.player.slot = game_.attention.focus() != nullptr ? slot : game_.player.slot;
    if (action && game_.attention.focus() == nullptr) {
      act(*action, event.common.timestamp);
    }
  }
  return action;
}

bool Controls::held(Action action) const {
  const Gamepads::Buttons pad = pads_.held();
  return std::ranges::any_of(bindings, [&](const Binding& binding) {
    return binding.action == action &&
           (keys_[binding.key] || (binding.pad != no_button && pad[binding.pad]) ||
            (binding.mouse != no_button && mouse_[binding.mouse]));
  });
}

Result<> Controls::advance(double seconds) {
  const Settings& settings = game_.settings;
  Player& player = game_.player;
  // Squared, for fine aim near the middle.
  const glm::dvec2 tilt = pads_.right_stick(settings.dead_zone);
  const glm::dvec2 turn = tilt * glm::length(tilt) * settings.stick_degrees_per_second * seconds;
  player.look(player.yaw_degrees + turn.x, player.pitch_degrees + turn.y);

  const glm::dvec2 stick = pads_.left_stick(settings.dead_zone);
  pad_sprint_ = pad_sprint_ && stick != glm::dvec2(0);
  const auto is_fresh = [&](Action action) -> bool { return fresh_[static_cast<int>(action)]; };
  const auto axis = [&](Action positive, Action negative) {
    return (held(positive) ? 1.0 : 0.0) - (held(negative) ? 1.0 : 0.0);
  };
  // A click has acted already, and time before it does not count towards a repeat.
  PlayerInput input{.forward = axis(Action::forward, Action::back) + stick.y,
                    .right = axis(Action::right, Action::left) + stick.x,
                    .sprint = held(Action::sprint) || pad_sprint_,
                    .sneak = held(Action::sneak),
                    .dig = held(Action::dig) && !is_fresh(Action::dig),
                    .place = held(Action::place) && !is_fresh(Action::place)};
  for (int ticks = clock_.advance(seconds); ticks > 0; --ticks) {
    input.jump = held(Action::jump) || is_fresh(Action::jump);  // a tap shorter than a frame counts
    if (Result<> ticked = game_.tick(input); !ticked) {
      return ticked;
    }
    fresh_.reset();
  }
  return {};
}

void Controls::release() {
  keys_.reset();
  mouse_.reset();
  fresh_.reset();
}

}  // namespace terrapin::game
