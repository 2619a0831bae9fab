// A player's edits of their level, on land that is loaded. Each is one step to undo.
#pragma once

#include "server/level.hpp"

namespace terrapin::game {

[[nodiscard]] Result<Level::Edited> make_step(Player& player, const EditLabel& label,
                                              const Level::Write& write, Attachments attachments);
/// The same, returning how many cells changed.
[[nodiscard]] Result<std::int64_t> make_edit(Player& player, const EditLabel& label,
                                             const Level::Write& write,
                                             Attachments attachments = Attachments::fall);
[[nodiscard]] Result<> write_sign(Player& player, BlockPos cell, std::string_view text);
/// The same, but all that is typed on one sign in a row is one step.
[[nodiscard]] Result<> add_typing(Player& player, BlockPos cell, std::string_view text);

}  // namespace terrapin::game
