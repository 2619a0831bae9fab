#include "client/building/tool.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <numeric>
#include "platform/text.hpp"
#include "rules/building/brushes.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {
namespace {

constexpr double steep_pitch_degrees = 55;
constexpr double most_foreseen_cells = 1 << 19;
constexpr std::array<std::string_view, face_count> way_names{"east", "up",   "south",
                                                             "west", "down", "north"};

constexpr std::array<ToolTraits, tool_kind_count> all_tool_traits{{
    {"Box", "Height", 1, 1, 256, "Sunk"},
    {"Walls", "Height", 4, 1, 256, "Sunk"},
    {"Roof", "", 0, 0, 0, "Open ends"},
    {"Line", "", 0, 0, 0, "Sunk"},
    {"Sphere", "Radius", 3, 0, 64, "Hollow"},
    {"Cylinder", "Radius", 3, 0, 64, "Hollow"},
    {"Cone", "Radius", 4, 0, 64, "Hollow"},
    {"Raise", "Radius", 10, 1, 32, ""},
    {"Lower", "Radius", 10, 1, 32, ""},
    {"Smooth", "Radius", 10, 1, 32, ""},
    {"Flatten", "Radius", 10, 1, 32, ""},
    {"Paint", "Radius", 2, 0, 32, ""},
    {"Scatter", "Radius", 8, 1, 32, "My blocks"},
    {"Select", "", 0, 0, 0, ""},
    {"Grow", "By", 1, -64, 64, "All sides"},
    {"Nudge", "By", 1, -64, 64, ""},
    {"Move", "By", 1, -256, 256, ""},
    {"Stack", "Copies", 1, 1, 64, ""},
    {"Mirror", "", 0, 0, 0, ""},
    {"Mirror plane", "", 0, 0, 0, "Between cells"},
}};

Face level_way_of(const PlayerState& player) {
  const glm::dvec3 ahead = direction_of(player);
  const int axis = std::abs(ahead.x) > std::abs(ahead.z) ? 0 : 2;
  return face_along(axis, ahead[axis] > 0);
}

Face way_of(const PlayerState& player) {
  return std::abs(player.pitch_degrees) > steep_pitch_degrees
             ? face_along(1, player.pitch_degrees > 0)
             : level_way_of(player);
}

BlockPos along_way(Face way, int cells) {
  const BlockPos unit = normal_of(way);
  return {unit.x * cells, unit.y * cells, unit.z * cells};
}

// The second corner is level with the first, so a floor can reach out over water or a drop.
BlockPos aim_level_with(const PlayerState& player, BlockPos first, BlockPos pointed, bool is_sunk) {
  const glm::dvec3 direction = direction_of(player);
  const double metres = (first.y + (is_sunk ? 1 : 0) - player.eye().y) / direction.y;
  const bool meets_level = metres > 0 && metres < far_reach_metres && pointed.y != first.y &&
                           (pointed.y < first.y) == (direction.y < 0);
  const BlockPos cell = meets_level ? cell_of(player.eye() + direction * metres) : pointed;
  return {cell.x, first.y, cell.z};
}

Target aim_two_clicks(const Tool& tool, const PlayerState& player, const Pointed& pointed) {
  const bool is_sunk = tool.has_option || tool.kind == ToolKind::roof;
  BlockPos cell = is_sunk ? pointed.cell : pointed.before;
  if (tool.anchor && tool.kind != ToolKind::line) {
    cell = aim_level_with(player, *tool.anchor, cell, is_sunk);
  }
  Box box = Box::between(tool.anchor.value_or(cell), cell);
  if (tool.kind == ToolKind::roof && tool.anchor) {
    box = {box.min - BlockPos{1, 0, 1}, box.max + BlockPos{1, 0, 1}};
    box.max.y += (std::min(size_of(box).x, size_of(box).z) - 1) / 2;
  }
  box.max.y += std::max(tool.size - 1, 0);
  return {box, cell};
}

Round round_of(const Tool& tool, BlockPos middle) {
  return {
      static_cast<Round::Kind>(static_cast<int>(tool.kind) - static_cast<int>(ToolKind::sphere)),
      middle, static_cast<double>(tool.size), tool.height, tool.has_option};
}

Target aim_round(const Tool& tool, const Pointed& pointed) {
  const Box& tower = tool.tower;
  const bool is_on_rim = tower.contains(pointed.cell) && pointed.cell.y >= tower.max.y - 1;
  const BlockPos middle = is_on_rim
                              ? BlockPos{std::midpoint(tower.min.x, tower.max.x), tower.max.y + 1,
                                         std::midpoint(tower.min.z, tower.max.z)}
                              : pointed.before;
  Box box = Box{middle, middle}.grown(tool.size);
  if (tool.has_height()) {
    box.min.y = middle.y;
    box.max.y = middle.y + tool.height - 1;
  }
  return {box, middle};
}

Box aim_selection(const Tool& tool, Box box, Face way) {
  const int axis = axis_of(way);
  const int length = size_of(box)[axis];
  if (tool.kind == ToolKind::grow && tool.has_option) {
    return box.grown(tool.size);
  }
  if (tool.kind == ToolKind::grow) {
    (is_positive(way) ? box.max : box.min)[axis] += along_way(way, tool.size)[axis];
    return box;
  }
  if (tool.kind == ToolKind::stack && length < max_coordinate / tool.size) {
    return (box + along_way(way, length)) | (box + along_way(way, length * tool.size));
  }
  return box + along_way(way, tool.size);
}

Result<BlockId> find_roofing(const Client& client) {
  const std::optional<BlockId> stairs =
      find_stairs_of(*client.content().blocks, client.player().selected().block);
  return stairs ? Result<BlockId>(*stairs)
                : fail("for a roof, hold stairs, or a block that has them, such as roof tiles");
}

// The wall's own block, from the middle of an end.
std::optional<BlockId> find_gable(const Client& client, const Tool& tool, const Box& roof) {
  const int across = size_of(roof).x >= size_of(roof).z ? 2 : 0;
  BlockPos cell = roof.min + BlockPos{1, 0, 1};
  cell[across] = std::midpoint(roof.min[across], roof.max[across]);
  const BlockId block = client.world().cell_at(cell).block;
  return !tool.has_option && client.content().blocks->traits(block).opaque() ? std::optional(block)
                                                                             : std::nullopt;
}

Result<Blueprint> blueprint_of(const Client& client, const Tool& tool, const Target& target,
                               const std::string& pattern) {
  if (tool.kind == ToolKind::roof) {
    const std::optional<BlockId> gable = find_gable(client, tool, target.box);
    return find_roofing(client).and_then([&](BlockId stairs) {
      return roof_blueprint(*client.content().blocks, target.box, stairs,
                            gable ? std::optional(Mix(*gable)) : std::nullopt);
    });
  }
  return Mix::parse(client.content(), pattern).and_then([&](const Mix& mix) -> Result<Blueprint> {
    if (tool.kind == ToolKind::line) {
      return line_blueprint(tool.anchor.value_or(target.cell), target.cell, mix);
    }
    if (tool.is_round()) {
      return round_blueprint(round_of(tool, target.cell), mix);
    }
    return (tool.kind == ToolKind::box ? box_blueprint : walls_blueprint)(target.box, mix);
  });
}

std::string brush_command(const Tool& tool, BlockPos cell, const std::string& pattern) {
  const bool has_pattern = tool.kind == ToolKind::paint || tool.has_option;
  cell.y = tool.kind == ToolKind::flatten ? tool.anchor.value_or(cell).y : cell.y;
  return fmt::format("brush {} {} {} {} {}", lower_case(traits_of(tool.kind).name), to_string(cell),
                     tool.size, has_pattern ? pattern : "", tool.anchor ? "more" : "");
}

Result<std::string> write_command(const Client& client, const Tool& tool, const Target& target,
                                  const std::string& pattern) {
  const std::string name = lower_case(traits_of(tool.kind).name);
  const std::string box = to_string(target.box.min) + " " + to_string(target.box.max);
  const std::string_view way = way_names[index_of(target.way)];
  const char axis = std::string_view("xyz")[axis_of(target.way)];
  const BlockTable& blocks = *client.content().blocks;
  switch (tool.kind) {
    case ToolKind::box:
      return fmt::format("fill {} {}", box, pattern);
    case ToolKind::walls:
      return fmt::format("walls {} {}", box, pattern);
    case ToolKind::roof:
      return find_roofing(client).map([&](BlockId stairs) {
        const std::optional<BlockId> gable = find_gable(client, tool, target.box);
        return fmt::format("roof {} {} {}", box, blocks.name(stairs),
                           gable ? blocks.name(*gable) : "");
      });
    case ToolKind::line:
      return fmt::format("line {} {} {}", to_string(tool.anchor.value_or(target.cell)),
                         to_string(target.cell), pattern);
    case ToolKind::sphere:
    case ToolKind::cylinder:
    case ToolKind::cone:
      return fmt::format("{} {} {} {} {} {}", name, to_string(target.cell), tool.size,
                         tool.has_height() ? std::to_string(tool.height) : "", pattern,
                         tool.has_option ? "hollow" : "");
    case ToolKind::grow:
      return fmt::format("grow {} {}", tool.size, tool.has_option ? "" : way);
    case ToolKind::nudge:
    case ToolKind::move:
      return fmt::format("{} {}", name, to_string(along_way(target.way, tool.size)));
    case ToolKind::stack:
      return fmt::format("stack {} {}", tool.size, way);
    case ToolKind::mirror:
      return fmt::format("mirror {}", axis);
    case ToolKind::plane:
      return fmt::format("plane {} {:.1f}", axis,
                         target.cell[axis_of(target.way)] + (tool.has_option ? 0.5 : 0));
    default:
      return brush_command(tool, target.cell, pattern);
  }
}

}  // namespace

