// A world as the game left it. Any thread may call.
//
//   const SavedGame saved = must(SavedGame::open(content, "home.terrapin"));
//   std::unique_ptr<World> world = must(saved.dimensions.open(saved.dimension.name));
#pragma once

#include <optional>

#include "terrapin/content/content.hpp"
#include "terrapin/mesh/camera.hpp"

namespace terrapin {

struct SavedGame {
  /// Unlike WorldFile::open, it makes no file. As in the game, the far view keeps a cache in the
  /// file. For a world that was played with packs, load those into the content; without them the
  /// error is ErrorKind::missing_blocks.
  [[nodiscard]] static Result<SavedGame> open(const Content& content,
                                              const std::filesystem::path& path,
                                              std::shared_ptr<JobRunner> jobs = {});

  std::shared_ptr<WorldFile> file;
  Dimensions dimensions;
  Dimension dimension;  ///< That which the player is in.
  /// The player's eyes; nothing if nobody has played it yet.
  std::optional<Camera> camera{};
  double hour = 9;     ///< Of the day, 0 to 24.
  TintSource tints{};  ///< The overworld's climate, which colours every dimension.
};

}  // namespace terrapin
