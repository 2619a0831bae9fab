// A player's edits of their level. Each is one step to undo, and returns how many cells changed.
// Those that take a Loader are for jobs.
#pragma once

#include "server/loader.hpp"

namespace terrapin::game {

/// On land that is loaded.
[[nodiscard]] Result<std::int64_t> make_edit(Player& player, const EditLabel& label,
                                             const Level::Write& write,
                                             Attachments attachments = Attachments::fall);
[[nodiscard]] Result<> write_sign(Player& player, BlockPos cell, std::string_view text);
/// The same, but all that is typed on one sign in a row is one step.
[[nodiscard]] Result<> add_typing(Player& player, BlockPos cell, std::string_view text);

[[nodiscard]] Result<std::int64_t> fill_box(Player& player, Loader& loader, const Box& box,
                                            Item with);
/// Without `exactly`, every state of `from`'s type is replaced, and keeps what it can of that.
[[nodiscard]] Result<std::int64_t> replace_in(Player& player, Loader& loader, const Box& box,
                                              BlockId from, bool exactly, Item with);
/// Air is skipped.
[[nodiscard]] Result<std::int64_t> paste(Player& player, Loader& loader, const Piece& piece,
                                         BlockPos corner);

/// With its signs. It changes nothing.
[[nodiscard]] Result<Piece> read_piece(const Player& player, Loader& loader, const Box& box);

}  // namespace terrapin::game
