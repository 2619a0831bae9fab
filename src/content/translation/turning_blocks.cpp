// Volumes turned and mirrored, with their blocks' states.
#include "content/translation/states.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin {
namespace {

using content::turned_way;
using content::with_value;

template <class Change>
void change_states(const BlockTable& blocks, Volume& volume, Change change) {
  std::vector<BlockId> after(blocks.size(), Volume::untouched);
  for (BlockId& cell : volume.cells) {
    if (cell < after.size()) {
      cell = after[cell] = after[cell] != Volume::untouched ? after[cell] : change(cell);
    }
  }
}

}  // namespace

Volume turn_blocks(const BlockTable& blocks, const Volume& volume) {
  Volume result = volume.turned();
  change_states(blocks, result, [&](BlockId block) {
    const std::string_view axis = blocks.value(block, "axis");
    return axis == "x" || axis == "z"
               ? with_value(blocks, block, "axis", axis == "x" ? "z" : "x")
               : with_value(blocks, block, "facing", turned_way(blocks.value(block, "facing"), 1));
  });
  return result;
}

BlockId mirror_block(const BlockTable& blocks, BlockId block, int axis) {
  const auto exchange = [&](std::string_view property, std::string_view a, std::string_view b) {
    if (const std::string_view now = blocks.value(block, property); now == a || now == b) {
      block = with_value(blocks, block, property, now == a ? b : a);
    }
  };
  if (axis == 1) {
    exchange("facing", "up", "down");
    exchange("half", "lower", "upper");
    exchange("part", "lower", "upper");
    exchange("hanging", "false", "true");
    return block;
  }
  exchange("facing", axis == 0 ? "east" : "north", axis == 0 ? "west" : "south");
  exchange("hinge", "left", "right");
  exchange("side", "left", "right");
  // A curve joins the side that it faces to the next one clockwise.
  return blocks.value(block, "track") == "curve"
             ? with_value(blocks, block, "facing", turned_way(blocks.value(block, "facing"), 3))
             : block;
}

Volume mirror_blocks(const BlockTable& blocks, const Volume& volume, int axis) {
  Volume result = volume.cut(volume.box());
  for_each_cell(volume.box(), [&](BlockPos p) {
    BlockPos from = p;
    from[axis] = volume.size[axis] - 1 - p[axis];
    result[p] = volume[from];
  });
  change_states(blocks, result, [&](BlockId block) { return mirror_block(blocks, block, axis); });
  return result;
}

}  // namespace terrapin
