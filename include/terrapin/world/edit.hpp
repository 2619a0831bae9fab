// The one way to change a world's blocks:
//
//   Edit edit = world.edit(Cause::player);
//   edit.set({0, 0, 0}, stone);
//
// Changes show to queries at once. When the last open Edit ends, they go together to light, meshes,
// the store and listeners, under the cause of the first. An Edit must not outlive its world.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "terrapin/base/result.hpp"
#include "terrapin/store/edit_summary.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

struct Volume;

namespace streaming {
class Editor;
}

enum class Cause : std::uint8_t {
  player,
  process,  ///< The world's own doing.
  remote,   ///< Another world's, which you would not send back.
};

class Edit {
 public:
  ~Edit();
  Edit(const Edit&) = delete;
  Edit& operator=(const Edit&) = delete;

  /// Returns how many cells changed; writing what is there already does nothing. Fails, changing
  /// nothing, unless the whole box is inside the world and loaded.
  Result<std::int64_t> fill(const Box& box, BlockId block);
  Result<std::int64_t> set(BlockPos pos, BlockId block) { return fill({pos, pos}, block); }
  /// The same, from a volume whose lowest corner goes to `corner`.
  Result<std::int64_t> write(BlockPos corner, const Volume& volume);

  /// The same, from what `encode_changes` gave in any world whose table has those blocks.
  Result<std::int64_t> apply(std::string_view changes);

  /// Gives a loaded cell a block entity: bytes that are saved with it, and go when its block turns
  /// into one of another type. What they mean is for the game to say by that type. Empty, it has
  /// none.
  Result<> set_entity(BlockPos pos, std::string_view data);
  static constexpr std::size_t max_entity_bytes = 1 << 16;

 private:
  friend class World;
  Edit(streaming::Editor& editor, Cause cause);

  streaming::Editor& editor_;
};

struct ChunkChange {
  ChunkPos pos{};
  Box cells{};  ///< Holds every cell whose block or entity changed.
  std::shared_ptr<const Chunk> before{};
  std::shared_ptr<const Chunk> after{};
  std::shared_ptr<const BlockEntities> entities_before{};  ///< Null if there were none.
  std::shared_ptr<const BlockEntities> entities_after{};
};

/// The cells and entities that changed, for Edit::apply. edit_codec.hpp reads them too.
std::string encode_changes(const BlockTable& blocks, std::span<const ChunkChange> changes);

/// Hears of each transaction that changed something. It may start one of its own.
using EditListener = std::function<void(Cause, std::span<const ChunkChange>)>;

}  // namespace terrapin
