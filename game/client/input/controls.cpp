#include "client/input/controls.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace terrapin::game {
namespace {

constexpr std::uint32_t double_tap_ms = 300;

void turn_view(Client& client, glm::dvec2 degrees) {
  const PlayerState& player = client.player();
  if (degrees != glm::dvec2(0)) {
    client.look(player.yaw_degrees + degrees.x,
                player.pitch_degrees + (client.preferences.inverts_look ? -degrees.y : degrees.y));
  }
}

void turn_hotbar(Client& client, int slots) {
  client.choose_slot(((client.player().slot + slots) % hotbar_size + hotbar_size) % hotbar_size);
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
  for (int control = 0; control < control_count; ++control) {
    const Binding& binding = bindings[static_cast<Control>(control)];
    if ((press.pad != unbound && binding.pad == press.pad) ||
        (press.key != unbound && std::ranges::count(binding.keys, press.key) > 0)) {
      press.control = static_cast<Control>(control);
    }
  }
  return press;
}

void Controls::act(Client& client, Control control, std::uint32_t time_ms) {
  using Button = actions::Press::Button;
  if (control >= Control::slot_1 && control <= Control::slot_9) {
    client.choose_slot(static_cast<int>(control) - static_cast<int>(Control::slot_1));
  }
  fresh_[static_cast<int>(control)] = true;
  switch (control) {
    case Control::dig:
      client.act(actions::Press{Button::dig});
      break;
    case Control::place:
      client.act(actions::Press{Button::place});
      break;
    case Control::pick:
      client.act(actions::Press{Button::pick});
      break;
    case Control::fly:
      client.act(actions::SetFlying{!client.player().flying});
      break;
    case Control::fly_faster:
    case Control::fly_slower:
      client.act(actions::ChangeFlySpeed{control == Control::fly_faster});
      break;
    case Control::next_slot:
      turn_hotbar(client, 1);
      break;
    case Control::previous_slot:
      turn_hotbar(client, -1);
      break;
    case Control::jump:
      if (last_jump_ms_ && time_ms - *last_jump_ms_ < double_tap_ms) {
        client.act(actions::SetFlying{!client.player().flying});
        last_jump_ms_.reset();
      } else {
        last_jump_ms_ = time_ms;
      }
      break;
    default:
      break;
  }
}

Press Controls::handle(Client& client, const SDL_Event& event, bool active) {
  const Press press = find_pressed(client.preferences.bindings, event);
  pad_ &= pads.held();
  if (lent_.pad != unbound ? !pads.held()[lent_.pad]
                           : press.key == unbound && position_of(event) == lent_.key) {
    lent_ = {};
  }
  if (!active) {
    return press;
  }
  constexpr std::array of_hands{Control::dig, Control::place, Control::pick, Control::next_slot,
                                Control::previous_slot};
  const bool is_speed_key =
      press.control == Control::fly_faster || press.control == Control::fly_slower;
  if (has_hands_full && (event.type == SDL_MOUSEWHEEL || (is_speed_key && lends_speed_keys) ||
                         std::ranges::count(of_hands, press.control) > 0)) {
    lent_ = press.control == Control::place ? press : lent_;
    return press;
  }
  if (const int key = position_of(event); key != unbound) {
    keys_[key] = press.key != unbound;
  }
  if (press.pad != unbound) {
    pad_[press.pad] = true;
    pad_sprint_ |= press.control == Control::sprint;
  }
  if (event.type == SDL_MOUSEMOTION) {
    turn_view(client, glm::dvec2(event.motion.xrel, -event.motion.yrel) *
                          client.preferences.mouse_degrees_per_count);
  } else if (event.type == SDL_MOUSEWHEEL && !client.player().focus) {
    turn_hotbar(client, -event.wheel.y);
  } else if (press.control && !client.player().focus) {
    act(client, *press.control, event.common.timestamp);
  }
  return press;
}

bool Controls::held(const Binding& binding) const {
  return (binding.pad != unbound && pad_[binding.pad]) ||
         std::ranges::any_of(binding.keys, [&](int key) { return key != unbound && keys_[key]; });
}

Result<> Controls::advance(Client& client, double seconds, bool active) {
  const Preferences& preferences = client.preferences;
  // Squared, for fine aim near the middle.
  const glm::dvec2 tilt = pads.right_stick(preferences.dead_zone);
  turn_view(client, tilt * glm::length(tilt) * preferences.stick_degrees_per_second * seconds);

  const glm::dvec2 stick = active ? pads.left_stick(preferences.dead_zone) : glm::dvec2(0);
  pad_sprint_ = pad_sprint_ && stick != glm::dvec2(0);
  const auto is_held = [&](Control control) { return held(preferences.bindings[control]); };
  const auto is_fresh = [&](Control control) -> bool { return fresh_[static_cast<int>(control)]; };
  const auto axis = [&](Control positive, Control negative) {
    return (is_held(positive) ? 1.0 : 0.0) - (is_held(negative) ? 1.0 : 0.0);
  };
  // A click has acted already, and time before it does not count towards a repeat.
  Input input{.forward = axis(Control::forward, Control::back) + stick.y,
              .right = axis(Control::right, Control::left) + stick.x,
              .sprint = is_held(Control::sprint) || pad_sprint_,
              .sneak = is_held(Control::sneak),
              .dig = is_held(Control::dig) && !is_fresh(Control::dig),
              .place = is_held(Control::place) && !is_fresh(Control::place)};
  for (int ticks = clock_.advance(seconds); ticks > 0; --ticks) {
    input.jump =
        is_held(Control::jump) || is_fresh(Control::jump);  // a tap shorter than a frame counts
    client.hold(input);
    if (Result<> ticked = client.tick(); !ticked) {
      return ticked;
    }
    fresh_.reset();
  }
  return {};
}

void Controls::release() {
  keys_.reset();
  pad_.reset();
  lent_ = {};
  fresh_.reset();
}

}  // namespace terrapin::game
