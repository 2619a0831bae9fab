#include <cmath>
#include <glm/geometric.hpp>

#include "terrapin/voxel/block_forms.hpp"
#include "voxel/turning.hpp"

namespace terrapin {
namespace {

// Aimed more steeply than this, what can face up or down does.
constexpr double steep_slope = 1.5;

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
  const bool is_on_wall = axis_of(clicked) != 1 && !blocks.value(block, "wall").empty();
  set("wall", is_on_wall ? "true" : "false");
  if (hangs || is_on_wall) {
    set("facing", name_of(clicked));
  } else if (blocks.type(block).faces_builder) {
    const bool is_steep = std::abs(direction.y) > steep_slope * std::abs(direction[along]);
    set("facing", name_of(opposite(ahead)));
    set("facing", is_steep ? name_of(face_along(1, direction.y < 0)) : "");
  } else {
    set("facing", name_of(ahead));
  }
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
  set("part", "foot");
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

// A rail runs towards the next, curves between two that meet at its cell, and slopes up to one that
// is a cell higher. `laid_now` has one too.
BlockId join_track(BlockCursor& cursor, BlockPos cell, BlockId rail, BlockPos laid_now) {
  const BlockTable& blocks = cursor.blocks();
  const auto has_rail = [&](int way, int rise) {
    const BlockPos next = cell + normal_of(compass[way % 4]) + BlockPos{0, rise, 0};
    return next == laid_now || !blocks.value(cursor.at(next).block, "track").empty();
  };
  const auto laid = [&](std::string_view track, int way) {
    return blocks.with(rail, "track", track)
        .and_then([&](BlockId made) { return blocks.with(made, "facing", name_of(compass[way])); })
        .value_or(rail);
  };
  BlockId joined = rail;
  for (int way = 0; way < 4 && !blocks.value(rail, "track").empty(); ++way) {
    if (has_rail(way, 1)) {
      return laid("slope", way);
    }
    if (has_rail(way, 0) && !has_rail(way + 3, 0)) {
      joined = !has_rail(way + 1, 0)   ? laid("straight", way % 2)
               : !has_rail(way + 2, 0) ? laid("curve", way)
                                       : joined;
    }
  }
  return joined;
}

// The rails beside a new one turn to it, and a chest beside its like makes a double one.
void join_neighbours(BlockCursor& cursor, std::vector<Placing>& plan) {
  const BlockTable& blocks = cursor.blocks();
  const Placing placed = plan.front();
  for (int way = 0; way < 4 && !blocks.value(placed.block, "track").empty(); ++way) {
    for (const int drop : {0, 1}) {
      const BlockPos cell = placed.cell + normal_of(compass[way]) - BlockPos{0, drop, 0};
      const BlockId rail = cursor.at(cell).block;
      if (const BlockId joined = join_track(cursor, cell, rail, placed.cell); joined != rail) {
        plan.push_back({cell, joined});
      }
    }
  }
  if (blocks.value(placed.block, "side") != "single" || !blocks.traits(placed.block).shape) {
    return;
  }
  const BlockPos ahead = normal_of(blocks.traits(placed.block).shape->facing);
  const BlockPos right{-ahead.z, 0, ahead.x};
  const bool is_left = cursor.at(placed.cell + right).block == placed.block;
  if (is_left || cursor.at(placed.cell - right).block == placed.block) {
    const auto one_side = [&](bool left) {
      return blocks.with(placed.block, "side", left ? "left" : "right").value_or(placed.block);
    };
    plan = {{placed.cell, one_side(is_left)},
            {is_left ? placed.cell + right : placed.cell - right, one_side(!is_left)}};
  }
}

// Laid on its like, a slab makes a double one, and snow or a candle one more. Otherwise air.
BlockId added_to(const BlockTable& blocks, BlockId there, BlockId held) {
  if (blocks.default_of(there) != blocks.default_of(held) || !blocks.traits(there).shape) {
    return air;
  }
  for (const BlockProperty& property : blocks.type(there).properties) {
    if (property.name == "layers" || property.name == "candles") {
      const auto next = std::ranges::find(property.values, blocks.value(there, property.name)) + 1;
      return next == property.values.end() ? air : *blocks.with(there, property.name, *next);
    }
  }
  const BlockId dry = blocks.with(there, "waterlogged", "false").value_or(there);
  return blocks.with(dry, "half", "double").value_or(air);
}

std::vector<Placing> list_parts(const BlockTable& blocks, const Placing& first) {
  if (const Result<BlockId> upper = blocks.with(first.block, "part", "upper")) {
    return {first, {first.cell + BlockPos{0, 1, 0}, *upper}};
  }
  if (const Result<BlockId> head = blocks.with(first.block, "part", "head");
      head && blocks.traits(first.block).shape) {
    return {first, {first.cell + normal_of(blocks.traits(first.block).shape->facing), *head}};
  }
  return {first};
}

// A shape is waterlogged by the source whose place it takes. A sea plant must have one.
std::optional<BlockId> fit_to_liquid(const BlockTable& blocks, BlockId block, BlockId there) {
  const BlockId wet = blocks.with(block, "waterlogged", "true").value_or(block);
  if (!blocks.traits(wet).shape || blocks.liquid_in(wet) == air) {
    return block;
  }
  if (blocks.liquid_in(wet) == blocks.liquid_in(there)) {
    return wet;
  }
  return blocks.value(block, "waterlogged").empty() ? std::nullopt : std::optional(block);
}

}  // namespace

std::vector<Placing> plan_placing(const BlockQuery& world, BlockId held, const glm::dvec3& eye,
                                  const glm::dvec3& direction, const RayResult& hit) {
  const BlockTable& blocks = world.blocks();
  BlockCursor cursor(world);
  const std::string_view half = blocks.value(hit.block, "half");
  if (const BlockId more = added_to(blocks, hit.block, held);
      more != air && (half.empty() || hit.face == (half == "lower" ? Face::up : Face::down))) {
    return {{hit.cell, more}};
  }

  // Building takes a plant's place, but a sea plant grows taller by its like.
  const bool on_plant = blocks.traits(hit.block).shape && blocks.traits(hit.block).gives_way();
  const bool stacks = hit.block == held && blocks.liquid_in(held) != air;
  const Face clicked = on_plant ? Face::up : hit.face;
  const BlockPos cell = on_plant && !stacks ? hit.cell : hit.cell + normal_of(clicked);
  if (const BlockId more = added_to(blocks, cursor.at(cell).block, held); more != air) {
    return {{cell, more}};
  }

  const glm::dvec3 point = eye - corner_of(cell) + glm::normalize(direction) * hit.distance_metres;
  const BlockId block = join_track(
      cursor, cell, pair_with_door(cursor, cell, orient(blocks, held, clicked, point, direction)),
      cell);
  std::vector<Placing> plan = list_parts(blocks, {cell, block});
  for (Placing& placing : plan) {
    const Cell there = cursor.at(placing.cell);
    const std::optional<BlockId> fitted = fit_to_liquid(blocks, placing.block, there.block);
    if (!fitted || there.presence != Presence::loaded || !blocks.traits(there.block).gives_way()) {
      return {};
    }
    placing.block = *fitted;
  }
  const auto is_held = [&](Face side) {
    const BlockPos anchor = cell + normal_of(side);
    const BlockTraits& there = blocks.traits(cursor.at(anchor).block);
    return (anchors_of(blocks.traits(block)) & side_bit(side)) == 0 || side == Face::up || stacks ||
           anchor == plan.back().cell ||
           (there.solid && anchors_of(there) == 0 && reaches(there, opposite(side)));
  };
  if (!std::ranges::all_of(all_faces, is_held)) {
    return {};
  }
  join_neighbours(cursor, plan);
  return plan;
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
        return now != before.get(local_of(anchor)) &&
               blocks.default_of(now) != blocks.default_of(block) && !blocks.traits(now).solid;
      };
      if (hangs(block) && std::ranges::any_of(all_faces, has_lost)) {
        fallen.push_back(p);
      }
    });
  });
  return fallen;
}

}  // namespace terrapin
