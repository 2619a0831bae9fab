// Opens a world's file and finds its land: a seed's, or another game's save.
#pragma once

#include "server/saving/saved_packs.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::game {

struct ServerOptions;

struct OpenedWorld {
  /// A new world whose land cannot be made leaves no file behind.
  [[nodiscard]] static Result<OpenedWorld> open(const ServerOptions& options,
                                                const Content& content, const WorldPacks& packs);

  std::shared_ptr<WorldFile> file;
  Dimensions dimensions;
  std::optional<ForeignSave> base;
  std::shared_ptr<const Generator> overworld;  ///< Without the edits.
};

Error cannot_open(const std::filesystem::path& world, const Error& cause);

}  // namespace terrapin::game
