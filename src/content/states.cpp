#include "content/states.hpp"

#include <fmt/format.h>

#include <charconv>

#include "common/words.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::content {
namespace {

using Text = std::string_view;

constexpr std::array<Text, 4> compass_names{"north", "east", "south", "west"};
constexpr std::array compass_sides{Face::north, Face::east, Face::south, Face::west};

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
  button,
  liquid
};

Kind kind_of(const BlockTable& blocks, BlockId block) {
  const auto has = [&](Text property) { return !blocks.value(block, property).empty(); };
  const std::shared_ptr<const Shape>& shape = blocks.traits(block).shape;
  const std::array<std::pair<bool, Kind>, 11> tests{
      {{has("hinge"), Kind::door},
       {has("open") && has("half"), Kind::trapdoor},
       {has("open"), Kind::gate},
       {has("mount"), Kind::sign},
       {has("facing") && has("half"), Kind::stairs},
       {has("half"), Kind::slab},
       {has("axis"), Kind::log},
       {shape && shape->climbable, Kind::ladder},
       {blocks.value(blocks.default_of(block), "facing") == "up", Kind::torch},
       {has("facing"), Kind::button},
       {has("level"), Kind::liquid}}};
  const auto* const found = std::ranges::find(tests, true, &std::pair<bool, Kind>::first);
  return found == tests.end() ? Kind::plain : found->second;
}

int index_on_compass(Text way) {
  return static_cast<int>(std::ranges::find(compass_names, way) - compass_names.begin());
}

Text turned(Text way, int quarters) {
  return index_on_compass(way) < 4 ? compass_names[(index_on_compass(way) + quarters) % 4] : way;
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

// param2 is a turn about one of six axes, or the wall that a thing hangs on.
States from_luanti(Kind kind, int param2) {
  const int axis = (param2 & 31) / 4;
  const std::string facing(compass_names[(axis == 5 ? 4 - param2 % 4 : param2) % 4]);
  switch (kind) {
    case Kind::sign:
    case Kind::ladder:
    case Kind::torch:
    case Kind::button:
      return {{"facing", nth("down up west east south north up up", param2)}};
    case Kind::log:
      return {{"axis", nth("y z z x x y y y", axis)}};
    case Kind::slab:
      return {{"type", axis == 5 ? "top" : "bottom"}};
    case Kind::trapdoor:
      return {{"facing", std::string(turned(facing, 2))}};
    default:
      return {{"facing", facing}, {"half", axis == 5 ? "top" : "bottom"}};
  }
}

void add_joints(const Shape& shape, unsigned joints, bool is_wall, States& states) {
  for (int i = 0; i < 4; ++i) {
    const bool is_joined = (joints & side_bit(compass_sides[i])) != 0;
    if (shape.joining == Joining::rails) {
      states.emplace(compass_names[i], nth(is_wall ? "none low" : "false true", is_joined ? 1 : 0));
    } else if (is_joined || (joints >> 8 & side_bit(compass_sides[i])) != 0) {
      states.emplace("shape",
                     fmt::format("{}_{}", is_joined ? "outer" : "inner",
                                 compass_sides[(i + 1) % 4] == shape.facing ? "left" : "right"));
    }
  }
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

BlockId with_states(const BlockTable& blocks, BlockId block, const std::string& their_name,
                    States states) {
  const Kind kind = kind_of(blocks, block);
  if (states.contains("data")) {
    states.merge(from_legacy(kind, number_in(states["data"])));
  } else if (states.contains("param2")) {
    states.merge(from_luanti(kind, number_in(states["param2"])));
  }
  const auto set = [&](Text property, Text value) {
    block = blocks.with(block, property, value).value_or(block);
  };
  const std::string& facing = states["facing"];
  set("facing", kind == Kind::trapdoor ? turned(facing, 2) : facing);
  set("facing", states["face"] == "floor" ? "up" : "");
  set("facing", states["face"] == "ceiling" ? "down" : "");
  set("part", states["half"]);
  set("half", states["half"] == "top" || states["type"] == "top" ? "upper" : states["type"]);
  for (const char* same : {"axis", "open", "hinge", "hanging"}) {
    set(same, states[same]);
  }
  if (kind == Kind::sign) {
    const bool hangs = their_name.find("wall") != std::string::npos;
    set("mount", hangs ? "wall" : "post");
    set("facing", hangs ? "" : compass_names[((number_in(states["rotation"]) + 2) / 4 + 2) % 4]);
  }
  if (kind == Kind::liquid && number_in(states["level"]) > 0) {
    set("level", blocks.type(block).properties[0].values.back());
    set("level", states["level"]);
  }
  return block;
}

std::string minecraft_state(const BlockTable& blocks, BlockId block, unsigned joints,
                            std::string name) {
  const Kind kind = kind_of(blocks, block);
  States own;
  for (const BlockProperty& property : blocks.type(block).properties) {
    own.emplace(property.name, blocks.value(block, property.name));
  }
  const auto take = [&](const char* property) { return std::move(own.extract(property).mapped()); };
  const auto hang = [&] { name.insert(name.rfind('_') + 1, "wall_"); };
  if (kind == Kind::door) {
    own.emplace("half", take("part"));
  } else if (kind == Kind::slab || kind == Kind::stairs || kind == Kind::trapdoor) {
    const std::string half = take("half");
    own.emplace(kind == Kind::slab ? "type" : "half",
                half == "double" ? half : nth("bottom top", half == "upper" ? 1 : 0));
  } else if (kind == Kind::sign && take("mount") == "post") {
    own.emplace("rotation", std::to_string((index_on_compass(take("facing")) + 2) % 4 * 4));
  } else if (own.contains("facing") && index_on_compass(own["facing"]) == 4) {
    own.emplace("face", take("facing") == "up" ? "floor" : "ceiling");
    own.erase(kind == Kind::torch ? "face" : "");
  } else if (kind == Kind::sign || kind == Kind::torch) {
    hang();
  }
  if (kind == Kind::trapdoor) {
    own.emplace("facing", turned(take("facing"), 2));
  }
  if (const std::shared_ptr<const Shape>& shape = blocks.traits(block).shape) {
    add_joints(*shape, joints, name.ends_with("_wall"), own);
  }
  if (name.ends_with("_leaves")) {
    own.emplace("persistent", "true");
  }
  std::vector<std::string> pairs;
  for (const auto& [property, value] : own) {
    pairs.push_back(fmt::format("{}={}", property, value));
  }
  return pairs.empty() ? fmt::format("minecraft:{}", name)
                       : fmt::format("minecraft:{}[{}]", name, join(pairs, ","));
}

void mend_doors(const BlockTable& blocks, Volume& volume) {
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

}  // namespace terrapin::content

terrapin::Volume terrapin::turn_blocks(const BlockTable& blocks, const Volume& volume) {
  std::vector<BlockId> after;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    const std::string_view axis = blocks.value(block, "axis");
    after.push_back(
        (axis == "x" || axis == "z"
             ? blocks.with(block, "axis", axis == "x" ? "z" : "x")
             : blocks.with(block, "facing", content::turned(blocks.value(block, "facing"), 1)))
            .value_or(block));
  }
  Volume result = volume.turned();
  for (BlockId& cell : result.cells) {
    cell = cell < after.size() ? after[cell] : cell;
  }
  return result;
}
