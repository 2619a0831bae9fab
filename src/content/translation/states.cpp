#include "content/translation/states.hpp"

#include <charconv>

#include "common/words.hpp"
#include "voxel/turning.hpp"

namespace terrapin::content {
namespace {

using Text = std::string_view;

// Minecraft's shapes of rail, in the order of its old numbers.
struct RailShape {
  Text name;
  Text track;
  Text facing;
};
constexpr std::array<RailShape, 12> rail_shapes{{{"north_south", "straight", "north"},
                                                 {"east_west", "straight", "east"},
                                                 {"ascending_east", "slope", "east"},
                                                 {"ascending_west", "slope", "west"},
                                                 {"ascending_north", "slope", "north"},
                                                 {"ascending_south", "slope", "south"},
                                                 {"south_east", "curve", "east"},
                                                 {"south_west", "curve", "south"},
                                                 {"north_west", "curve", "west"},
                                                 {"north_east", "curve", "north"},
                                                 {"north_south", "straight", "south"},
                                                 {"east_west", "straight", "west"}}};

enum class Kind : std::uint8_t {
  plain,
  door,
  trapdoor,
  gate,
  sign,
  stairs,
  slab,
  log,
  ladder,
  torch,
  creeper,
  button,  ///< Or anything else that hangs on any of six sides.
  furniture,
  liquid
};

Kind kind_of(const BlockTable& blocks, BlockId block) {
  const auto has = [&](Text property) { return !blocks.value(block, property).empty(); };
  const Shape* shape = blocks.traits(block).shape.get();
  const bool hangs = shape != nullptr && shape->anchors != 0 && has("facing") && !has("part");
  const bool has_six_ways = hangs && blocks.type(block).properties[0].values.size() == face_count;
  const std::array<std::pair<bool, Kind>, 14> tests{
      {{has("hinge"), Kind::door},
       {has("open") && has("half"), Kind::trapdoor},
       {has("open") && !blocks.type(block).faces_builder, Kind::gate},
       {has("mount"), Kind::sign},
       {has("facing") && has("half"), Kind::stairs},
       {has("half"), Kind::slab},
       {has("axis"), Kind::log},
       {has_six_ways && shape->climbable, Kind::creeper},
       {has_six_ways, Kind::button},
       {hangs && shape->climbable, Kind::ladder},
       {hangs, Kind::torch},
       {has("facing"), Kind::furniture},
       {has("level"), Kind::liquid},
       {true, Kind::plain}}};
  return std::ranges::find(tests, true, &std::pair<bool, Kind>::first)->second;
}

int index_on_compass(Text way) {
  return static_cast<int>(std::ranges::find(compass_names, way) - compass_names.begin());
}

std::string nth(Text words, int index) {
  const std::vector<Text> all = split(words, ' ');
  return std::string(all[index % all.size()]);
}

States from_legacy(Kind kind, int data) {
  const auto bit = [&](int which, Text words) { return nth(words, data >> which & 1); };
  switch (kind) {
    case Kind::door:
      return (data & 8) != 0 ? States{{"half", "upper"}, {"hinge", bit(0, "left right")}}
                             : States{{"facing", nth("east south west north", data)},
                                      {"open", bit(2, "false true")}};
    case Kind::trapdoor:
      return {{"facing", nth("north south west east", data)},
              {"open", bit(2, "false true")},
              {"half", bit(3, "bottom top")}};
    case Kind::gate:
      return {{"facing", nth("south west north east", data)}, {"open", bit(2, "false true")}};
    case Kind::stairs:
      return {{"facing", nth("east west south north", data)}, {"half", bit(2, "bottom top")}};
    case Kind::slab:
      return {{"type", bit(3, "bottom top")}};
    case Kind::log:
      return {{"axis", nth("y x z y", data >> 2)}};
    case Kind::sign:
    case Kind::ladder:
      return {{"facing", nth("west east north south", data)}, {"rotation", std::to_string(data)}};
    case Kind::torch:
    case Kind::button:
      return {{"facing", nth("down east west south north up up down", data)}};
    case Kind::liquid:
      return {{"level", std::to_string(data)}};
    default:
      return {};
  }
}

// Luanti's param2 / 4 says which way a node's top points. For 1 to 4 these are the ways.
constexpr Text tipped_tops = "west north south east";

// Of stairs that lie on their side, by param2 - 4: whether their back is now the floor or the
// ceiling. Any others are no stairs of ours.
constexpr Text tipped_backs = "bottom - top - top - bottom - - bottom - top - top - bottom";

// param2 is a turn about one of six axes, or the wall that a thing hangs on, or a depth.
States from_luanti(Kind kind, bool faces_builder, States& given) {
  const int param2 = number_in(given["param2"]);
  const int axis = (param2 & 31) / 4;
  const Text ahead = turned_way(compass_names[(axis == 5 ? 4 - param2 % 4 : param2) % 4],
                                number_in(given["turn"]));
  const std::string behind(turned_way(ahead, 2));
  const std::string half = axis == 5 ? "top" : "bottom";
  const bool is_wall_mounted = kind == Kind::ladder || kind == Kind::torch ||
                               kind == Kind::creeper || kind == Kind::button ||
                               kind == Kind::sign || given.contains("wall");
  if (given.contains("facedir") || given["mount"] == "post") {
    return {{"facing", behind}};
  }
  if (is_wall_mounted) {
    return {{"facing", nth("down up west east south north up up", param2)}};
  }
  if (given.contains("upright")) {
    return {{"facing", nth(tipped_tops, axis)}};
  }
  if (kind == Kind::stairs && is_tipped(param2)) {
    return {{"facing", std::string(turned_way(nth(tipped_tops, axis), 2))},
            {"half", nth(tipped_backs, (param2 & 31) - 4)}};
  }
  switch (kind) {
    case Kind::log:
      return {{"axis", nth("y z z x x y y y", axis)}};
    case Kind::slab:
      return {{"type", half}};
    case Kind::trapdoor:
      return is_tipped(param2) ? States{{"open", "true"}, {"facing", nth(tipped_tops, axis)}}
                               : States{{"facing", behind}, {"half", half}};
    case Kind::liquid:
      return given.contains("flowing")
                 ? States{{"level",
                           std::to_string((param2 & 8) != 0 ? 8 : std::min(8 - param2 % 8, 7))}}
                 : States();
    default:
      return {{"facing", faces_builder ? behind : std::string(ahead)}, {"half", half}};
  }
}

States from_bedrock(Kind kind, const States& given) {
  States states;
  const auto rename = [&](Text theirs, const char* ours, Text values) {
    if (const auto found = given.find(theirs); found != given.end()) {
      states[ours] = values.empty() ? found->second : nth(values, number_in(found->second));
    }
  };
  rename("direction", "facing", "south west north east");
  rename(kind == Kind::door ? "direction" : "", "facing", "east south west north");
  rename(kind == Kind::trapdoor ? "direction" : "weirdo_direction", "facing",
         "east west south north");
  rename("facing_direction", "facing", "down up north south west east");
  rename("minecraft:facing_direction", "facing", "");
  rename("minecraft:block_face", "facing", "");
  rename("upside_down_bit", "half", "bottom top");
  rename("top_slot_bit", "half", "bottom top");
  rename("minecraft:vertical_half", "half", "");
  rename("upper_block_bit", "half", "lower upper");
  rename("head_piece_bit", "part", "foot head");
  rename("door_hinge_bit", "hinge", "left right");
  rename("open_bit", "open", "false true");
  rename("pillar_axis", "axis", "");
  rename("ground_sign_direction", "rotation", "");
  rename("liquid_depth", "level", "");
  rename("growth", "age", "");
  rename("height", "layers", "1 2 3 4 5 6 7 8");
  rename("vine_direction_bits", "facing", "down north east north south north east north west");
  for (const auto& [key, value] : given) {
    if (key == "minecraft:cardinal_direction") {
      states["facing"] = turned_way(value, kind == Kind::door ? 3 : 0);
    } else if (key == "torch_facing_direction") {
      states["facing"] = turned_way(value, 2);
    } else if (key == "rail_direction") {
      states["shape"] = rail_shapes[number_in(value) % rail_shapes.size()].name;
    }
  }
  return states;
}

// From any of the ways in which Minecraft says it; empty if it says none.
std::string find_facing(Kind kind, States& states) {
  if (states["face"] == "floor" || states["face"] == "ceiling") {
    return states["face"] == "floor" ? "up" : "down";
  }
  if (states.contains("rotation") && states["mount"] != "wall") {
    return std::string(compass_names[((number_in(states["rotation"]) + 2) / 4 + 2) % 4]);
  }
  for (const char* side : {"north", "east", "south", "west", "up", "down"}) {
    if (kind == Kind::creeper && states[side] == "true") {
      return std::string(Text(side) == "up" ? "down"
                                            : turned_way(Text(side) == "down" ? "up" : side, 2));
    }
  }
  return std::string(
      turned_way(states["facing"] + states["vertical_direction"], kind == Kind::trapdoor ? 2 : 0));
}

void add_joints(const Shape& shape, unsigned joints, bool is_wall, States& states) {
  if (is_wall && (joints == (side_bit(Face::east) | side_bit(Face::west)) ||
                  joints == (side_bit(Face::north) | side_bit(Face::south)))) {
    states.emplace("up", "false");  // a straight run has no posts
  }
  for (int i = 0; i < 4; ++i) {
    const bool is_joined = (joints & side_bit(compass[i])) != 0;
    if (shape.joining == Joining::rails) {
      states.emplace(compass_names[i], nth(is_wall ? "none low" : "false true", is_joined ? 1 : 0));
    } else if (is_joined || (joints >> 8 & side_bit(compass[i])) != 0) {
      states.emplace("shape", fmt::format("{}_{}", is_joined ? "outer" : "inner",
                                          compass[(i + 1) % 4] == shape.facing ? "left" : "right"));
    }
  }
}

void respell_facing(Kind kind, const std::string& facing, States& own) {
  const bool is_level = index_on_compass(facing) < 4;
  if (is_level) {
    own["rotation"] = std::to_string((index_on_compass(facing) + 2) % 4 * 4);
  }
  if (kind == Kind::creeper) {
    own[is_level ? std::string(turned_way(facing, 2)) : nth("up down", facing == "up" ? 1 : 0)] =
        "true";
  }
  if (kind == Kind::button) {
    own["face"] = is_level ? "wall" : nth("ceiling floor", facing == "up" ? 1 : 0);
    own["vertical_direction"] = facing == "down" ? "down" : "up";
  }
}

// For what Minecraft spells in its own way, whatever the kind of block.
void respell_properties(Kind kind, States& own) {
  const std::string facing = own.contains("facing") ? own["facing"] : "";
  for (const RailShape& rail : rail_shapes) {
    if (own.contains("track") && rail.track == own["track"] && rail.facing == facing) {
      own["shape"] = rail.name;
    }
  }
  if (own.contains("growth")) {
    own["age"] = own["growth"] == "ripe" ? "7" : nth("1 3", own["growth"] == "half" ? 1 : 0);
  }
  if (own.contains("side")) {
    own["type"] = own["side"];
  }
  if (own.contains("part") && !own.contains("half")) {
    own["half"] = own["part"];
  }
  if (own.contains("waterlogged") && own["waterlogged"] == "false") {
    own.erase("waterlogged");
  }
  respell_facing(kind, facing, own);
}

}  // namespace

States parse_states(std::string_view name) {
  States states;
  name.remove_prefix(std::min(name.find('['), name.size()));
  for (const Text pair : split(name.empty() ? name : name.substr(1, name.size() - 2), ',')) {
    if (const std::vector<Text> parts = split(pair, '='); parts.size() == 2) {
      states.emplace(parts[0], parts[1]);
    }
  }
  return states;
}

int number_in(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::clamp(number, 0, 4095);
}

bool is_tipped(int param2) {
  return (param2 & 31) >= 4 && (param2 & 31) < 20;
}

bool stands_stairs_on_end(int param2) {
  return is_tipped(param2) && nth(tipped_backs, (param2 & 31) - 4) == "-";
}

Text without_states(Text name) {
  return name.substr(0, name.find('['));
}

Text turned_way(Text way, int quarters) {
  return index_on_compass(way) < 4 ? compass_names[(index_on_compass(way) + quarters) % 4] : way;
}

BlockId with_value(const BlockTable& blocks, BlockId block, Text property, Text value) {
  for (const BlockProperty& each : blocks.type(block).properties) {
    if (each.name == property && std::ranges::count(each.values, value) > 0) {
      return must(blocks.with(block, property, value));
    }
  }
  return block;
}

BlockId with_states(const BlockTable& blocks, BlockId block, Text their_name, States states) {
  if (blocks.type(block).properties.empty()) {
    return block;
  }
  const Kind kind = kind_of(blocks, block);
  if (their_name.find("wall") != Text::npos) {
    states.emplace("mount", "wall");
  }
  if (states.contains("data")) {
    states.merge(from_legacy(kind, number_in(states["data"])));
  } else if (states.contains("param2")) {
    states.merge(from_luanti(kind, blocks.type(block).faces_builder, states));
  } else if (their_name.starts_with("bedrock:")) {
    states.merge(from_bedrock(kind, states));
  }
  const auto set = [&](Text property, Text value) {
    block = with_value(blocks, block, property, value);
  };
  set("facing", find_facing(kind, states));
  set("part", states["half"]);
  set("half", states["half"] == "top" ? "upper" : "");
  set("half", states["type"] == "top" ? "upper" : states["type"]);
  set("side", states["type"]);
  for (const char* same : {"axis", "open", "hinge", "hanging", "part", "mount", "wall", "layers",
                           "candles", "filled", "waterlogged"}) {
    set(same, states[same] == "1" && Text(same) == "hanging" ? "true" : states[same]);
  }
  if (const auto* const rail = std::ranges::find(rail_shapes, states["shape"], &RailShape::name);
      rail != rail_shapes.end()) {
    set("track", rail->track);
    set("facing", rail->facing);
  }
  if (states.contains("age")) {
    const bool ripens_soon = their_name.ends_with("beetroots") || their_name.ends_with("wart");
    set("growth", nth("young young young half half half ripe ripe",
                      std::min(number_in(states["age"]) * (ripens_soon ? 2 : 1), 7)));
  }
  if (kind == Kind::liquid && number_in(states["level"]) > 0) {
    set("level", blocks.type(block).properties[0].values.back());
    set("level", states["level"]);
  }
  return block;
}

std::pair<std::string, States> minecraft_state(const BlockTable& blocks, BlockId block,
                                               unsigned joints, Text name) {
  const Kind kind = kind_of(blocks, block);
  std::pair<std::string, States> made{without_states(name), parse_states(name)};
  auto& [bare, own] = made;
  for (const BlockProperty& property : blocks.type(block).properties) {
    own.emplace(property.name, blocks.value(block, property.name));
  }
  const Text facing = blocks.value(block, "facing");
  const Text half = blocks.value(block, "half");
  if (!half.empty()) {
    own[kind == Kind::slab ? "type" : "half"] =
        half == "double" ? "double" : nth("bottom top", half == "upper" ? 1 : 0);
  }
  if (!facing.empty()) {
    own["facing"] = turned_way(facing, kind == Kind::trapdoor ? 2 : number_in(own["turn"]));
  }
  respell_properties(kind, own);
  if (index_on_compass(facing) == 4 &&
      (bare.ends_with("button") || bare == "lever" || bare == "cocoa" || bare == "tripwire_hook")) {
    own.erase("facing");
  }
  if (own.contains("age") && (bare == "beetroots" || bare == "nether_wart")) {
    own["age"] = std::to_string((number_in(own["age"]) + 1) * 3 / 7);
  }
  if (blocks.value(block, "mount") == "wall" || blocks.value(block, "wall") == "true" ||
      (kind == Kind::torch && facing != "up")) {
    bare.insert(bare.rfind('_') + 1, "wall_");
  }
  if (own.contains("filled") && own["filled"] != "empty") {
    bare.insert(0, own["filled"] == "snow" ? "powder_snow_" : own["filled"] + "_");
  }
  if (const std::shared_ptr<const Shape>& shape = blocks.traits(block).shape;
      shape && bare != "redstone_wire") {
    add_joints(*shape, joints, bare.ends_with("_wall"), own);
  }
  own.emplace("persistent", "true");  // or leaves would wither
  return made;
}

}  // namespace terrapin::content
