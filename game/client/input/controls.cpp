#include "client/input/controls.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

constexpr std::uint32_t double_tap_ms = 300;
constexpr double fly_speed_step = 1.5;

void turn_view(Game& game, glm::dvec2 degrees) {
  Player& player = game.player;
  player.look(player.yaw_degrees + degrees.x,
              player.pitch_degrees + (game.settings.inverts_look ? -degrees.y : degrees.y));
}

void turn_hotbar(Player& player, int slots) {
  player.slot = ((player.slot + slots) % hotbar_size + hotbar_size) % hotbar_size;
}

}  // namespace

int position_of(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    return mouse_keys + event.button.button;
  }
  const bool is_key =
      (event.type == SDL_KEYDOWN && event.key.repeat == 0) || event.type == SDL_KEYUP;
  return is_key ? event.key.keysym.scancode : unbound;
}

Press Controls::find_pressed(const Bindings& bindings, const SDL_Event& event) {
  Press press{.key = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN
                         ? position_of(event)
                         : unbound};
  const Gamepads::Buttons pressed = pads.handle(event);
  for (int button = 0; button < pad_button_count; ++button) {
    press.pad = pressed[button] ? button : press.pad;
  }
  for (int action = 0; action < action_count; ++action) {
    const Binding& binding = bindings[static_cast<Action>(action)];
    if ((press.pad != unbound && binding.pad == press.pad) ||
        (press.key != unbound && std::ranges::count(binding.keys, press.key) > 0)) {
      press.action = static_cast<Action>(action);
    }
  }
  return press;
}

void Controls::act(Game& game, Action action, std::uint32_t time_ms) {
  Player& player = game.player;
  double& fly_speed = game.settings.fly_speed;
  if (action >= Action::slot_1 && action <= Action::slot_9) {
    player.slot = static_cast<int>(action) - static_cast<int>(Action::slot_1);
  }
  fresh_[static_cast<int>(action)] = true;
  switch (action) {
    case Action::dig:
      dig(game);
      break;
    case Action::place:
      place(game);
      break;
    case Action::pick:
      pick(game);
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

Press Controls::handle(Game& game, const SDL_Event& event, bool active) {
  const Press press = find_pressed(game.settings.bindings, event);
  pad_ &= pads.held();
  if (!active) {
    return press;
  }
  constexpr std::array of_hands{Action::dig, Action::place, Action::pick, Action::next_slot,
                                Action::previous_slot};
  if (has_hands_full &&
      (event.type == SDL_MOUSEWHEEL || std::ranges::count(of_hands, press.action) > 0)) {
    return press;
  }
  if (const int key = position_of(event); key != unbound) {
    keys_[key] = press.key != unbound;
  }
  if (press.pad != unbound) {
    pad_[press.pad] = true;
    pad_sprint_ |= press.action == Action::sprint;
  }
  if (event.type == SDL_MOUSEMOTION) {
    turn_view(game, glm::dvec2(event.motion.xrel, -event.motion.yrel) *
                        game.settings.mouse_degrees_per_count);
  } else if (event.type == SDL_MOUSEWHEEL && game.attention.focus() == nullptr) {
    turn_hotbar(game.player, -event.wheel.y);
  } else if (press.action && game.attention.focus() == nullptr) {
    act(game, *press.action, event.common.timestamp);
  }
  return press;
}

bool Controls::held(const Binding& binding) const {
  return (binding.pad != unbound && pad_[binding.pad]) ||
         std::ranges::any_of(binding.keys, [&](int key) { return key != unbound && keys_[key]; });
}

Result<> Controls::advance(Game& game, double seconds, bool active) {
  const Settings& settings = game.settings;
  // Squared, for fine aim near the middle.
  const glm::dvec2 tilt = pads.right_stick(settings.dead_zone);
  turn_view(game, tilt * glm::length(tilt) * settings.stick_degrees_per_second * seconds);

  const glm::dvec2 stick = active ? pads.left_stick(settings.dead_zone) : glm::dvec2(0);
  pad_sprint_ = pad_sprint_ && stick != glm::dvec2(0);
  const auto is_held = [&](Action action) { return held(settings.bindings[action]); };
  const auto is_fresh = [&](Action action) -> bool { return fresh_[static_cast<int>(action)]; };
  const auto axis = [&](Action positive, Action negative) {
    return (is_held(positive) ? 1.0 : 0.0) - (is_held(negative) ? 1.0 : 0.0);
  };
  // A click has acted already, and time before it does not count towards a repeat.
  PlayerInput input{.forward = axis(Action::forward, Action::back) + stick.y,
                    .right = axis(Action::right, Action::left) + stick.x,
                    .sprint = is_held(Action::sprint) || pad_sprint_,
                    .sneak = is_held(Action::sneak),
                    .dig = is_held(Action::dig) && !is_fresh(Action::dig),
                    .place = is_held(Action::place) && !is_fresh(Action::place)};
  for (int ticks = clock_.advance(seconds); ticks > 0; --ticks) {
    input.jump =
        is_held(Action::jump) || is_fresh(Action::jump);  // a tap shorter than a frame counts
    if (Result<> ticked = game.tick(input); !ticked) {
      return ticked;
    }
    fresh_.reset();
  }
  return {};
}

void Controls::release() {
  keys_.reset();
  pad_.reset();
  fresh_.reset();
}

}  // namespace terrapin::game
