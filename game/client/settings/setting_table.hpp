// Each setting, as the command line, the file and the panels know it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "client/settings/settings.hpp"

namespace terrapin::game {

/// The page of the menus or of the inspector that shows a setting.
enum class Panel : std::uint8_t {
  none,
  picture,
  game,
  input,
  body,
  overlays,
  sky,
  physics,
  keys,
  pad
};

struct Setting {
  enum class Kind : std::uint8_t { number, toggle, word };

  std::string key;
  Panel panel = Panel::none;
  std::string_view label;
  std::string_view unit;
  std::string_view meaning;
  Kind kind = Kind::word;
  double least = 0;
  double most = 0;
  /// All that a word may be. For a number, those that a panel offers in place of a slider.
  std::vector<std::string_view> choices;
  bool only_at_start = false;
  std::function<Result<>(Settings&, std::string_view)> assign;
  /// As `assign` reads it.
  std::function<std::string(const Settings&)> text;
};

std::span<const Setting> all_settings();
/// In any letter case. The error suggests the nearest.
[[nodiscard]] Result<const Setting*> find_setting(std::string_view key);

/// One line for each, for --help.
std::string describe_settings();

}  // namespace terrapin::game
