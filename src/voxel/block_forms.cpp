// Each form is drawn facing north, and then turned.
#include "terrapin/voxel/block_forms.hpp"

#include <utility>

#include "voxel/turning.hpp"

namespace terrapin {
namespace {

enum Family : int { fences = 1, panes, lower_stairs, upper_stairs, walls };

constexpr double ladder_metres = 0.12;

// From sixteenths.
ShapeBox box(const glm::dvec3& low, const glm::dvec3& high, unsigned when = 0,
             unsigned unless = 0) {
  return {low / 16.0, high / 16.0, static_cast<std::uint16_t>(when),
          static_cast<std::uint16_t>(unless)};
}

Shape stairs(bool upper) {
  constexpr unsigned east = side_bit(Face::east);
  constexpr unsigned west = side_bit(Face::west);
  return flipped(
      {.boxes = {box({0, 0, 0}, {16, 8, 16}), box({0, 8, 0}, {16, 16, 8}, 0, east | west),
                 box({8, 8, 0}, {16, 16, 8}, east), box({0, 8, 0}, {8, 16, 8}, west),
                 box({8, 8, 8}, {16, 16, 16}, east << 8), box({0, 8, 8}, {8, 16, 16}, west << 8)},
       .joining = Joining::stairs,
       .family = upper ? upper_stairs : lower_stairs},
      1, upper);
}

// A post, and the same arms towards each side that it joins.
Shape rails(const ShapeBox& post, const std::vector<ShapeBox>& northward, Family family) {
  Shape shape{.boxes = {post},
              .joining = Joining::rails,
              .family = family,
              .offers = all_sides,
              .barrier = family != panes};
  for (int quarters = 0; quarters < 4; ++quarters) {
    for (ShapeBox arm : turned({northward}, quarters).boxes) {
      arm.when = side_bit(compass[quarters]);
      shape.boxes.push_back(arm);
    }
  }
  return shape;
}

Shape gate(bool open) {
  Shape shape{.boxes = {box({0, 3, 7}, {2, 16, 9}), box({14, 3, 7}, {16, 16, 9})},
              .family = fences,
              .offers = side_bit(Face::east) | side_bit(Face::west),
              .barrier = true};
  for (const double y : {5, 12}) {
    if (open) {
      shape.boxes.insert(shape.boxes.end(),
                         {box({0, y, 1}, {2, y + 3, 7}), box({14, y, 1}, {16, y + 3, 7})});
    } else {
      shape.boxes.push_back(box({2, y, 7}, {14, y + 3, 9}));
    }
  }
  if (!open) {
    shape.boxes.push_back(box({6, 8, 7}, {10, 12, 9}));
  }
  return shape;
}

Shape sign(bool on_wall) {
  return on_wall ? Shape{.boxes = {box({0, 3, 14}, {16, 13, 16})}, .anchors = side_bit(Face::south)}
                 : Shape{.boxes = {box({0, 6, 7}, {16, 16, 9}), box({7, 0, 7}, {9, 6, 9})},
                         .anchors = side_bit(Face::down)};
}

class Maker {
 public:
  Maker(std::string name, BlockTraits material)
      : type{std::move(name), {}}, traits(std::move(material)) {}

  void add(Shape shape) {
    type.states.push_back(traits);
    type.states.back().shape = std::make_shared<const Shape>(std::move(shape));
  }
  // Adds `facing`, before the other properties, and `count` states for each way.
  template <class Make>
  void each_way(std::vector<BlockProperty> others, int count, Make make) {
    type.properties = std::move(others);
    type.properties.insert(type.properties.begin(), {"facing", {"north", "east", "south", "west"}});
    for (int state = 0; state < 4 * count; ++state) {
      add(turned(make(state % count), state / count));
    }
  }

