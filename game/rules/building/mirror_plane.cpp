#include "rules/building/mirror_plane.hpp"

#include "terrapin/content/translator.hpp"

namespace terrapin::game {
namespace {

// Nothing for a cell that is its own image.
std::optional<BlockPos> image_of(const MirrorPlane& plane, BlockPos cell) {
  const std::int64_t image = plane.sum - cell[plane.axis];
  const std::int64_t apart = std::abs(image - cell[plane.axis]);
  if (apart == 0 || apart > std::int64_t{2} * mirror_reach_cells) {
    return std::nullopt;
  }
  cell[plane.axis] = static_cast<int>(image);
  return cell;
}

}  // namespace

BlockId left_by(const BlockTable& blocks, BlockId block) {
  return blocks.traits(block).surface == Surface::liquid ? air : blocks.liquid_in(block);
}

std::vector<Placing> plan_digging(const BlockQuery& world, const PlayerState& player,
                                  BlockPos cell) {
  const BlockTable& blocks = world.blocks();
  BlockCursor cursor(world);
  const auto is_liquid = [&](BlockPos p) {
    return blocks.traits(cursor.at(p).block).surface == Surface::liquid;
  };
  std::vector<Placing> plan{{cell, left_by(blocks, cursor.at(cell).block)}};
  if (const std::optional<BlockPos> image =
          player.plane ? image_of(*player.plane, cell) : std::nullopt;
      image && is_liquid(*image) == is_liquid(cell)) {
    plan.push_back({*image, left_by(blocks, cursor.at(*image).block)});
  }
  return plan;
}

std::vector<Placing> add_mirror_image(const Interaction& interaction, std::vector<Placing> plan) {
  const std::optional<MirrorPlane>& plane = interaction.player().plane;
  const BlockTable& blocks = interaction.world().blocks();
  BlockCursor cursor(interaction.world());
  std::vector<Placing> both = plan;
  for (const Placing& placing : plan) {
    const std::optional<BlockPos> image = plane ? image_of(*plane, placing.cell) : std::nullopt;
    if (!plane || !image || std::ranges::count(plan, *image, &Placing::cell) > 0) {
      return plan;
    }
    // A slab that is doubled, or a candle that gets another, has its like there.
    const BlockId there = cursor.at(*image).block;
    const bool is_alike = there == mirror_block(blocks, cursor.at(placing.cell).block, plane->axis);
    if ((!is_alike && !blocks.traits(there).gives_way()) || interaction.is_occupied(*image)) {
      return plan;
    }
    const BlockId block = mirror_block(blocks, placing.block, plane->axis);
    const BlockId wet = blocks.with(block, "waterlogged", "true").value_or(block);
    const BlockId dry = blocks.with(block, "waterlogged", "false").value_or(block);
    const BlockId liquid = blocks.liquid_in(wet);
    both.push_back({*image, liquid != air && blocks.liquid_in(there) == liquid ? wet : dry});
  }
  return both;
}

}  // namespace terrapin::game
