// What edit bytes hold: one packed list of numbers, whose order docs/world-file.md gives.
#pragma once

#include <optional>

#include "terrapin/store/edit_store.hpp"

namespace terrapin::store {

/// What makes a frame a snapshot: any chunk of the region that it does not list has no edits.
struct SnapshotScope {
  Box region;  ///< Whole chunks.
  StepId last_step = 0;
};

struct EditFrame {
  /// Its cells stay as runs, since a few bytes of those unpack to 16 KiB.
  struct Entry {
    ChunkEdits unpack() const;

    ChunkEdits chunk;                 ///< Without its cells.
    std::vector<std::uint32_t> runs;  ///< Sound ones, or none; their numbers are ids plus 1.
    EditOrigin origin;
  };

  [[nodiscard]] static Result<EditFrame> read(const BlockTable& blocks, std::string_view bytes);

  std::optional<SnapshotScope> snapshot;
  std::vector<Entry> entries;
};

/// Takes a chunk at a time, and keeps only its runs. A frame that needs nothing newer is of
/// version 1, which release 0.1 reads.
class FrameWriter {
 public:
  explicit FrameWriter(const BlockTable& blocks) : blocks_(blocks) {}

  void add(const ChunkEdits& chunk, EditOrigin origin = {});
  /// Whether it has grown past what a reader takes.
  bool is_too_long() const;
  std::string finish(const std::optional<SnapshotScope>& snapshot = std::nullopt) const;

 private:
  std::uint32_t number_of(BlockId block);

  const BlockTable& blocks_;
  std::map<BlockId, std::uint32_t> numbers_;
  std::vector<std::uint32_t> names_;
  std::vector<std::uint32_t> body_;
  bool has_origins_ = false;
};

}  // namespace terrapin::store
