// A world file's history: every step, with all that it set in motion, for as long as the file
// lasts.
//
//   History history(file, open_world);
//   history.start();
//   Edit edit = world->transaction({.author = ada});
//   edit.describe("fill");
//   ...
//   Result<Step> undo = history.undo({.author = ada});  // today, or after a hundred reopenings
//
// Undo, redo, rollback and restore each add one step, whole or not at all. They load no land, and
// ask only the actor's veto. Edit listeners hear of the chunks that are loaded, and
// World::listen_to_unloaded of the rest. The thread that owns the file's worlds makes every call,
// and a call may wait for a commit.
#pragma once

#include "terrapin/store/step.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin {

/// Part of one dimension.
struct Region {
  std::string dimension{WorldFile::first_dimension};
  Box box = default_limits;
};

/// What one step did to one cell. With `from` the same as `to`, it changed the block entity.
struct CellStep {
  Step step;
  BlockId from = air;
  BlockId to = air;
  bool is_consequence = false;  ///< It flowed, fell or grew there.
};

class History {
 public:
  /// Gives a dimension's World: the one that is open, or else a new one. Any other is an error.
  using OpenWorld = std::function<Result<std::shared_ptr<World>>(std::string_view dimension)>;

  /// Who takes a step. Each author has their own undo and redo in each dimension.
  struct Actor {
    AuthorId author = 0;
    std::string dimension{WorldFile::first_dimension};
    std::string detail{};  ///< For the step.
    /// Asked now and then. If it says yes, nothing changes, and the error is `abandoned`.
    std::function<bool()> is_interrupted{};
    /// Asked about each part that would change. If it fails, nothing changes, and the error is
    /// `vetoed`.
    std::function<Result<>(const Region&)> veto{};
  };

  /// One step may leave at most this many chunks partly edited, which takes about 1 GiB. Wholly
  /// filled and untouched ones do not count.
  static constexpr int most_detailed_chunks = 1 << 16;

  History(std::shared_ptr<WorldFile> file, OpenWorld open_world);

  /// From now on the file keeps every edit, also when other programs open it. It upgrades a file of
  /// an older format, unless the disk refuses. Without `clock`, steps get the system's time.
  void start(std::function<UnixTime()> clock = {});

  /// The newest first, from before the id `end` on. In a region: those that changed a cell of it,
  /// or whose consequences did.
  [[nodiscard]] Result<std::vector<Step>> steps(std::size_t most,
                                                const std::optional<Region>& region = {},
                                                StepId end = ~StepId{0}) const;
  [[nodiscard]] Result<Step> step(StepId id) const;
  /// The newest first.
  [[nodiscard]] Result<std::vector<CellStep>> who(std::string_view dimension, BlockPos cell,
                                                  std::size_t most) const;

  /// What `undo` and `redo` would take back. They fail as `not_found` if there is nothing.
  [[nodiscard]] Result<Step> next_undo(const Actor& actor) const;
  [[nodiscard]] Result<Step> next_redo(const Actor& actor) const;

  // These four leave alone each cell that a step which still stands has changed since. An author's
  // own water, sand and plants do not count as that.
  [[nodiscard]] Result<Step> undo(const Actor& actor);
  [[nodiscard]] Result<Step> redo(const Actor& actor);
  /// Any step of anyone's. For this and the next two, the id is 0 if there was nothing to change.
  [[nodiscard]] Result<Step> undo_step(const Actor& actor, StepId id);
  /// All of an author's steps from a time on. Without a region, in every dimension.
  [[nodiscard]] Result<Step> roll_back(const Actor& actor, AuthorId whose, UnixTime since,
                                       const std::optional<Region>& region = {});
  /// To a checkpoint, or to the last moment before the step that followed `id`.
  [[nodiscard]] Result<Step> restore(const Actor& actor, StepId id,
                                     const std::optional<Region>& region = {});

  /// A name that is taken, or is only digits, is refused.
  [[nodiscard]] Result<Checkpoint> add_checkpoint(const Actor& actor, std::string_view name);
  /// The newest first.
  std::vector<Checkpoint> checkpoints() const;
  /// The id of a checkpoint's name, or of a step's number, if the world can go back to it.
  [[nodiscard]] Result<StepId> find_moment(std::string_view text) const;

  /// A private copy of a world as it was at that moment, with its history up to then. The game's
  /// values are today's. The copy is gone once it is closed, and the file is left as it is.
  [[nodiscard]] static Result<std::shared_ptr<WorldFile>> open_past(
      const std::filesystem::path& path, std::shared_ptr<const BlockTable> blocks,
      std::string_view moment);

 private:
  std::shared_ptr<WorldFile> file_;
  OpenWorld open_world_;
};

}  // namespace terrapin
