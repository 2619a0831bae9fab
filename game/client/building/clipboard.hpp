// What the player has copied or read from a file, to paste.
#pragma once

#include <filesystem>
#include "protocol/actions.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::game {

struct Clipping {
  Piece piece;
  std::vector<StandIn> stand_ins;  ///< For the blocks of a file that we do not have.
};

class Clipboard {
 public:
  /// A larger clipping lasts only until the program ends.
  static constexpr std::size_t most_kept_cells = 1 << 24;

  /// From now on it is kept in this folder, for later programs too.
  void keep_in(const std::filesystem::path& folder);
  /// It is held even if it cannot be kept, which is then the error.
  [[nodiscard]] Result<> put(const Content& content, Clipping clipping);
  /// What this program put there last, or else an earlier one. Null if neither has.
  [[nodiscard]] Result<const Clipping*> get(const Content& content);

  /// Without the air around it. The clipboard stays as it is.
  [[nodiscard]] Result<Clipping> read_file(const Content& content,
                                           const std::filesystem::path& path);
  /// In the format that its ending names.
  [[nodiscard]] Result<std::vector<StandIn>> write_file(const Content& content, Piece piece,
                                                        const std::filesystem::path& path);

 private:
  [[nodiscard]] Result<> make_translator(const Content& content);

  std::optional<Clipping> clipping_;
  std::filesystem::path file_;
  std::optional<Translator> translator_;  // made when it is first needed
};

}  // namespace terrapin::game
