#include "content/translation/mending.hpp"

#include "content/translation/states.hpp"
#include "voxel/turning.hpp"

namespace terrapin::content {

Mender::Mender(const BlockTable& blocks) : blocks_(blocks) {
  for (BlockId block = 0; block < blocks.size(); ++block) {
    is_upper_.push_back(blocks.value(block, "part") == "upper");
    is_rail_.push_back(!blocks.value(block, "track").empty());
  }
}

void Mender::mend_upper_parts(Volume& volume) const {
  for_each_cell({{0, 1, 0}, volume.box().max}, [&](BlockPos p) {
    BlockId& lower = volume[p - BlockPos{0, 1, 0}];
    if (is_upper_[volume[p]] && blocks_.value(lower, "part") == "lower") {
      lower = blocks_.value(volume[p], "hinge") == "right"
                  ? blocks_.with(lower, "hinge", "right").value_or(lower)
                  : lower;
      volume[p] = blocks_.with(lower, "part", "upper").value_or(volume[p]);
    }
  });
}

void Mender::join_rails(Volume& volume) const {
  for_each_cell(volume.box(), [&](BlockPos p) {
    const auto has_rail = [&](int way, int rise) {
      const BlockPos next = p + normal_of(compass[way % 4]) + BlockPos{0, rise, 0};
      return volume.box().contains(next) && is_rail_[volume[next]];
    };
    const auto leads = [&](int way) { return has_rail(way, 0) || has_rail(way, -1); };
    const auto lay = [&](std::string_view track, int way) {
      volume[p] = with_value(blocks_, with_value(blocks_, volume[p], "track", track), "facing",
                             compass_names[way]);
    };
    for (int way = 0; way < 4 && is_rail_[volume[p]]; ++way) {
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
