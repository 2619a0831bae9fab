// A tile's edits at its level of detail. Each level is made from the four tiles below it, so a
// store can keep them as a cache, and renew only those above a change. Any thread may call.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {

/// In a cube of edits: the cell is as it was generated. Placed air is an edit like any other.
inline constexpr std::uint16_t unedited = 0xFFFF;

/// The block entities of a chunk, by LocalPos::index(): bytes whose meaning is the game's.
using BlockEntities = std::map<int, std::string>;

/// All that is stored of one chunk. A part that is null has not changed, when it is written, and is
/// not there, when it is read.
struct ChunkEdits {
  ChunkPos pos{};
  std::shared_ptr<const PaletteCube> cells{};  ///< BlockId or `unedited`.
  std::shared_ptr<const BlockEntities> entities{};
  std::shared_ptr<const std::vector<std::uint32_t>> work{};  ///< Processes::Work
};

/// Metres `bottom` to `top` of one of a tile's cells. Each share shows from half, 127, upward.
struct EditRun {
  std::uint16_t cell = 0;  ///< `x + 32 * z`
  std::int16_t bottom = 0;
  std::int16_t top = 0;
  BlockId block = air;  ///< What was placed most.
  /// Half the sum of the four finer cells'. So a thin wall keeps its strength at every level that
  /// it is long enough for, and a lone thing shows until cells are twice its width.
  std::uint8_t placed = 0;
  std::uint8_t dug = 0;  ///< The mean of the four finer cells'.

  friend bool operator==(const EditRun&, const EditRun&) = default;
};

/// In order of cell, then of height.
using EditSummary = std::vector<EditRun>;

/// Level 0, from a column's chunks in order of height.
EditSummary summarize_column(std::span<const ChunkEdits> chunks);

/// By TilePos::child.
EditSummary summarize_children(const std::array<EditSummary, 4>& children);

}  // namespace terrapin
