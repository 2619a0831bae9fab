// Liquids, falling and growth. Only edits wake them, so land that nobody has touched costs nothing
// and never changes. The same edits and steps give the same blocks on every machine.
//
//   World world({..., .processes = *Processes::create(blocks, rules)});
//   world.step_areas();  // twenty times a second; or step(around_player)
//
// A World makes all the other calls. To use them on your own storage, make those yourself, from one
// thread. One Processes serves one world at a time; a second is refused.
#pragma once

#include <memory>
#include <span>

#include "terrapin/process/rules.hpp"
#include "terrapin/voxel/block_query.hpp"
#include "terrapin/voxel/origin.hpp"

namespace terrapin {

struct WorldConfig;
namespace streaming {
class Residency;
}

/// What processes act on.
class ProcessHost : public BlockQuery {
 public:
  /// Of a loaded cell. It shows at once, and may move that cell's chunk but no other.
  virtual void set(BlockPos pos, BlockId block) = 0;
  /// Whether a loaded cell has ever been written.
  virtual bool is_edited(BlockPos pos) const = 0;
  /// Asked before the cells of one move are set, with the origin of the edit that led to it. A move
  /// that is refused rests until a change beside it wakes it, and is then asked with the same
  /// origin.
  virtual bool admit_move(std::span<const Placing> /*cells*/, EditOrigin /*origin*/) {
    return true;
  }
};

class Processes {
 public:
  /// What a chunk has still to do, to be stored as it is: numbers below 2^28.
  struct Work {
    ChunkPos pos{};
    std::vector<std::uint32_t> numbers{};
  };

  /// The seed picks the trees, and when things grow.
  [[nodiscard]] static Result<std::shared_ptr<Processes>> create(
      std::shared_ptr<const BlockTable> blocks, ProcessRules rules, std::uint64_t seed = 0);

  ~Processes();
  Processes(const Processes&) = delete;
  Processes& operator=(const Processes&) = delete;

  /// Tells of a change that `step` did not make, to `cells` of one chunk that was `before`.
  void notice(ProcessHost& host, const Box& cells, const Chunk& before);
  /// The same; all that follows from it carries its origin, which is stored with the work.
  void notice_from(EditOrigin origin, ProcessHost& host, const Box& cells, const Chunk& before);
  /// Time passes only for the chunks that `area` touches. Work that needs a cell beyond them, or
  /// one that is not loaded, waits.
  void step(ProcessHost& host, const Box& area);
  /// One step for them all. Each area has the rules' whole effort, and a chunk that several touch
  /// belongs to the smallest of them.
  void step_areas(ProcessHost& host, std::span<const Box> areas);
  /// How many cells are waiting for their turn.
  std::int64_t pending() const;
  const BlockTable& blocks() const;

  /// Of the chunks whose work has changed since the last call; without numbers once it is done.
  std::vector<Work> take_changed_work();
  /// As a chunk is loaded, and as it is unloaded.
  void restore(ChunkPos pos, std::span<const std::uint32_t> numbers);
  void forget(ChunkPos pos);

 private:
  friend WorldConfig;
  friend streaming::Residency;
  struct State;
  explicit Processes(std::unique_ptr<State> state);

  std::vector<std::uint32_t> take_work(ChunkPos pos);
  bool has_unstored_work(ChunkPos pos) const;

  std::unique_ptr<State> state_;
  bool has_world_ = false;
};

}  // namespace terrapin
