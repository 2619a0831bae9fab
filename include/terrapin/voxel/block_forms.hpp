// The usual shaped blocks, and the rules for placing, opening and losing them. They go by the names
// of properties, so a game's own types can take part by using the same. Any thread may call.
#pragma once

#include "terrapin/voxel/ray.hpp"

namespace terrapin {

enum class Form : std::uint8_t {
  slab,    ///< half: lower, upper, double
  stairs,  ///< facing: the side of the high step; half: lower, upper. Corners follow the
           ///< neighbours.
  fence,
  gate,  ///< facing: the way through; open
  pane,
  door,      ///< facing: the way through; part: lower, upper; hinge: left, right; open
  trapdoor,  ///< facing: the side of the hinge; half: lower, upper; open
  ladder,    ///< facing: away from its wall
  torch,     ///< facing: up, or away from its wall
  plant,     ///< Two flat boxes that cross.
  sign,      ///< facing: the side with the writing; mount: post, wall. Its first box is the board.
  wall,
  carpet,
  button,  ///< facing: away from its wall
  lamp,    ///< hanging
};

/// A type with every state of a form, made of `material`. A door's upper part has the texture of
/// the material's top.
BlockType make_form(Form form, std::string name, const BlockTraits& material);

/// With one more property, `waterlogged`: false, true. Then it stands in a source of `liquid`.
BlockType make_waterloggable(BlockType type, const BlockType& liquid);

/// What a block in hand becomes, and where, for an eye that aims along `direction` and hits. A door
/// or a bed gives two, a rail or a chest also those that it joins, and a shape that goes into a
/// source is waterlogged. None if there is no room, or nothing for it to hang on; bodies are not
/// considered.
std::vector<Placing> plan_placing(const BlockQuery& world, BlockId held, const glm::dvec3& eye,
                                  const glm::dvec3& direction, const RayResult& hit);

/// What opens or shuts the block in a cell, with its other part. None if it does not open.
std::vector<Placing> plan_opening(const BlockQuery& world, BlockPos cell);

/// The blocks that hung on what has gone from `cells`, which lie in one chunk that was `before`.
std::vector<BlockPos> find_fallen(const BlockQuery& world, const Box& cells, const Chunk& before);

}  // namespace terrapin
