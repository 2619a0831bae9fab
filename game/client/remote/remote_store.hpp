// What a client has been sent of a level's edits, in memory.
#pragma once

#include <mutex>
#include <unordered_map>
#include "protocol/wire/messages.hpp"

namespace terrapin::game {

class RemoteStore final : public EditStore {
 public:
  /// In all summaries together: about 200 MB.
  static constexpr std::size_t most_runs = 20'000'000;

  [[nodiscard]] Result<std::vector<ChunkEdits>> read(ColumnPos column) const override;
  void write(std::span<const ChunkEdits> chunks) override;
  /// It never waits. One that is asked for the first time is empty, and is noted as wanted.
  [[nodiscard]] Result<EditSummary> summarize(TilePos tile) const override;

  /// Those that have been asked for since the last call.
  std::vector<TilePos> take_wanted();
  bool has_wanted() const;
  /// False if that tile is not wanted, or there is no room.
  bool put_summary(TilePos tile, EditSummary summary);
  std::vector<TilePos> list_tiles() const;
  std::size_t count_tiles() const;
  /// It will be wanted again if it is asked for again.
  void forget(TilePos tile);

 private:
  mutable std::mutex mutex_;
  std::map<ColumnPos, std::map<int, ChunkEdits>> columns_;  // then by y
  mutable std::unordered_map<TilePos, EditSummary, wire::TileHash> summaries_;
  mutable std::vector<TilePos> wanted_;
  std::size_t runs_ = 0;
};

}  // namespace terrapin::game
