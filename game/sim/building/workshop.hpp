// What a player has for building on a large scale: a selection, a clipboard and undo.
#pragma once

#include "sim/building/history.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::game {

class Game;

/// Cells to be pasted.
struct Piece : Translated {
  /// By a quarter, clockwise as seen from above.
  void turn(const BlockTable& blocks);

  std::vector<std::pair<BlockPos, std::string>> signs;
};

struct Workshop {
  /// The first mark starts a selection, and the second ends it.
  void mark(BlockPos cell);
  /// It is made when it is first needed.
  [[nodiscard]] Result<const Translator*> translator(const Content& content);

  std::optional<Box> selection;
  bool is_selecting = false;  ///< It has one corner so far.
  std::optional<Piece> clipboard;
  std::map<std::string, History, std::less<>> histories;  ///< By dimension.
  std::optional<Translator> made_translator;
};

/// The cell that the player points at, out to a long way, and the free one before it.
struct Pointed {
  BlockPos cell;
  BlockPos before;
};
Pointed point_far(const Game& game);

// Each of these first waits for what it touches. Those that edit are one step to undo, and return
// how many cells changed.
[[nodiscard]] Result<std::int64_t> fill_box(Game& game, const Box& box, BlockId block);
/// Without `exactly`, every state of `from`'s type is replaced, and keeps what it can of that.
[[nodiscard]] Result<std::int64_t> replace_in(Game& game, const Box& box, BlockId from,
                                              bool exactly, BlockId to);
/// Air is skipped.
[[nodiscard]] Result<std::int64_t> paste(Game& game, const Piece& piece, BlockPos corner);
[[nodiscard]] Result<std::int64_t> undo(Game& game);
[[nodiscard]] Result<std::int64_t> redo(Game& game);

/// These two give the tight box.
[[nodiscard]] Result<Piece> copy_box(Game& game, const Box& box);
[[nodiscard]] Result<Piece> read_piece(Game& game, const std::filesystem::path& path);
[[nodiscard]] Result<> export_box(Game& game, const Box& box, const std::filesystem::path& path);

}  // namespace terrapin::game
