// All that the game reads and writes as JSON, kept here because the library is slow to compile.
#pragma once

#include <string>
#include <string_view>

#include "sim/clock.hpp"
#include "sim/player.hpp"

namespace terrapin::game {

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// A console reply without its punctuation, and with its numbers rounded.
std::string for_people(std::string_view reply);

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
