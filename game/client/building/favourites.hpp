// The blocks that the player chose last, and the hotbars that they saved: for all their worlds.
#pragma once

#include <filesystem>
#include "rules/content.hpp"

namespace terrapin::game {

/// By name, since a block may be of a pack that only some worlds have.
struct Favourites {
  static constexpr std::size_t most_recent = 48;
  static constexpr std::size_t hotbar_count = 8;

  /// Empty if there is no file yet.
  [[nodiscard]] static Result<Favourites> read(const std::filesystem::path& folder);
  [[nodiscard]] Result<> write(const std::filesystem::path& folder) const;

  void note_choice(std::string_view name);

  std::vector<std::string> recent;  ///< The latest first.
  std::array<std::vector<std::string>, hotbar_count> hotbars;
};

}  // namespace terrapin::game
