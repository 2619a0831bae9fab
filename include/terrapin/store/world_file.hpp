// A world as one SQLite file: the recipe and edits of each of its dimensions, and whatever values
// the game wants kept. A WorldFile is the store of one dimension; all else it shares with the
// others.
//
// Writes return at once. A thread of the file's own commits them within a quarter of a second, each
// transaction whole or not at all, and keeps trying if the disk refuses. Any thread may call. While
// it is open, no other program can open it.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

namespace store {
class OpenFile;
}

class WorldFile final : public EditStore {
 public:
  /// The dimension that `open` gives.
  static constexpr std::string_view first_dimension = "overworld";
  /// In the message of ErrorKind::missing_blocks, before their names.
  static constexpr std::string_view lacks_blocks = "it holds blocks that this game does not have";

  /// Creates the file from `if_new` if it is missing or empty; with an empty path, in memory. A
  /// file that is no world, is from a newer release or names a block that `blocks` lacks is refused
  /// untouched. One of an older format is upgraded along with the first write.
  [[nodiscard]] static Result<std::shared_ptr<WorldFile>> open(
      const std::filesystem::path& path, std::shared_ptr<const BlockTable> blocks,
      const WorldRecipe& if_new);

  /// Whether a program, this one included, has it open.
  static bool is_in_use(const std::filesystem::path& path);

  /// Another dimension of the same file, which is added with this generator if it is new. All have
  /// one seed.
  [[nodiscard]] Result<std::shared_ptr<WorldFile>> dimension(std::string_view name,
                                                             std::string_view generator_if_new,
                                                             int version_if_new = 1) const;

  /// Tries to commit what is left. Call `save` first to learn whether that works.
  ~WorldFile() override;
  WorldFile(const WorldFile&) = delete;
  WorldFile& operator=(const WorldFile&) = delete;

  const WorldRecipe& recipe() const { return recipe_; }

  [[nodiscard]] Result<std::vector<ChunkEdits>> read(ColumnPos column) const override;
  [[nodiscard]] Result<EditSummary> summarize(TilePos tile) const override;
  void write(std::span<const ChunkEdits> chunks) override;
  const BlockTable* blocks() const override;
  const WorldRecipe* land_recipe() const override;
  [[nodiscard]] Result<std::vector<ColumnPos>> list_columns(const Box& region) const override;
  StepId count_step(StepId id) override;
  StepId last_step_id() const override;
  /// One World for each dimension, through whichever WorldFile.
  bool attach_world() override;
  void detach_world() override;

  /// The game's own values: any bytes. Putting one again, at much the same size, allocates nothing.
  /// Keys that start with `terrapin/` are taken.
  [[nodiscard]] Result<std::optional<std::string>> get(std::string_view key) const;
  void put(std::string_view key, std::string_view value);
  /// All whose keys start with `prefix`, by key.
  [[nodiscard]] Result<std::map<std::string, std::string>> get_all(std::string_view prefix) const;
  struct KeyValue {
    std::string_view key{};
    std::optional<std::string_view> value{};  ///< Without one, the key is removed.
  };
  /// They reach the disk together or not at all.
  void put_all(std::span<const KeyValue> values);

  /// Returns once all that was written would survive a power cut.
  [[nodiscard]] Result<> save();
  /// Writes a copy of the whole world, with what could not be saved, which appears complete or not
  /// at all. It replaces nothing. Other threads may go on reading and writing meanwhile.
  [[nodiscard]] Result<> back_up(const std::filesystem::path& to);
  /// Why the last commit failed, until one succeeds. It never waits for the disk.
  std::optional<Error> trouble() const;

 private:
  friend class Dimensions;
  friend store::OpenFile;
  WorldFile(std::shared_ptr<store::OpenFile> state, int dimension, std::string_view name,
            WorldRecipe recipe);

  std::shared_ptr<store::OpenFile> state_;
  int dimension_;
  std::string dimension_name_;
  WorldRecipe recipe_;
  bool checks_land_ = true;
};

}  // namespace terrapin
