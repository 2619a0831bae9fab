// The blocks of a game. The game describes its types; the table numbers every state of each and
// answers what it is like. The engine knows no block by name but air.
//
// A table never changes, so any thread may read it. Ids are for this table only: store names.
// Asked about an id that it lacks, such as Volume::untouched, it throws std::invalid_argument.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/base/rgba.hpp"
#include "terrapin/voxel/shape.hpp"

namespace terrapin {

/// One state of one type of block.
using BlockId = std::uint16_t;
inline constexpr BlockId air = 0;

inline constexpr int max_light = 15;
inline constexpr int max_dimming = 3;

/// How a block is drawn. Only what is `opaque` stops light, and hides its neighbours' faces.
enum class Surface : std::uint8_t {
  opaque,
  cutout,       ///< Each texel is there or not, like leaves.
  translucent,  ///< Blended, like glass.
  liquid,       ///< Blended, seen from below too; bodies swim in it and rays pass through.
  none,
};
inline constexpr int drawn_surface_count = 4;

struct FaceLook {
  std::uint16_t texture = 0;  ///< A layer of the game's texture array.
  bool turned = false;        ///< By a quarter, as the bark of a lying log is.
};

/// Of a state whose surface is `liquid`. The states of one type are one liquid.
struct LiquidTraits {
  std::uint8_t sixteenths = 14;  ///< How high it stands in its cell, from 1 to 16.
  bool flowing = false;          ///< Not a source.
  float wading = 1;              ///< The share of its speed that a body keeps in it.
};

struct BlockTraits {
  Surface surface = Surface::opaque;
  bool solid = true;                    ///< Stops bodies.
  std::uint8_t dimming = 0;             ///< What light pays to enter, beyond the usual 1.
  std::array<std::uint8_t, 3> emits{};  ///< Red, green and blue light.
  std::array<FaceLook, face_count> faces{};
  std::shared_ptr<const Shape> shape{};  ///< Null for a cube.
  LiquidTraits liquid{};
  Rgba colour{160, 160, 160, 255};  ///< For triangles, and for a renderer that has no textures.

  bool opaque() const { return surface == Surface::opaque && !shape; }
  bool emitter() const { return (emits[0] | emits[1] | emits[2]) != 0; }
  /// Whether building, or a falling block, takes its place.
  bool gives_way() const {
    return !solid &&
           (shape ? shape->plant : surface == Surface::none || surface == Surface::liquid);
  }
  /// Whether it ends the free fall of sky light.
  bool shades() const { return opaque() || dimming > 0; }
};

/// A block for a cell.
struct Placing {
  BlockPos cell{};
  BlockId block = air;
};

struct BlockProperty {
  std::string name{};
  std::vector<std::string> values{};  ///< The first is the default.
};

struct BlockType {
  std::string name{};  ///< Lower-case letters, digits and underscores.
  /// One for all states, or one for each combination of values, the last property running fastest.
  std::vector<BlockTraits> states{BlockTraits{}};
  std::vector<BlockProperty> properties{};
  /// The name of a liquid in whose source its shapes stand, but for states with
  /// `waterlogged=false`.
  std::string liquid{};
  /// Placed by hand, its `facing` is towards the builder, and not away.
  bool faces_builder = false;
};

/// A cube of one colour, 0xRRGGBB, which may give out light.
BlockType make_cube(std::string name, std::uint32_t colour, std::array<std::uint8_t, 3> emits = {});

class BlockTable {
 public:
  /// Air is added for you.
  [[nodiscard]] static Result<BlockTable> create(std::vector<BlockType> types);

  /// Reads `stone` or `oak_log[axis=x]`. Properties left out take their defaults.
  [[nodiscard]] Result<BlockId> find(std::string_view text) const;
  /// What `find` reads, with only the properties that are not at their default.
  const std::string& name(BlockId block) const { return states_[checked(block)].name; }
  const BlockType& type(BlockId block) const { return types_[states_[checked(block)].type]; }
  const BlockTraits& traits(BlockId block) const { return traits_[checked(block)]; }
  /// The same block with one property changed.
  [[nodiscard]] Result<BlockId> with(BlockId block, std::string_view property,
                                     std::string_view value) const;

  /// The value of one of its properties; empty if it has no such.
  std::string_view value(BlockId block, std::string_view property) const;
  /// Its type, with every property at its default.
  BlockId default_of(BlockId block) const { return ids_[states_[checked(block)].type][0]; }

  /// A liquid itself; the source that a shape stands in; otherwise air.
  BlockId liquid_in(BlockId block) const { return derived_[checked(block)].liquid; }
  /// The `side_bit` of each side of its cell that an opaque shape covers whole, when it has no
  /// joints. No light crosses those. 0 for a cube.
  unsigned covered_sides(BlockId block) const { return derived_[checked(block)].covered; }
  /// Whether it shades, or covers the top or the bottom of its cell.
  bool stops_sky(BlockId block) const { return derived_[checked(block)].stops_sky; }

  /// Of a shape whose neighbours `block_at(Face)` gives.
  template <class BlockAt>
  unsigned joints(const Shape& shape, BlockAt block_at) const {
    Beside beside;
    for (const Face side : {Face::east, Face::south, Face::west, Face::north}) {
      const BlockTraits& other = traits(shape.joining == Joining::none ? air : block_at(side));
      beside.shapes[index_of(side)] = other.shape.get();
      beside.opaque |= other.opaque() ? side_bit(side) : std::uint16_t{0};
    }
    return find_joints(shape, beside);
  }

  /// The number of states; ids are 0 to size() - 1.
  BlockId size() const { return size_; }
  std::span<const BlockType> types() const { return types_; }

  /// Ids rise from unseen blocks through shapes and see-through cubes to opaque ones, so that
  /// kernels can classify a vector of cells with one comparison.
  BlockId first_visible() const { return first_visible_; }
  BlockId first_cube() const { return first_cube_; }
  BlockId first_opaque() const { return first_opaque_; }

 private:
  struct State {
    std::string name{};
    int type = 0;
    int variant = 0;
  };

  struct Derived {
    BlockId liquid = air;
    std::uint8_t covered = 0;
    bool stops_sky = false;
  };

  BlockTable() = default;

  /// -1 if there is none.
  int find_type(std::string_view name) const;
  [[nodiscard]] Result<> derive();

  BlockId checked(BlockId block) const {
    if (block >= size_) {
      throw_unknown(block);
    }
    return block;
  }
  [[noreturn]] static void throw_unknown(BlockId block);

  std::vector<BlockType> types_;
  std::vector<std::vector<BlockId>> ids_;  // by type, then variant
  std::vector<State> states_;
  std::vector<BlockTraits> traits_;
  std::vector<Derived> derived_;
  std::vector<int> by_name_;  // types
  BlockId size_ = 0;
  BlockId first_visible_ = 0;
  BlockId first_cube_ = 0;
  BlockId first_opaque_ = 0;
};

}  // namespace terrapin
