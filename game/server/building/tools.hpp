// The jobs that build. Each is one step to undo, heeds the player's mask, and returns how many
// cells changed.
#pragma once

#include "rules/building/brushes.hpp"
#include "server/building/boxes.hpp"

namespace terrapin::game {

/// By BlockId: that state; or, unless `exactly`, every state of its type.
std::vector<bool> select_states(const BlockTable& blocks, BlockId block, bool exactly);

[[nodiscard]] Result<std::int64_t> fill_box(Player& player, Loader& loader, const Box& box,
                                            const Mix& with);
/// Without `exactly`, every state of `from`'s type is replaced, and keeps what it can of that.
[[nodiscard]] Result<std::int64_t> replace_in(Player& player, Loader& loader, const Box& box,
                                              BlockId from, bool exactly, const Mix& with);
[[nodiscard]] Result<std::int64_t> build_blueprint(Player& player, Loader& loader,
                                                   const EditLabel& label,
                                                   const Blueprint& blueprint);
/// One that goes on is part of their last step, if a brush made that.
[[nodiscard]] Result<std::int64_t> make_stroke(Player& player, Loader& loader,
                                               const Stroke& stroke);
[[nodiscard]] Result<std::int64_t> paste(Player& player, Loader& loader,
                                         const actions::Paste& pasted);

// These three write the box's air too.

[[nodiscard]] Result<std::int64_t> move_box(Player& player, Loader& loader, const Box& box,
                                            BlockPos by);
[[nodiscard]] Result<std::int64_t> stack_box(Player& player, Loader& loader, const Box& box,
                                             int count, Face way);
[[nodiscard]] Result<std::int64_t> mirror_box(Player& player, Loader& loader, const Box& box,
                                              int axis);

}  // namespace terrapin::game
