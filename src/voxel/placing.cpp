#include <cmath>
#include <glm/geometric.hpp>

#include "terrapin/voxel/block_forms.hpp"

namespace terrapin {
namespace {

std::string_view name_of(Face face) {
  constexpr std::array<std::string_view, face_count> names{"east", "up",   "south",
                                                           "west", "down", "north"};
  return names[index_of(face)];
}

std::uint16_t anchors_of(const BlockTraits& traits) {
  return traits.shape ? traits.shape->anchors : std::uint16_t{0};
}

// `point` is where the aim met, from the corner of the cell that the block goes into.
BlockId orient(const BlockTable& blocks, BlockId block, Face clicked, const glm::dvec3& point,
               const glm::dvec3& direction) {
  const auto set = [&](std::string_view property, std::string_view value) {
    block = blocks.with(block, property, value).value_or(block);
  };
  const int along = std::abs(direction.x) > std::abs(direction.z) ? 0 : 2;
  const Face ahead = face_along(along, direction[along] > 0);
  const bool hangs = anchors_of(blocks.traits(block)) != 0 && blocks.value(block, "part").empty();
  set("axis", std::string_view("xyz").substr(axis_of(clicked), 1));
  set("facing", name_of(hangs ? clicked : ahead));
  set("mount", axis_of(clicked) == 1 ? "post" : "wall");
  if (blocks.value(block, "mount") == "post") {
    set("facing", name_of(opposite(ahead)));
  }
  if (blocks.value(block, "half") != "double") {
    set("half",
        clicked == Face::down || (clicked != Face::up && point.y > 0.5) ? "upper" : "lower");
  }
  const double rightward =
      (point.z - 0.5) * normal_of(ahead).x - (point.x - 0.5) * normal_of(ahead).z;
  set("hinge", rightward > 0 ? "right" : "left");
  set("part", "lower");
  set("hanging", clicked == Face::down ? "true" : "false");
  return block;
}

// Beside its like, a door is hinged on the far side, and so makes a double one.
BlockId pair_with_door(BlockCursor& cursor, BlockPos cell, BlockId door) {
  const BlockTable& blocks = cursor.blocks();
  if (blocks.value(door, "hinge").empty() || !blocks.traits(door).shape) {
    return door;
  }
  const BlockPos ahead = normal_of(blocks.traits(door).shape->facing);
  const BlockPos right{-ahead.z, 0, ahead.x};
  const auto is_alike = [&](BlockPos p) {
    const BlockId other = cursor.at(p).block;
    return blocks.default_of(other) == blocks.default_of(door) &&
           blocks.value(other, "facing") == blocks.value(door, "facing");
  };
  const bool on_left = is_alike(cell - right);
  return on_left == is_alike(cell + right)
             ? door
             : blocks.with(door, "hinge", on_left ? "right" : "left").value_or(door);
}

// Whether a block has something to hang on, at that side of its cell.
bool reaches(const BlockTraits& traits, Face side) {
  return !traits.shape || std::ranges::any_of(traits.shape->boxes, [&](const ShapeBox& box) {
    return box.when == 0 &&
           (is_positive(side) ? box.high[axis_of(side)] == 1 : box.low[axis_of(side)] == 0);
  });
}

}  // namespace

std::vector<Placing> plan_placing(const BlockQuery& world, BlockId held, const glm::dvec3& eye,
                                  const glm::dvec3& direction, const RayResult& hit) {
  const BlockTable& blocks = world.blocks();
  BlockCursor cursor(world);
  // A slab laid on the open side of its like makes a double one.
  const auto doubled = [&](BlockId there) {
    const bool is_half =
        blocks.default_of(there) == blocks.default_of(held) && blocks.traits(there).shape;
    return is_half ? blocks.with(there, "half", "double").value_or(air) : air;
  };
  if (doubled(hit.block) != air &&
      hit.face == (blocks.value(hit.block, "half") == "lower" ? Face::up : Face::down)) {
    return {{hit.cell, doubled(hit.block)}};
  }

  const bool on_plant = blocks.traits(hit.block).shape && blocks.traits(hit.block).gives_way();
  const Face clicked = on_plant ? Face::up : hit.face;
  const BlockPos cell = on_plant ? hit.cell : hit.cell + normal_of(clicked);
  if (const BlockId both = doubled(cursor.at(cell).block); both != air) {
    return {{cell, both}};
  }

  const BlockId block = pair_with_door(
      cursor, cell,
      orient(blocks, held, clicked,
             eye - corner_of(cell) + glm::normalize(direction) * hit.distance_metres, direction));
  std::vector<Placing> plan{{cell, block}};
  if (const Result<BlockId> upper = blocks.with(block, "part", "upper")) {
    plan.push_back({cell + BlockPos{0, 1, 0}, *upper});
  }
  const auto has_room = [&](const Placing& placing) {
    const Cell there = cursor.at(placing.cell);
    return there.presence == Presence::loaded && blocks.traits(there.block).gives_way();
  };
  const auto is_held = [&](Face side) {
    const BlockTraits& there = blocks.traits(cursor.at(cell + normal_of(side)).block);
    return (anchors_of(blocks.traits(block)) & side_bit(side)) == 0 || side == Face::up ||
           (there.solid && anchors_of(there) == 0 && reaches(there, opposite(side)));
  };
  return std::ranges::all_of(plan, has_room) && std::ranges::all_of(all_faces, is_held)
             ? plan
             : std::vector<Placing>();
}

std::vector<Placing> plan_opening(const BlockQuery& world, BlockPos cell) {
  const BlockTable& blocks = world.blocks();
  BlockCursor cursor(world);
  const BlockId block = cursor.at(cell).block;
  const std::string_view state = blocks.value(block, "open") == "true" ? "false" : "true";
  const Result<BlockId> swung = blocks.with(block, "open", state);
  if (!swung) {
    return {};
  }
  std::vector<Placing> plan{{cell, *swung}};
  const std::string_view part = blocks.value(block, "part");
  const BlockPos other = cell + BlockPos{0, part == "lower" ? 1 : -1, 0};
  if (const BlockId there = cursor.at(other).block;
      blocks.default_of(there) == blocks.default_of(block) && blocks.value(there, "part") != part) {
    plan.push_back({other, *blocks.with(there, "open", state)});
  }
  return plan;
}

std::vector<BlockPos> find_fallen(const BlockQuery& world, const Box& cells, const Chunk& before) {
  const BlockTable& blocks = world.blocks();
  BlockCursor cursor(world);
  const auto hangs = [&](BlockId block) { return anchors_of(blocks.traits(block)) != 0; };
  std::vector<BlockPos> fallen;
  for_each_chunk(cells.grown(1), [&](ChunkPos pos) {
    const Chunk* chunk = world.chunk_at(pos);
    if (chunk == nullptr || std::ranges::none_of(chunk->palette(), hangs)) {
      return;
    }
    for_each_cell(cells.grown(1) & box_of(pos), [&](BlockPos p) {
      const BlockId block = chunk->get(local_of(p));
      const auto has_lost = [&](Face side) {
        const BlockPos anchor = p + normal_of(side);
        if ((anchors_of(blocks.traits(block)) & side_bit(side)) == 0 || !cells.contains(anchor)) {
          return false;
        }
        const BlockId now = cursor.at(anchor).block;
        return now != before.get(local_of(anchor)) && now != block && !blocks.traits(now).solid;
      };
      if (hangs(block) && std::ranges::any_of(all_faces, has_lost)) {
        fallen.push_back(p);
      }
    });
  });
  return fallen;
}

}  // namespace terrapin
