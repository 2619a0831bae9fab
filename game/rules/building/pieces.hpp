// Pieces turned and mirrored, with their signs.
#pragma once

#include "protocol/actions.hpp"

namespace terrapin::game {

Piece cut_piece(const Piece& piece, const Box& part);
/// By a quarter, clockwise as seen from above.
Piece turn_piece(const BlockTable& blocks, const Piece& piece);
Piece mirror_piece(const BlockTable& blocks, const Piece& piece, int axis);

}  // namespace terrapin::game
