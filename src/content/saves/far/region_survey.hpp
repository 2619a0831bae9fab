// One region's far land at each level, and its bytes in the cache.
#pragma once

#include <stop_token>

#include "content/saves/far/chunk_survey.hpp"

namespace terrapin::saves {

/// At this level one cell is a whole region.
inline constexpr int coarsest_level = side_shift + region_shift;
/// Finer levels are needed only near a viewer, and are unpacked then.
inline constexpr int first_coarse_level = 4;

/// What is always in memory.
struct RegionSurvey {
  const Columns& level(int which) const { return coarse[which - first_coarse_level]; }

  std::array<ChunkOutline, region_chunks> outlines;  ///< By ChunkPlace::index.
  std::array<Columns, coarsest_level - first_coarse_level + 1> coarse;
  /// All of it as bytes, unless the cache has those.
  std::string packed;
};

/// It borrows all three. Any thread may call.
class RegionSurveyor {
 public:
  RegionSurveyor(const ChunkSource& source, const FarBlocks& far, const Surroundings& surroundings)
      : source_(source), far_(far), surroundings_(surroundings) {}

  /// `is_sound` is false if a chunk was damaged, or if it was stopped.
  RegionSurvey survey(RegionPlace region, const std::stop_token& stop, bool& is_sound) const;

  /// These two fail on bytes that are damaged, or were made from anything else.
  [[nodiscard]] Result<RegionSurvey> unpack(RegionPlace region, std::string_view packed) const;
  [[nodiscard]] Result<Columns> unpack_level(RegionPlace region, std::string_view packed,
                                             int level) const;

 private:
  std::uint64_t key_of(RegionPlace region) const;
  [[nodiscard]] Result<std::vector<std::uint32_t>> unpack_part(RegionPlace region,
                                                               std::string_view packed,
                                                               int part) const;

  const ChunkSource& source_;
  const FarBlocks& far_;
  const Surroundings& surroundings_;
};

}  // namespace terrapin::saves