const ToolTraits& traits_of(ToolKind kind) {
  return all_tool_traits[static_cast<int>(kind)];
}

Target Tool::aim(const Client& client) const {
  const PlayerState& player = client.player();
  if (needs_selection()) {
    const Face way = way_of(player);
    return {player.selection ? aim_selection(*this, *player.selection, way) : Box(), {}, way};
  }
  Pointed pointed = point_far(client.world(), player);
  // A tuft that is aimed at stands for the ground beneath it.
  for (BlockCursor cursor(client.world()); kind != ToolKind::select; --pointed.cell.y) {
    const Shape* shape = cursor.blocks().traits(cursor.at(pointed.cell).block).shape.get();
    if (shape == nullptr || !shape->plant) {
      break;
    }
    pointed.before = pointed.cell;
  }
  if (takes_two_clicks()) {
    return aim_two_clicks(*this, player, pointed);
  }
  if (is_round()) {
    return aim_round(*this, pointed);
  }
  // A plane runs along the line of sight.
  return {{pointed.cell, pointed.cell},
          pointed.cell,
          face_along(2 - axis_of(level_way_of(player)), true)};
}

Result<std::vector<std::string>> Tool::command(const Client& client, const Target& target,
                                               const std::string& pattern) const {
  if (needs_selection() && !client.player().selection) {
    return fail("Mark the two corners of a box first");
  }
  return write_command(client, *this, target, pattern).and_then(split_words);
}

