// From a chunk's cells to its columns. It reads sections from the top, only as deep as can be seen.
#pragma once

#include "content/saves/far/columns.hpp"
#include "content/saves/surroundings.hpp"
#include "voxel/surveyed_land.hpp"

namespace terrapin::saves {

/// A column as the engine takes it. What is not the ground or its liquid goes into `overhangs`, if
/// that is given.
FarSite site_of(const FarBlocks& far, Column column, int floor_y,
                std::vector<FarOverhangs::Run>* overhangs = nullptr);

/// One thread uses it. It borrows all three.
class ChunkSurveyor {
 public:
  ChunkSurveyor(const ChunkSource& source, const FarBlocks& far, const Surroundings& surroundings);

  /// Adds its 256 columns; or at level 1, 64 that are 2 m wide and show anything in them.
  ChunkOutline survey(ChunkPlace place, int level, Columns& columns);
  int damage_count() const { return reader_->damage_count(); }

 private:
  void read_section(int section, int level);
  void descend(int section, int level);
  ChunkOutline trace_outline(const Columns& columns, int level) const;

  const ChunkSource& source_;
  const FarBlocks& far_;
  const Surroundings& surroundings_;
  ChunkSource::Reader reader_;
  Section cells_;
  bool is_uniform_ = false;
  std::optional<FarId> last_uniform_;    // of the section above, if that was all one block
  std::vector<ColumnBuilder> builders_;  // by x, and then z
  std::vector<std::uint16_t> open_;      // those that are not yet under cover
};

}  // namespace terrapin::saves
