// Several worlds in one file, each with its own generator, sky and edits. One thread uses it.
//
//   Dimensions dimensions(file, {.blocks = blocks}, rules);
//   dimensions.add({.name = "moon", .generator = "craters", .make_generator = make_craters});
//   std::unique_ptr<World> moon = *dimensions.open("moon");
//   std::optional<BlockPos> feet = *find_arrival(*moon, x, z);
#pragma once

#include "terrapin/store/world_file.hpp"
#include "terrapin/voxel/vault.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin {

struct Dimension {
  std::string name{};  ///< Lower-case letters, digits and underscores.
  /// For a file that has no such dimension yet. One that has keeps its own.
  std::string generator{};
  int version = 1;
  /// For any dimension but the first, it may use another seed than the recipe's.
  std::function<Result<std::shared_ptr<const Generator>>(const WorldRecipe&)> make_generator{};
  std::optional<Vault> vault{};  ///< Without one, it lies under the day's sky.
};

class Dimensions {
 public:
  /// Each world gets the blocks, jobs and SIMD of `common`, and processes of its own.
  Dimensions(std::shared_ptr<WorldFile> file, WorldConfig common, ProcessRules rules = {});

  /// The file learns of it only when it is first opened.
  [[nodiscard]] Result<> add(Dimension dimension);
  std::span<const Dimension> all() const { return all_; }
  /// An unknown name fails, naming those there are.
  [[nodiscard]] Result<Dimension> find(std::string_view name) const;

  /// It fails while that dimension has a world already.
  [[nodiscard]] Result<std::unique_ptr<World>> open(std::string_view name) const;

 private:
  std::shared_ptr<WorldFile> file_;
  WorldConfig common_;
  ProcessRules rules_;
  std::vector<Dimension> all_;
};

/// Whether a body two cells tall is safe with its feet in a cell: on a solid cube, dry, with room,
/// and three cells from any liquid that glows.
bool is_safe_to_stand(BlockCursor& cursor, BlockPos feet);

/// A safe cell near the generated ground, as close to a point of the map as can be found within
/// `reach_metres`. It loads what it looks at, and changes nothing.
[[nodiscard]] Result<std::optional<BlockPos>> find_arrival(World& world, int x, int z,
                                                           int reach_metres = 512);

/// Makes the blocks of a box ready to read, or fails.
using LoadLand = std::function<Result<>(const Box&)>;
/// The same search for a server, which may not wait: `load` can hold an area and fail, and the
/// search is then made again once that is ready.
[[nodiscard]] Result<std::optional<BlockPos>> find_arrival(const World& world, const LoadLand& load,
                                                           int x, int z, int reach_metres = 512);

}  // namespace terrapin
