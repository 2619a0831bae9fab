#include "content/shape_table.hpp"

#include "voxel/turning.hpp"

namespace terrapin::content {
namespace {

constexpr int arms_family = 100;  // after those of the forms

void add_boxes(const toml::node* list, const TextureTable& textures, std::vector<ShapeBox>& boxes) {
  if (list == nullptr) {
    return;
  }
  for (const toml::node& item : as_array(*list, 1, Shape::max_boxes)) {
    const toml::array& numbers = as_array(item, 6, 7);
    ShapeBox& box = boxes.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = as_real(numbers[axis], 0, 16) / 16;
      box.high[axis] = as_real(numbers[axis + 3], 16 * box.low[axis], 16) / 16;
    }
    if (numbers.size() == 7) {
      box.texture = textures.find(numbers[6], as_text(numbers[6]));
    }
  }
}

void add_arms(const toml::node& list, const TextureTable& textures, Shape& shape) {
  Shape northward;
  add_boxes(&list, textures, northward.boxes);
  for (int quarters = 0; quarters < 4; ++quarters) {
    for (ShapeBox arm : turned(northward, quarters).boxes) {
      arm.when = side_bit(compass[quarters]);
      shape.boxes.push_back(arm);
    }
  }
  shape.joining = Joining::rails;
  shape.family = arms_family;
  shape.offers = all_sides;
}

// The two parts of a thing hold each other.
std::uint16_t anchors_of_part(std::string_view part) {
  constexpr std::array<std::pair<std::string_view, Face>, 4> parts{
      {{"lower", Face::up}, {"upper", Face::down}, {"foot", Face::north}, {"head", Face::south}}};
  const auto* const found =
      std::ranges::find(parts, part, &std::pair<std::string_view, Face>::first);
  return found != parts.end() ? side_bit(found->second) : std::uint16_t{0};
}

struct Way {
  const char* name;
  Face face;
};

std::vector<Way> ways_of(Turning turning) {
  std::vector<Way> level{
      {"north", Face::north}, {"east", Face::east}, {"south", Face::south}, {"west", Face::west}};
  switch (turning) {
    case Turning::none:
      return {{"", Face::up}};
    case Turning::ahead:
    case Turning::builder:
      return level;
    case Turning::axis:
      return {{"y", Face::up}, {"x", Face::east}, {"z", Face::south}};
    default:
      return {{"up", Face::up}, level[0], level[1], level[2], level[3], {"down", Face::down}};
  }
}

Shape pointed(Shape shape, Face way, bool tilts) {
  if (way == Face::down) {
    shape.anchors = shape.anchors != 0 ? side_bit(Face::up) : std::uint16_t{0};
    return flipped(std::move(shape), 1, true);
  }
  const auto quarters = static_cast<int>(std::ranges::find(compass, way) - compass.begin());
  return way == Face::up ? shape : turned(tilts ? tipped_north(shape) : shape, quarters);
}

// The top goes to that side, and the grain of the sides follows it.
void tilt_faces(BlockTraits& traits, Face way, bool has_like_ends) {
  const std::array upright = traits.faces;
  const int axis = axis_of(way);
  for (const Face face : std::span(all_faces).first(way == Face::up ? 0 : face_count)) {
    const bool is_end = axis_of(face) == axis;
    const Face end = face == way || has_like_ends ? Face::up : Face::down;
    traits.faces[index_of(face)] = {upright[index_of(is_end ? end : Face::east)].texture,
                                    !is_end && axis != 1 && (axis == 0 || axis_of(face) == 0)};
  }
}

}  // namespace

BlockType make_turning(std::string name, const BlockTraits& material, Turning turning,
                       std::span<const Shape> shapes, std::optional<BlockProperty> state) {
  BlockType type{std::move(name), {}};
  type.faces_builder = turning == Turning::builder || turning == Turning::any;
  const bool tilts = turning >= Turning::surface;
  BlockProperty ways{turning == Turning::axis ? "axis" : "facing"};
  for (const Way way : ways_of(turning)) {
    ways.values.emplace_back(way.name);
    for (std::size_t i = 0; i < std::max<std::size_t>(shapes.size(), 1); ++i) {
      BlockTraits& traits = type.states.emplace_back(material);
      if (tilts) {
        tilt_faces(traits, way.face, turning == Turning::axis);
      }
      if (!shapes.empty()) {
        traits.shape = std::make_shared<const Shape>(pointed(shapes[i], way.face, tilts));
      }
      if (state && state->name == "part" && state->values[i] == "upper") {
        traits.faces.fill(material.faces[index_of(Face::up)]);
      }
    }
  }
  if (turning != Turning::none) {
    type.properties.push_back(std::move(ways));
  }
  if (state) {
    type.properties.push_back(std::move(*state));
  }
  return type;
}

BlockType make_shaped(std::string name, BlockTraits material, const toml::node& shape,
                      const TextureTable& textures) {
  const toml::table& table = as_table(shape, {"boxes", "arms", "state", "values", "only", "turns",
                                              "solid", "plant", "climbable", "stands"});
  Turning turning = Turning::none;
  if (const toml::node* turns = table.get("turns")) {
    turning = static_cast<Turning>(
        accept(*turns, parse_choice(as_text(*turns), "way to turn",
                                    Names{"none", "ahead", "builder", "surface", "any", "axis"})));
  }
  const bool stands = flag(table, "stands") || turning == Turning::surface;
  Shape common{.anchors = stands ? side_bit(Face::down) : std::uint16_t{0},
               .climbable = flag(table, "climbable"),
               .plant = flag(table, "plant")};
  material.solid &= !common.plant && (!table.contains("solid") || flag(table, "solid"));
  add_boxes(table.get("boxes"), textures, common.boxes);
  if (const toml::node* arms = table.get("arms")) {
    add_arms(*arms, textures, common);
  }
  if (!table.contains("state")) {
    return make_turning(std::move(name), material, turning, std::span(&common, 1));
  }
  BlockProperty state{as_text(required(table, "state"))};
  std::vector<Shape> shapes;
  for (const toml::node& value : as_array(required(table, "values"), 1, 16)) {
    const std::string& own = state.values.emplace_back(as_text(value));
    add_boxes(table["only"][own].node(), textures, shapes.emplace_back(common).boxes);
    shapes.back().anchors |= anchors_of_part(state.name == "part" ? own : "");
  }
  return make_turning(std::move(name), material, turning, shapes, std::move(state));
}

}  // namespace terrapin::content
