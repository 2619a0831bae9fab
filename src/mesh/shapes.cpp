#include "mesh/shapes.hpp"

#include <bit>

#include "base/scratch.hpp"

namespace terrapin::meshing {
namespace {

double plane_of(const ShapeBox& box, Face face) {
  return (is_positive(face) ? box.high : box.low)[axis_of(face)];
}

// Whether `other`, moved `shift` cells the way that the face looks, lies against all of it.
bool covers(const ShapeBox& other, int shift, const ShapeBox& box, Face face) {
  const auto spans = [&](int axis) {
    return other.low[axis] <= box.low[axis] && other.high[axis] >= box.high[axis];
  };
  return plane_of(other, opposite(face)) + (is_positive(face) ? shift : -shift) ==
             plane_of(box, face) &&
         other.low[axis_of(face)] < other.high[axis_of(face)] && spans(u_axis_of(face)) &&
         spans(v_axis_of(face));
}

std::uint16_t brightest(std::uint16_t a, std::uint16_t b) {
  int most = 0;
  for (int mask = 15; mask < 1 << 16; mask <<= 4) {
    most |= std::max(a & mask, b & mask);
  }
  return static_cast<std::uint16_t>(most);
}

class ShapeMesher {
 public:
  using Groups = std::array<std::vector<Quad>, QuadGroups::count>;

  ShapeMesher(const BlockTable& blocks, const PaddedChunk& cells, Groups& groups)
      : blocks_(blocks), cells_(cells), groups_(groups) {}

  void add_cell(int cell) {
    const std::uint16_t place = unpadded(static_cast<std::uint16_t>(cell));
    const BlockId block = cells_.blocks[cell];
    const BlockTraits& traits = blocks_.traits(block);
    const Shape& shape = *traits.shape;
    if (shape.plant && is_loose(shape)) {
      for (const std::uint32_t side : loose_sides_) {
        const std::uint16_t light = cells_.light[cell];
        groups_[QuadGroups::group(traits.surface, Quad{side}.face())].push_back(
            {side | place, block, 0, {light, light, light, light}});
      }
      return;
    }
    const unsigned joints =
        blocks_.joints(shape, [&](Face side) { return cells_.blocks[cell + step_ahead(side)]; });
    for (int index = 0; index < std::ssize(shape.boxes); ++index) {
      const ShapeBox& box = shape.boxes[index];
      for (const Face face : all_faces) {
        if (!box.is_there(joints) || !is_open(cell, shape, joints, box, face)) {
          continue;
        }
        Quad quad{Quad::make_shape(place, index + 1, 1, face) | Quad::shaped_bit, block};
        if (shape.plant) {
          quad.light.fill(cells_.light[cell]);
        } else {
          shade(cell, is_on_border(box, face), quad);
        }
        groups_[QuadGroups::group(traits.surface, face)].push_back(quad);
      }
    }
  }

 private:
  // Whether its faces are the same whatever is beside it. If so, they are in `loose_sides_`.
  bool is_loose(const Shape& shape) {
    const auto is_same = [](const ShapeBox& a, const ShapeBox& b) {
      return a.low == b.low && a.high == b.high && a.when == b.when;
    };
    if (shape.joining != Joining::none) {
      return false;
    }
    if (loose_ != nullptr &&
        (loose_ == &shape || std::ranges::equal(loose_->boxes, shape.boxes, is_same))) {
      return true;
    }
    loose_ = nullptr;
    loose_sides_.clear();
    for (int index = 0; index < std::ssize(shape.boxes); ++index) {
      const ShapeBox& box = shape.boxes[index];
      for (const Face face : all_faces) {
        if (box.is_there(0) && has_area(box, face) && is_on_border(box, face)) {
          return false;
        }
        if (box.is_there(0) && is_open(0, shape, 0, box, face)) {
          loose_sides_.push_back(Quad::make_shape(0, index + 1, 1, face) | Quad::shaped_bit);
        }
      }
    }
    loose_ = &shape;
    return true;
  }

  static bool has_area(const ShapeBox& box, Face face) {
    return box.low[u_axis_of(face)] != box.high[u_axis_of(face)] &&
           box.low[v_axis_of(face)] != box.high[v_axis_of(face)];
  }
  static bool is_on_border(const ShapeBox& box, Face face) {
    return plane_of(box, face) == (is_positive(face) ? 1 : 0);
  }
  bool is_opaque(int cell) const { return cells_.blocks[cell] >= blocks_.first_opaque(); }

