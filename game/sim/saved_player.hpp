// The player in the world file; docs/world-file.md gives the form.
#pragma once

#include <string>
#include <string_view>

#include "sim/clock.hpp"
#include "sim/player.hpp"

namespace terrapin::game {

/// Replaces the contents of `out`, and allocates nothing once that has grown.
void write_player(const Player& player, std::string_view dimension, std::uint32_t mount,
                  const Clock& clock, const BlockTable& blocks, std::string& out);
/// The first dimension, unless the text names one.
std::string read_dimension(std::string_view text);
/// The id of what the player rides; 0 for nothing.
std::uint32_t read_mount(std::string_view text);
[[nodiscard]] Result<> read_player(std::string_view text, const BlockQuery& world, Player& player,
                                   Clock& clock);

}  // namespace terrapin::game
