// What the player can ask for, and which keys, mouse buttons and pad buttons ask for it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// Users know these as actions, in `keys.ACTION`.
enum class Control : std::uint8_t {
  forward,
  back,
  left,
  right,
  jump,
  sprint,
  sneak,
  dig,
  place,
  pick,
  focus,
  inventory,
  map,
  phone,
  viewpoint,
  fly,
  fly_faster,
  fly_slower,
  next_slot,
  previous_slot,
  tools,
  mark,
  unmark,
  fill,
  copy,
  paste,
  undo,
  redo,
  history,
  chat,
  players,
  time_earlier,
  time_later,
  time_freeze,
  hide_hud,
  screenshot,
  details,
  inspector,
  full_screen,
  slot_1,
  slot_2,
  slot_3,
  slot_4,
  slot_5,
  slot_6,
  slot_7,
  slot_8,
  slot_9,
  pause  ///< It cannot be rebound, so that the menu is never out of reach.
};
inline constexpr int control_count = static_cast<int>(Control::pause) + 1;

/// A key is its position on the keyboard, whatever the layout, as USB and SDL number them. The
/// mouse's buttons follow.
inline constexpr int mouse_keys = 512;
inline constexpr int key_count = mouse_keys + 256;
/// A pad's buttons are as SDL numbers them, and the triggers count as two more.
inline constexpr int pad_left_trigger = 21;
inline constexpr int pad_right_trigger = 22;
inline constexpr int pad_button_count = 23;
inline constexpr int unbound = -1;

struct Binding {
  std::array<int, 2> keys{unbound, unbound};
  int pad = unbound;
};

/// A key or button has one use: binding it takes it from any other.
class Bindings {
 public:
  Bindings();

  const Binding& operator[](Control control) const { return all_[static_cast<int>(control)]; }
  /// Up to two names with a comma between, or "none". Keys are named as on a US keyboard.
  [[nodiscard]] Result<> bind_keys(Control control, std::string_view names);
  [[nodiscard]] Result<> bind_pad(Control control, std::string_view name);
  std::string key_names(Control control) const;

 private:
  std::array<Binding, control_count> all_;
};

std::string_view name_of(Control control);
std::string_view label_of(Control control);
/// "none" for what has no name.
std::string_view key_name(int key);
std::string_view pad_name(int button);

}  // namespace terrapin::game