  bool is_open(int cell, const Shape& shape, unsigned joints, const ShapeBox& box,
               Face face) const {
    if (!has_area(box, face)) {
      return false;
    }
    if (!is_on_border(box, face)) {
      return std::ranges::none_of(shape.boxes, [&](const ShapeBox& other) {
        return other.is_there(joints) && covers(other, 0, box, face);
      });
    }
    const BlockId beyond = cells_.blocks[cell + step_ahead(face)];
    const BlockTraits& traits = blocks_.traits(beyond);
    if (!traits.shape || (traits.surface != Surface::opaque && beyond != cells_.blocks[cell])) {
      return !traits.opaque();
    }
    // Its other neighbours are out of reach here, but a rail that comes to its like is met by one.
    const unsigned met = traits.shape->joining == Joining::rails &&
                                 traits.shape->family == shape.family &&
                                 (shape.offers & side_bit(face)) != 0
                             ? side_bit(opposite(face))
                             : 0;
    return std::ranges::none_of(traits.shape->boxes, [&](const ShapeBox& other) {
      return other.unless == 0 && other.is_there(met) && covers(other, 1, box, face);
    });
  }

  // One corner of a face that has the cell `before` in front of it, as a cube's is shaded.
  std::uint16_t corner_light(int before, int along_u, int along_v, int& shut) const {
    const bool shut_u = is_opaque(before + along_u);
    const bool shut_v = is_opaque(before + along_v);
    const std::array open{true, !shut_u, !shut_v,
                          !is_opaque(before + along_u + along_v) && !(shut_u && shut_v)};
    const std::array around{before, before + along_u, before + along_v, before + along_u + along_v};
    const auto count = static_cast<int>(std::ranges::count(open, true));
    shut = 4 - count;
    int mean = 0;
    for (int shift = 0; shift < 16; shift += 4) {
      int sum = 0;
      for (int i = 0; i < 4; ++i) {
        sum += open[i] ? cells_.light[around[i]] >> shift & 15 : 0;
      }
      mean |= (sum + count / 2) / count << shift;
    }
    return static_cast<std::uint16_t>(mean);
  }

  // A face within its cell is occluded by what is beside that. The cell's own light may be dimmed,
  // so it also takes that of the next.
  void shade(int cell, bool on_border, Quad& quad) const {
    const Face face = quad.face();
    const int ahead = cell + step_ahead(face);
    for (int corner = 0; corner < 4; ++corner) {
      const int along_u = step_ahead(face_along(u_axis_of(face), (corner & 1) != 0));
      const int along_v = step_ahead(face_along(v_axis_of(face), (corner & 2) != 0));
      int shut = 0;
      const std::uint16_t beyond =
          is_opaque(ahead) ? std::uint16_t{0} : corner_light(ahead, along_u, along_v, shut);
      quad.light[corner] =
          on_border ? beyond : brightest(beyond, corner_light(cell, along_u, along_v, shut));
      quad.occlusion |= static_cast<std::uint16_t>(shut << 2 * corner);
    }
  }

  const BlockTable& blocks_;
  const PaddedChunk& cells_;
  Groups& groups_;
  const Shape* loose_ = nullptr;
  std::vector<std::uint32_t>& loose_sides_ = scratch<std::vector<std::uint32_t>>();
};

}  // namespace

void add_shapes(const BlockTable& blocks, const PaddedChunk& cells, const CellMasks& masks,
                ChunkMesh& mesh) {
  if (blocks.first_visible() == blocks.first_cube()) {
    return;
  }
  auto& groups = scratch<ShapeMesher::Groups>();
  ShapeMesher mesher(blocks, cells, groups);
  for (int word = masks.first_word(); word < masks.end_word(); ++word) {
    for (std::uint64_t left =
             masks.drawn.word(word) & ~masks.visible.word(word) & inside_words[word];
         left != 0; left &= left - 1) {
      mesher.add_cell(64 * word + std::countr_zero(left));
    }
  }
  // From the back, so that each quad moves once.
  std::uint32_t added = 0;
  for (const std::vector<Quad>& group : groups) {
    added += static_cast<std::uint32_t>(group.size());
  }
  mesh.quads.resize(mesh.quads.size() + added);
  const auto at = [&](std::uint32_t index) { return mesh.quads.begin() + index; };
  for (int group = QuadGroups::count - 1; added > 0; --group) {
    const std::uint32_t end = mesh.groups.starts[group + 1];
    mesh.groups.starts[group + 1] += added;
    added -= static_cast<std::uint32_t>(groups[group].size());
    std::ranges::copy(groups[group], at(end + added));
    if (added > 0) {
      std::copy_backward(at(mesh.groups.starts[group]), at(end), at(end + added));
    }
    groups[group].clear();
  }
}

}  // namespace terrapin::meshing
