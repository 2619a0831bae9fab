// A world as one SQLite file: its recipe, its edits, and whatever values the game wants kept.
//
// Writes return at once. A thread of the file's own commits them within a quarter of a second, each
// transaction whole or not at all, and keeps trying if the disk refuses. Any thread may call. While
// it is open, no other program can open it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

class WorldFile final : public EditStore {
 public:
  /// Creates the file from `if_new` if it is missing or empty; with an empty path, in memory. A
  /// file that is no world, is from a newer release or names a block that `blocks` lacks is refused
  /// untouched.
  static Result<std::shared_ptr<WorldFile>> open(const std::filesystem::path& path,
                                                 std::shared_ptr<const BlockTable> blocks,
                                                 const WorldRecipe& if_new);

  /// Tries to commit what is left. Call `save` first to learn whether that works.
  ~WorldFile() override;
  WorldFile(const WorldFile&) = delete;
  WorldFile& operator=(const WorldFile&) = delete;

  const WorldRecipe& recipe() const;

  Result<std::vector<ChunkEdits>> read(ColumnPos column) const override;
  Result<EditSummary> summarize(TilePos tile) const override;
  void write(std::span<const ChunkEdits> chunks) override;

  /// The game's own values: any bytes. Putting one again, at much the same size, allocates nothing.
  Result<std::optional<std::string>> get(std::string_view key) const;
  void put(std::string_view key, std::string_view value);

  /// Returns once all that was written would survive a power cut.
  Result<> save();
  /// Why the last commit failed, until one succeeds. It never waits for the disk.
  std::optional<Error> trouble() const;

 private:
  struct State;
  explicit WorldFile(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace terrapin
