// Named views, each with its world, camera and clock pinned. Any simulation is exact, so on one
// driver a view is the same to the byte every time.
#pragma once

#include <span>

#include "client/scene/view.hpp"
#include "terrapin/base/image.hpp"
#include "tools/single_player.hpp"

namespace terrapin::game {

struct NamedView {
  std::string_view name;
  std::string_view shows;
  std::string_view generator;
  std::string_view seed;
  std::string_view commands;  ///< For the console, separated by semicolons.
  bool shows_hands = false;
  void (*stage)(Client&) = nullptr;  ///< What no command does.
};

std::span<const NamedView> named_views();

/// A new world in memory, as the view wants it.
[[nodiscard]] Result<SinglePlayer> stage_view(const NamedView& view, const Settings& settings);
[[nodiscard]] Result<Image> draw_view(const NamedView& view, const Settings& settings,
                                      const NoteListener& note);

}  // namespace terrapin::game
