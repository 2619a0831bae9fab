#include "rules/building/blueprints.hpp"

#include <fmt/format.h>
#include <cmath>

namespace terrapin::game {
namespace {

constexpr int line_part_cells = 16;

// From its middle. A cylinder goes on beyond its ends, and a cone below its base.
bool is_in_round(const Round& round, BlockPos p) {
  const bool tapers = round.kind == Round::Kind::cone;
  const double share = tapers ? 1 - std::max(p.y, 0) / std::max(round.height - 1.0, 1.0) : 1;
  const double reach = round.radius * share + 0.5;
  const int rise = round.kind == Round::Kind::sphere ? p.y : 0;
  return (!tapers || p.y < round.height) && p.x * p.x + rise * rise + p.z * p.z <= reach * reach;
}

bool is_in_shell(const Round& round, BlockPos p) {
  return std::ranges::any_of(all_faces,
                             [&](Face face) { return !is_in_round(round, p + normal_of(face)); });
}

bool is_stairs(const BlockTable& blocks, BlockId block) {
  const Shape* shape = blocks.traits(block).shape.get();
  return shape != nullptr && shape->joining == Joining::stairs;
}

// The block of that family and ending, such as `brick` and `_stairs` for `bricks`.
std::optional<BlockId> find_relative(const BlockTable& blocks, BlockId block,
                                     std::string_view ending) {
  const std::string_view name = blocks.type(block).name;
  for (const std::string_view own : {"", "_stairs", "_slab", "_planks", "_log", "_block", "s"}) {
    if (!name.ends_with(own)) {
      continue;
    }
    const std::string stem(name.substr(0, name.size() - own.size()));
    if (const Result<BlockId> found = blocks.find(stem + std::string(ending))) {
      return *found;
    }
  }
  return std::nullopt;
}

}  // namespace

Box Blueprint::bounds() const {
  Box all;
  for (const Box& part : parts) {
    all = all | part;
  }
  return all;
}

Blueprint box_blueprint(const Box& box, const Mix& mix) {
  return {{box}, [mix](BlockPos cell, BlockId /*old*/) { return mix.at(cell); }};
}

Blueprint round_blueprint(const Round& round, const Mix& mix) {
  const auto reach = static_cast<int>(std::floor(round.radius + 0.5));
  Box box = Box{round.middle, round.middle}.grown(reach);
  if (round.kind != Round::Kind::sphere) {
    box.min.y = round.middle.y;
    box.max.y = round.middle.y + round.height - 1;
  }
  return {{box}, [round, mix](BlockPos cell, BlockId /*old*/) {
            const BlockPos p = cell - round.middle;
            const bool holds = is_in_round(round, p) && (!round.is_hollow || is_in_shell(round, p));
            return holds ? mix.at(cell) : Volume::untouched;
          }};
}

Result<Blueprint> line_blueprint(BlockPos from, BlockPos to, const Mix& mix) {
  int along = 0;
  for (int axis = 1; axis < 3; ++axis) {
    along = std::abs(to[axis] - from[axis]) > std::abs(to[along] - from[along]) ? axis : along;
  }
  if (to[along] < from[along]) {
    std::swap(from, to);
  }
  const int steps = to[along] - from[along];
  if (steps >= most_line_cells) {
    return fail(ErrorKind::too_large,
                fmt::format("that line has {} cells; the limit is {}", steps + 1, most_line_cells));
  }
  const auto cell_at = [from, to, steps](int step) {
    const double share = static_cast<double>(step) / std::max(steps, 1);
    return from + cell_of(corner_of(to - from) * share + 0.5);
  };
  Blueprint blueprint{.block_at = [cell_at, from, along, mix](BlockPos cell, BlockId /*old*/) {
    return cell == cell_at(cell[along] - from[along]) ? mix.at(cell) : Volume::untouched;
  }};
  for (int step = 0; step <= steps; step += line_part_cells) {
    blueprint.parts.push_back(
        Box::between(cell_at(step), cell_at(std::min(step + line_part_cells - 1, steps))));
  }
  return blueprint;
}

Blueprint walls_blueprint(const Box& box, const Mix& mix) {
  Blueprint blueprint = box_blueprint(box, mix);
  const auto [low, high] = box;
  if (high.x - low.x > 1 && high.z - low.z > 1) {
    blueprint.parts = {{low, {high.x, high.y, low.z}},
                       {{low.x, low.y, high.z}, high},
                       {{low.x, low.y, low.z + 1}, {low.x, high.y, high.z - 1}},
                       {{high.x, low.y, low.z + 1}, {high.x, high.y, high.z - 1}}};
  }
  return blueprint;
}

Result<Blueprint> roof_blueprint(const BlockTable& blocks, const Box& box, BlockId stairs,
                                 const std::optional<Mix>& gables) {
  if (!is_stairs(blocks, stairs)) {
    const BlockId example =
        find_stairs_of(blocks, stairs).value_or(blocks.find("oak_stairs").value_or(air));
    return fail(fmt::format("a roof is made of stairs, such as {}, and not of {}",
                            blocks.name(example), blocks.name(stairs)));
  }
  const int across = size_of(box).x >= size_of(box).z ? 2 : 0;
  const auto facing = [&](std::string_view way) {
    return blocks.with(stairs, "facing", way).value_or(stairs);
  };
  const BlockId near_slope = facing(across == 2 ? "south" : "east");
  const BlockId far_slope = facing(across == 2 ? "north" : "west");
  const BlockId ridge = find_relative(blocks, stairs, "_slab").value_or(near_slope);
  Box whole = box;
  whole.max.y = box.min.y + (box.max[across] - box.min[across]) / 2;
  return Blueprint{{whole}, [=, &blocks](BlockPos cell, BlockId old) {
                     const int from_near = cell[across] - box.min[across];
                     const int from_far = box.max[across] - cell[across];
                     const int top = box.min.y + std::min(from_near, from_far);
                     if (cell.y == top) {
                       const BlockId slope = from_near < from_far ? near_slope : far_slope;
                       return from_near == from_far ? ridge : slope;
                     }
                     const int along = 2 - across;
                     const bool is_gable =
                         cell[along] == box.min[along] + 1 || cell[along] == box.max[along] - 1;
                     return gables && is_gable && cell.y < top && blocks.traits(old).gives_way()
                                ? gables->at(cell)
                                : Volume::untouched;
                   }};
}

std::optional<BlockId> find_stairs_of(const BlockTable& blocks, BlockId block) {
  return is_stairs(blocks, block) ? block : find_relative(blocks, block, "_stairs");
}

}  // namespace terrapin::game
