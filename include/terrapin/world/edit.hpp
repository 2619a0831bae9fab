// The one way to change a world's blocks:
//
//   world.edit().set({0, 0, 0}, stone);              // applied when it ends, unless vetoed
//
//   Edit edit = world.transaction({.author = ada});  // applied only if it is committed
//   edit.set({0, 0, 0}, stone);
//   Result<StepId> step = edit.commit();
//
// Changes show to queries at once. An `edit()` that is opened inside another Edit is part of that
// one. When the last ends, vetoes are asked, and the changes go together to light, meshes, the
// store and listeners. A write that fails changes nothing, and leaves the Edit open. An Edit must
// end before its world does.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include <optional>
#include <vector>
#include "terrapin/base/result.hpp"
#include "terrapin/store/edit_summary.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"
#include "terrapin/voxel/origin.hpp"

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
  [[nodiscard]] Result<std::int64_t> fill(const Box& box, BlockId block);
  [[nodiscard]] Result<std::int64_t> set(BlockPos pos, BlockId block) {
    return fill({pos, pos}, block);
  }
  /// The same, from a volume whose lowest corner goes to `corner`.
  [[nodiscard]] Result<std::int64_t> write(BlockPos corner, const Volume& volume);

  /// The same, from what `encode_changes` gave in any world whose table has those blocks.
  [[nodiscard]] Result<std::int64_t> apply(std::string_view changes);

  /// Gives a loaded cell a block entity: bytes that are saved with it, and go when its block turns
  /// into one of another type. What they mean is for the game to say by that type. Empty, it has
  /// none.
  [[nodiscard]] Result<> set_entity(BlockPos pos, std::string_view data);
  static constexpr std::size_t max_entity_bytes = 1 << 16;

  /// For the history of a transaction: a word such as "fill", and perhaps the block's name.
  void describe(std::string_view kind, std::string_view detail = {});

  /// Ends it now, and gives the id of its step: 0 for a plain edit, or if nothing changed. If a
  /// veto refuses it or it was abandoned, that is the error, and nothing has changed. Edits that
  /// were opened inside it must end first.
  [[nodiscard]] Result<StepId> commit();
  /// Ends it, and takes back all that it and any Edit open with it have done. Nobody hears of it.
  void abandon();

 private:
  friend class World;
  enum class Kind : std::uint8_t { plain, transaction, relayed };
  Edit(streaming::Editor& editor, Kind kind, Cause cause, EditOrigin origin);

  template <class Write>
  auto guarded(Write write);

  streaming::Editor& editor_;
  Kind kind_;
  std::optional<Error> closed_;  // why it can write no more
};

struct ChunkChange {
  ChunkPos pos{};
  Box cells{};  ///< Holds every cell whose block or entity changed.
  std::shared_ptr<const Chunk> before{};
  std::shared_ptr<const Chunk> after{};
  std::shared_ptr<const BlockEntities> entities_before{};  ///< Null if there were none.
  std::shared_ptr<const BlockEntities> entities_after{};
  /// The same for all the changes of a transaction. What flows, falls or grows has that of the
  /// transaction which set it off, even after the world was saved and opened again.
  EditOrigin origin{};

  /// Whether a block or an entity inside the box changed.
  bool touches(const Box& box) const;
};

/// The cells and entities that changed, with their origins: for World::replicate and Edit::apply.
/// edit_codec.hpp reads them too.
std::string encode_changes(const BlockTable& blocks, std::span<const ChunkChange> changes);

/// The changes that take these back, with no origin. To undo a step:
///
///   edit.apply(encode_changes(blocks, invert_changes(changes)));
std::vector<ChunkChange> invert_changes(std::span<const ChunkChange> changes);

/// Hears of each transaction that changed something, in the order in which they were made. It may
/// make one of its own, which shows at once and is heard after this one. If listeners answer each
/// other's edits 10,000 times over, further ones fail, and so does the next `update`.
using EditListener = std::function<void(Cause, std::span<const ChunkChange>)>;

/// Refuses a transaction by failing, or by throwing. It is asked while the world still reads as
/// before, may not change it, and may not keep the changes. A new step has no id yet. Liquids,
/// falling and growth ask move by move, so the rest of a stream runs on.
using EditVeto = std::function<Result<>(Cause, std::span<const ChunkChange>)>;

}  // namespace terrapin
