#include "client/settings/bindings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/text.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

using NameList = std::vector<std::string_view>;

struct Declared {
  std::string_view name;
  std::string_view label;
  std::string_view keys;
  std::string_view pad = "none";
};

constexpr std::array<Declared, control_count> controls{{
    {"forward", "Forward", "w"},
    {"back", "Back", "s"},
    {"left", "Left", "a"},
    {"right", "Right", "d"},
    {"jump", "Jump, rise", "space", "a"},
    {"sprint", "Sprint", "left_shift, right_shift", "left_stick"},
    {"sneak", "Sneak, sink", "c, left_ctrl", "b"},
    {"dig", "Dig", "left_click", "right_trigger"},
    {"place", "Build, open, throw", "right_click", "left_trigger"},
    {"pick", "Pick a block", "middle_click", "x"},
    {"focus", "Ride, watch or use", "tab"},
    {"inventory", "Blocks", "e", "y"},
    {"map", "Map", "m", "left"},
    {"phone", "Phone", "f", "back"},
    {"viewpoint", "See yourself", "f5", "right"},
    {"fly", "Fly", "v", "right_stick"},
    {"fly_faster", "Fly faster", "equals", "up"},
    {"fly_slower", "Fly slower", "minus", "down"},
    {"next_slot", "Next block", "none", "right_shoulder"},
    {"previous_slot", "Previous block", "none", "left_shoulder"},
    {"tools", "Build menu", "b"},
    {"mark", "Mark a corner", "r"},
    {"unmark", "Unmark", "x"},
    {"fill", "Fill the box", "g"},
    {"copy", "Copy the box", "k"},
    {"paste", "Paste", "p"},
    {"undo", "Undo", "z"},
    {"redo", "Redo", "y"},
    {"history", "History", "h"},
    {"chat", "Chat", "t"},
    {"players", "Players", "l"},
    {"time_earlier", "Earlier in the day", "left_bracket"},
    {"time_later", "Later in the day", "right_bracket"},
    {"time_freeze", "Stop the clock", "n"},
    {"hide_hud", "Hide the HUD", "f1"},
    {"screenshot", "Screenshot", "f2"},
    {"details", "Details", "f3"},
    {"inspector", "Inspector", "f4"},
    {"full_screen", "Full screen", "f11"},
    {"slot_1", "Slot 1", "1"},
    {"slot_2", "Slot 2", "2"},
    {"slot_3", "Slot 3", "3"},
    {"slot_4", "Slot 4", "4"},
    {"slot_5", "Slot 5", "5"},
    {"slot_6", "Slot 6", "6"},
    {"slot_7", "Slot 7", "7"},
    {"slot_8", "Slot 8", "8"},
    {"slot_9", "Slot 9", "9"},
    {"pause", "Menu", "escape", "start"},
}};

// By number; empty where there is no key.
const NameList& all_key_names() {
  static const NameList names = [] {
    NameList all(key_count);
    const auto name_from = [&](int first, std::string_view words) {
      std::ranges::copy(split(words, ' '), all.begin() + first);
    };
    name_from(4,
              "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter "
              "escape backspace tab space minus equals left_bracket right_bracket backslash hash "
              "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 "
              "f10 f11 f12 print_screen scroll_lock pause insert home page_up delete end page_down "
              "right left down up num_lock keypad_divide keypad_multiply keypad_minus keypad_plus "
              "keypad_enter keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 "
              "keypad_8 keypad_9 keypad_0 keypad_period angle_brackets menu");
    name_from(
        224,
        "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super");
    name_from(mouse_keys + 1, "left_click middle_click right_click");
    static const std::string numbered = [] {
      std::vector<std::string> buttons;
      for (int button = 4; mouse_keys + button < key_count; ++button) {
        buttons.push_back(fmt::format("mouse_{}", button));
      }
      return join(buttons, " ");
    }();
    name_from(mouse_keys + 4, numbered);
    return all;
  }();
  return names;
}

const NameList& all_pad_names() {
  static const NameList names = split(
      "a b x y back guide start left_stick right_stick left_shoulder right_shoulder up down left "
      "right share paddle_1 paddle_2 paddle_3 paddle_4 touchpad left_trigger right_trigger",
      ' ');
  return names;
}

Result<int> find_named(const NameList& names, std::string_view name, std::string_view what,
                       Control control) {
  const std::string lower = lower_case(name);
  if (lower == "none" || lower.empty()) {
    return unbound;
  }
  if ((lower == "escape" || lower == "start") && control != Control::pause) {
    return fail(fmt::format("{} always opens the menu, and cannot be bound", lower));
  }
  NameList known = names;
  std::erase(known, "");
  return parse_choice(name, what, known).map([&](int index) {
    return static_cast<int>(std::ranges::find(names, known[index]) - names.begin());
  });
}

std::string_view name_in(const NameList& names, int number) {
  return number >= 0 && number < std::ssize(names) && !names[number].empty() ? names[number]
                                                                             : "none";
}

}  // namespace

Bindings::Bindings() {
  for (int control = 0; control < control_count; ++control) {
    std::ignore = bind_keys(static_cast<Control>(control), controls[control].keys);
    std::ignore = bind_pad(static_cast<Control>(control), controls[control].pad);
  }
}

Result<> Bindings::bind_keys(Control control, std::string_view names) {
  NameList words = split(names, ',');
  if (words.size() > 2) {
    return fail(fmt::format("an action has at most two keys, not '{}'", names));
  }
  words.resize(2);
  const Result<int> first = find_named(all_key_names(), words[0], "key", control);
  const Result<int> second = find_named(all_key_names(), words[1], "key", control);
  if (!first || !second) {
    return fail(first ? second.error() : first.error());
  }
  for (Binding& binding : all_) {
    std::ranges::replace(binding.keys, *first, unbound);
    std::ranges::replace(binding.keys, *second, unbound);
  }
  all_[static_cast<int>(control)].keys = {*first, *second == *first ? unbound : *second};
  for (Binding& binding : all_) {
    if (binding.keys[0] == unbound) {
      std::swap(binding.keys[0], binding.keys[1]);
    }
  }
  return {};
}

Result<> Bindings::bind_pad(Control control, std::string_view name) {
  return find_named(all_pad_names(), name, "pad button", control).map([&](int button) {
    for (Binding& binding : all_) {
      binding.pad = binding.pad == button ? unbound : binding.pad;
    }
    all_[static_cast<int>(control)].pad = button;
  });
}

std::string Bindings::key_names(Control control) const {
  const auto [first, second] = (*this)[control].keys;
  return second == unbound ? std::string(key_name(first))
                           : fmt::format("{}, {}", key_name(first), key_name(second));
}

std::string_view name_of(Control control) {
  return controls[static_cast<int>(control)].name;
}

std::string_view label_of(Control control) {
  return controls[static_cast<int>(control)].label;
}

std::string_view key_name(int key) {
  return name_in(all_key_names(), key);
}

std::string_view pad_name(int button) {
  return name_in(all_pad_names(), button);
}

}  // namespace terrapin::game
