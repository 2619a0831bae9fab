// Land whose far view cannot be worked out from a function: it is surveyed in the background, and
// has more in it than a FarSite can tell.
#pragma once

#include <optional>

#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// What stands over the sites of a grid: roofs, crowns, bridges and floating islands.
struct FarOverhangs {
  struct Run {
    std::int16_t bottom = 0;
    std::int16_t top = 0;
    BlockId block = air;
    bool is_built = false;
  };

  /// From the bottom up.
  std::span<const Run> at(std::size_t site) const {
    return starts.empty() ? std::span<const Run>()
                          : std::span(runs).subspan(starts[site], starts[site + 1] - starts[site]);
  }

  std::vector<Run> runs;
  std::vector<std::uint32_t> starts;
};

enum class Unsurveyed : std::uint8_t { wait, leave_out };

/// Any thread may call.
class SurveyedLand : public Generator {
 public:
  /// Null for other land.
  static const SurveyedLand* of(const Generator& generator) {
    return dynamic_cast<const SurveyedLand*>(&generator);
  }

  virtual void sample_survey(const FarGrid& grid, Unsurveyed unsurveyed, std::span<FarSite> sites,
                             FarOverhangs& overhangs) const = 0;

  /// Starts the survey, or turns it to what is nearest the eye. Returns how many parts are left.
  virtual int steer_survey(BlockPos eye) const = 0;
  /// Until all under the box is surveyed.
  virtual void finish_survey(const Box& box) const = 0;
  /// The land whose far view the `index`th part to be finished has changed; nothing if fewer are
  /// finished.
  virtual std::optional<Box> surveyed_part(std::size_t index) const = 0;
};

}  // namespace terrapin
