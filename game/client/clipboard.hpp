// What the player has copied or read from a file, to paste.
#pragma once

#include <filesystem>
#include "protocol/actions.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::game {

struct Clipping {
  /// Without the air around it.
  static Clipping trimmed(const Piece& piece);
  /// By a quarter, clockwise as seen from above.
  void turn(const BlockTable& blocks);

  Piece piece;
  std::vector<StandIn> stand_ins;  ///< For the blocks of a file that we do not have.
};

class Clipboard {
 public:
  /// Without the air around it. The clipboard stays as it is.
  [[nodiscard]] Result<Clipping> read_file(const Content& content,
                                           const std::filesystem::path& path);
  /// In the format that its ending names.
  [[nodiscard]] Result<> write_file(const Content& content, Volume volume,
                                    const std::filesystem::path& path);

  std::optional<Clipping> clipping;

 private:
  [[nodiscard]] Result<> make_translator(const Content& content);

  std::optional<Translator> translator_;  // made when it is first needed
};

}  // namespace terrapin::game
