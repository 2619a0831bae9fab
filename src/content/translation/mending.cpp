#include "content/translation/mending.hpp"

#include "content/translation/states.hpp"
#include "voxel/turning.hpp"

namespace terrapin::content {

void mend_upper_parts(const BlockTable& blocks, Volume& volume) {
  std::vector<bool> is_upper(blocks.size());
  for (BlockId block = 0; block < blocks.size(); ++block) {
    is_upper[block] = blocks.value(block, "part") == "upper";
  }
  for_each_cell({{0, 1, 0}, volume.box().max}, [&](BlockPos p) {
    BlockId& lower = volume[p - BlockPos{0, 1, 0}];
    if (is_upper[volume[p]] && blocks.value(lower, "part") == "lower") {
      lower = blocks.value(volume[p], "hinge") == "right"
                  ? blocks.with(lower, "hinge", "right").value_or(lower)
                  : lower;
      volume[p] = blocks.with(lower, "part", "upper").value_or(volume[p]);
    }
  });
}

void join_rails(const BlockTable& blocks, Volume& volume) {
  std::vector<bool> is_rail(blocks.size());
  for (BlockId block = 0; block < blocks.size(); ++block) {
    is_rail[block] = !blocks.value(block, "track").empty();
  }
  for_each_cell(volume.box(), [&](BlockPos p) {
    const auto has_rail = [&](int way, int rise) {
      const BlockPos next = p + normal_of(compass[way % 4]) + BlockPos{0, rise, 0};
      return volume.box().contains(next) && is_rail[volume[next]];
    };
    const auto leads = [&](int way) { return has_rail(way, 0) || has_rail(way, -1); };
    const auto lay = [&](std::string_view track, int way) {
      volume[p] = with_value(blocks, with_value(blocks, volume[p], "track", track), "facing",
                             compass_names[way]);
    };
    for (int way = 0; way < 4 && is_rail[volume[p]]; ++way) {
      if (has_rail(way, 1)) {
        lay("slope", way);
        return;
      }
      if (leads(way) && leads(way + 1) && !leads(way + 2) && !leads(way + 3)) {
        lay("curve", way);
        return;
      }
      if (leads(way)) {
        lay("straight", way % 2);
      }
    }
  });
}

}  // namespace terrapin::content