std::optional<Volume> Tool::foresee(const Client& client, const Target& target,
                                    const std::string& pattern) const {
  const BlockPos cells = size_of(target.box);
  const bool copies = kind == ToolKind::move || kind == ToolKind::stack;
  if ((!copies && !is_round() && !(takes_two_clicks() && anchor)) || target.box.empty() ||
      static_cast<double>(cells.x) * cells.y * cells.z > most_foreseen_cells) {
    return std::nullopt;
  }
  Volume volume(cells);
  if (copies) {
    const Box source = client.player().selection.value_or(Box());
    const BlockPos period = size_of(source);
    BlockCursor cursor(client.world());
    for_each_cell(volume.box(), [&](BlockPos p) {
      volume[p] =
          cursor.at(source.min + BlockPos{p.x % period.x, p.y % period.y, p.z % period.z}).block;
    });
    return volume;
  }
  const Result<Blueprint> blueprint = blueprint_of(client, *this, target, pattern);
  for (const Box& part : blueprint ? blueprint->parts : std::vector<Box>()) {
    for_each_cell(part & target.box, [&](BlockPos p) {
      const BlockId block = blueprint->block_at(p, air);
      volume[p - target.box.min] = block == Volume::untouched ? air : block;
    });
  }
  return volume;
}

std::string pattern_of(const Client& client, const MixedSlots& mixed_slots) {
  std::vector<std::string_view> names;
  for (int slot = 0; slot <= hotbar_size; ++slot) {
    if (const Item item = slot < hotbar_size ? client.player().hotbar[slot] : Item();
        mixed_slots[slot] && is_block(item)) {
      names.push_back(client.content().name_of(item));
    }
  }
  return names.empty() ? std::string(client.content().name_of(client.player().selected()))
                       : join(names, ",");
}

}  // namespace terrapin::game
