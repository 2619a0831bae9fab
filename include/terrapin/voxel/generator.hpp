// What makes the land. A generator is a pure function of its seed and a position: the same blocks
// on every machine, in any order, however a column is cut into calls. Workers call it concurrently.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

/// With the edits, all that a world is.
struct WorldRecipe {
  std::uint64_t seed = 0;
  std::string generator = "overworld";
  int version = 1;  ///< Of the generator. A changed terrain is a new version.

  friend bool operator==(const WorldRecipe&, const WorldRecipe&) = default;
};

/// A world is at most this many chunks high.
inline constexpr int max_layers = 64;
/// And it lies within this far of y = 0.
inline constexpr int most_y = 16384;

inline constexpr Box default_limits{{-max_coordinate, -256, -max_coordinate},
                                    {max_coordinate, 767, max_coordinate}};

/// The untouched ground of a column, by `x + 32 * z`.
struct GroundMap {
  std::array<std::int16_t, chunk_area> height{};  ///< The y of the top cell, before caves are cut.
  std::array<std::uint8_t, chunk_area> biome{};
};

/// `count` x `count` square cells, x fastest; the first has its corner at `first_x`, `first_z`.
struct FarGrid {
  int first_x = 0;
  int first_z = 0;
  int stride = 1;
  int count = 0;
};

/// The land in the middle of a wide cell, without its caves. Heights are those of top cells.
struct FarSite {
  std::int16_t height = 0;
  std::int16_t soil_depth = 1;  ///< Metres of `top` and `soil` together; 0 on bare rock.
  BlockId top = air;
  BlockId soil = air;
  BlockId rock = air;
  BlockId liquid = air;  ///< Unless air, it stands on the ground up to `liquid_top`.
  std::int16_t liquid_top = 0;
  BlockId crown = air;  ///< Unless air: leaves, with `trunk` between them and the ground.
  BlockId trunk = air;
  std::int16_t crown_bottom = 0;
  std::int16_t crown_top = 0;
  /// What a cliff shows of `rock`, if that is layered: `beds[i]` lies i metres below `height`. They
  /// belong to the generator.
  std::span<const BlockId> beds{};
};

/// At sea level. Each is 0 in temperate land, and nearly always within +-1.
struct Climate {
  float warmth = 0;
  float moisture = 0;
};

/// A cell, and the bytes of its block entity.
using PlacedEntity = std::pair<BlockPos, std::string>;

class Generator {
 public:
  virtual ~Generator() = default;

  /// Every cell of the world. Its floor and ceiling should lie on chunk borders.
  virtual Box limits() const { return default_limits; }

  /// Fills `stack`, which comes as air, with the chunk at `bottom` and those above it. They come
  /// together because they share their heights, trees and so on.
  virtual void generate(ChunkPos bottom, std::span<Chunk> stack) const = 0;

  /// For land that has block entities, such as signs with their text: `generate`, and those of the
  /// stack. They then behave as any others do.
  virtual void generate_with_entities(ChunkPos bottom, std::span<Chunk> stack,
                                      std::vector<PlacedEntity>& /*entities*/) const {
    generate(bottom, stack);
  }

  /// It tells streaming how deep to start, and games where to spawn. Left as it comes, it generates
  /// the whole column to find out.
  virtual GroundMap ground(ColumnPos column) const;

  /// The same land as `generate` gives, straight from its functions at a wider stride. Left as they
  /// come, the sites are empty, and nothing shows beyond full detail.
  virtual void sample_far(const FarGrid& /*grid*/, std::span<FarSite> /*sites*/) const {}

  /// In the middle of each cell, for tints. It varies over hundreds of metres at least. Left as it
  /// comes, it is temperate.
  virtual void sample_climate(const FarGrid& /*grid*/, std::span<Climate> /*climates*/) const {}

  virtual std::string_view biome_name(std::uint8_t /*biome*/) const { return "plains"; }

  /// Fails if it can tell that it was made for another table, or makes other land than the recipe
  /// that the edits were `saved_with`, which is null if that is not known. A World asks first.
  [[nodiscard]] virtual Result<> check_fit(const BlockTable& /*blocks*/,
                                           const WorldRecipe* /*saved_with*/) const {
    return {};
  }
};

/// The quickest to write: a function of one cell. It shows at every level of detail, at the cost of
/// a call for each metre of the world's height, so keep that low.
std::shared_ptr<const Generator> make_cell_generator(const Box& limits,
                                                     std::function<BlockId(BlockPos)> block_at);

}  // namespace terrapin
