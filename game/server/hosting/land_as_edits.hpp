// For clients that cannot make a world's land: a store that gives all of it as edits to the open
// land that they have. It is only read, by any thread.
#pragma once

#include "protocol/wire/open_land.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

class LandAsEdits final : public EditStore {
 public:
  /// It borrows the world's blocks, generator and store.
  explicit LandAsEdits(const World& world);

  [[nodiscard]] Result<std::vector<ChunkEdits>> read(ColumnPos column) const override;
  [[nodiscard]] Result<EditSummary> summarize(TilePos tile) const override;
  [[nodiscard]] Result<std::vector<ColumnPos>> list_columns(const Box& region) const override;
  void write(std::span<const ChunkEdits> chunks) override;
  StepId last_step_id() const override { return edits_.last_step_id(); }

 private:
  const BlockTable& blocks_;
  const Generator& land_;
  const EditStore& edits_;
  std::shared_ptr<const Generator> open_land_;
};

}  // namespace terrapin::game
