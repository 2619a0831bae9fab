#include "rules/building/pieces.hpp"

#include "terrapin/content/translator.hpp"

namespace terrapin::game {

Piece cut_piece(const Piece& piece, const Box& part) {
  Piece cut{piece.volume.cut(part)};
  for (const auto& [p, text] : piece.signs) {
    if (part.contains(p)) {
      cut.signs.emplace_back(p - part.min, text);
    }
  }
  return cut;
}

Piece turn_piece(const BlockTable& blocks, const Piece& piece) {
  Piece turned{turn_blocks(blocks, piece.volume), piece.signs};
  for (auto& [p, text] : turned.signs) {
    p = {piece.volume.size.z - 1 - p.z, p.y, p.x};
  }
  return turned;
}

Piece mirror_piece(const BlockTable& blocks, const Piece& piece, int axis) {
  Piece mirrored{mirror_blocks(blocks, piece.volume, axis), piece.signs};
  for (auto& [p, text] : mirrored.signs) {
    p[axis] = piece.volume.size[axis] - 1 - p[axis];
  }
  return mirrored;
}

}  // namespace terrapin::game
