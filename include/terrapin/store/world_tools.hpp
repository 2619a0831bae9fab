// Whole world files, while no program has them open. All but importing work without knowing the
// world's blocks. Each but pruning leaves its source as it is, and writes a complete file or none.
// Any thread may call.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "terrapin/store/step.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

struct DimensionReport {
  std::string name{};
  WorldRecipe recipe;
  std::int64_t edited_chunks = 0;  ///< These three count what is sound.
  std::int64_t edited_cells = 0;
  std::int64_t block_entities = 0;
};

struct WorldReport {
  int format_version = 0;
  std::vector<DimensionReport> dimensions{};
  std::vector<std::string> blocks{};  ///< Each state that has ever been placed.
  std::vector<std::string> damage{};  ///< For people: what, and where.
  std::int64_t steps = 0;             ///< In its history.
};

/// Reads all of it.
[[nodiscard]] Result<WorldReport> check_world(const std::filesystem::path& path);
/// As WorldFile::get, for what a game must know before it has its table of blocks.
[[nodiscard]] Result<std::optional<std::string>> read_world_value(const std::filesystem::path& path,
                                                                  std::string_view key);
/// It replaces nothing.
[[nodiscard]] Result<> back_up_world(const std::filesystem::path& from,
                                     const std::filesystem::path& to);

enum class OnDamage : std::uint8_t { fail, salvage };

/// As sorted text. It may replace an older export, but no other file.
[[nodiscard]] Result<WorldReport> export_world(const std::filesystem::path& from,
                                               const std::filesystem::path& to,
                                               OnDamage on_damage = OnDamage::fail);
/// It replaces nothing. A mistake is named with its line.
[[nodiscard]] Result<> import_world(const std::filesystem::path& from,
                                    const std::filesystem::path& to,
                                    const std::shared_ptr<const BlockTable>& blocks);

struct Pruned {
  std::int64_t steps = 0;
  std::vector<std::string> checkpoints{};
};
/// Drops the steps and checkpoints up to a time from the history, in one transaction. The world
/// stays as it is. The file shrinks if that frees a tenth of it.
[[nodiscard]] Result<Pruned> prune_world(const std::filesystem::path& path, UnixTime until);

}  // namespace terrapin