  BlockType type;
  BlockTraits traits;
};

void make_door(Maker& maker, const BlockProperty& open) {
  const std::array looks{maker.traits.faces[index_of(Face::east)],
                         maker.traits.faces[index_of(Face::up)]};
  maker.each_way(
      {{"part", {"lower", "upper"}}, {"hinge", {"left", "right"}}, open}, 8, [&](int state) {
        const bool upper = (state & 4) != 0;
        maker.traits.faces.fill(looks[upper ? 1 : 0]);
        const ShapeBox leaf =
            (state & 1) != 0 ? box({0, 0, 0}, {3, 16, 16}) : box({0, 0, 13}, {16, 16, 16});
        const auto anchors =
            static_cast<std::uint16_t>(side_bit(Face::down) | (upper ? 0 : side_bit(Face::up)));
        return flipped({.boxes = {leaf}, .anchors = anchors}, 0, (state & 2) != 0);
      });
}

void make_torch(Maker& maker) {
  maker.traits.solid = false;
  maker.add({.boxes = {box({7, 0, 7}, {9, 12, 9})}, .anchors = side_bit(Face::down)});
  maker.each_way({}, 1, [](int) {
    return Shape{.boxes = {box({7, 4, 12}, {9, 12, 14}), box({7, 5, 14}, {9, 7, 16})},
                 .anchors = side_bit(Face::south)};
  });
  maker.type.properties[0].values.insert(maker.type.properties[0].values.begin(), "up");
}

void make_button(Maker& maker) {
  maker.traits.solid = false;
  maker.each_way({}, 1, [](int) {
    return Shape{.boxes = {box({5, 6, 14}, {11, 10, 16})}, .anchors = side_bit(Face::south)};
  });
  for (const bool hangs : {false, true}) {
    maker.add(flipped({.boxes = {box({5, 0, 6}, {11, 2, 10})},
                       .anchors = side_bit(hangs ? Face::up : Face::down)},
                      1, hangs));
    maker.type.properties[0].values.emplace_back(hangs ? "down" : "up");
  }
}

}  // namespace

BlockType make_cube(std::string name, std::uint32_t colour, std::array<std::uint8_t, 3> emits) {
  const glm::vec<3, std::uint8_t> bytes(colour >> 16, colour >> 8, colour);
  return {std::move(name), {{.emits = emits, .colour = {bytes.r, bytes.g, bytes.b, 255}}}};
}

BlockType make_form(Form form, std::string name, const BlockTraits& material) {
  const BlockProperty open{"open", {"false", "true"}};
  const BlockProperty half{"half", {"lower", "upper"}};
  Maker maker(std::move(name), material);
  // Their bulk dims what light gets into their cells, and shows them from afar.
  maker.traits.dimming =
      form == Form::slab || form == Form::stairs ? max_dimming : material.dimming;
  switch (form) {
    case Form::slab:
      maker.type.properties = {{"half", {"lower", "upper", "double"}}};
      maker.add({{box({0, 0, 0}, {16, 8, 16})}});
      maker.add({{box({0, 8, 0}, {16, 16, 16})}});
      maker.type.states.push_back(material);
      break;
    case Form::stairs:
      maker.each_way({half}, 2, [](int state) { return stairs(state == 1); });
      break;
    case Form::fence:
      maker.add(rails(box({6, 0, 6}, {10, 16, 10}),
                      {box({7, 5, 0}, {9, 8, 6}), box({7, 12, 0}, {9, 15, 6})}, fences));
      break;
    case Form::gate:
      maker.each_way({open}, 2, [](int state) { return gate(state == 1); });
      break;
    case Form::pane:
      maker.add(rails(box({7, 0, 7}, {9, 16, 9}), {box({7, 0, 0}, {9, 16, 7})}, panes));
      break;
    case Form::door:
      make_door(maker, open);
      break;
    case Form::trapdoor:
      maker.each_way({half, open}, 4, [](int state) {
        return flipped(
            {{(state & 1) != 0 ? box({0, 0, 0}, {16, 16, 3}) : box({0, 0, 0}, {16, 3, 16})}}, 1,
            state >= 2);
      });
      break;
    case Form::ladder:
      maker.each_way({}, 1, [](int) {
        return Shape{.boxes = {{{0, 0, 1 - ladder_metres}, {1, 1, 1}}},
                     .anchors = side_bit(Face::south),
                     .climbable = true};
      });
      break;
    case Form::torch:
      make_torch(maker);
      break;
    case Form::sign:
      maker.traits.solid = false;
      maker.each_way({{"mount", {"post", "wall"}}}, 2, [](int state) { return sign(state == 1); });
      break;
    case Form::wall:
      maker.add(rails(box({4, 0, 4}, {12, 16, 12}), {box({5, 0, 0}, {11, 14, 4})}, walls));
      break;
    case Form::carpet:
      maker.add({{box({0, 0, 0}, {16, 1, 16})}});
      break;
    case Form::button:
      make_button(maker);
      break;
    case Form::lamp:
      maker.type.properties = {{"hanging", {"false", "true"}}};
      maker.add({{box({5, 0, 5}, {11, 8, 11}), box({6, 8, 6}, {10, 10, 10})}});
      maker.add({{box({5, 2, 5}, {11, 10, 11}), box({7, 10, 7}, {9, 16, 9})}});
      break;
    case Form::plant:
      maker.traits.solid = false;
      maker.add({.boxes = {box({8, 0, 1}, {8, 14, 15}), box({1, 0, 8}, {15, 14, 8})},
                 .anchors = side_bit(Face::down),
                 .plant = true});
      break;
  }
  return std::move(maker.type);
}

BlockType make_waterloggable(BlockType type, const BlockType& liquid) {
  std::size_t count = 1;
  for (const BlockProperty& property : type.properties) {
    count *= property.values.size();
  }
  std::vector<BlockTraits> dry = std::exchange(type.states, {});
  if (dry.size() == 1) {
    dry.resize(count, BlockTraits(dry.front()));
  }
  type.states.reserve(2 * dry.size());
  for (BlockTraits& state : dry) {
    type.states.push_back(state);
    state.dimming = std::max(state.dimming, liquid.states.at(0).dimming);
    type.states.push_back(std::move(state));
  }
  type.properties.push_back({"waterlogged", {"false", "true"}});
  type.liquid = liquid.name;
  return type;
}

}  // namespace terrapin
