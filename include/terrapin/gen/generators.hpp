// The generators that come with the engine. Any thread may make and call them.
//
//   flat       grass at y = -1, three cells of soil, stone below
//   overworld  continents, rivers, ranges, biomes and caves; the sea's top cell is y = -1
//   caverns    halls of rock from y = -64 to 191, over seas of lava whose top cell is y = -1
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// Which of the game's blocks plays each part. `flat` and `caverns` need stone, soil and grass;
/// `overworld` also sand, snow, water, log and leaves. Any other role that is left out is played by
/// the most alike of those given: `birch_log` by `log`, `granite` by `stone`. Small plants are
/// simply left out.
using BlockRoles = std::map<std::string, BlockId, std::less<>>;

std::vector<std::string_view> role_names();

/// Fails on an unknown name or version, or an unknown or missing role.
[[nodiscard]] Result<std::shared_ptr<const Generator>> make_generator(const WorldRecipe& recipe,
                                                                      const BlockRoles& roles,
                                                                      Simd simd = Simd::best);

/// The cells of one of a species' trees, from the cell above the ground; `choice` picks which.
using TreeMaker = std::function<std::vector<Placing>(std::uint64_t choice)>;

/// The overworld's own trees, for saplings. An unknown species fails, naming those there are.
[[nodiscard]] Result<TreeMaker> make_tree_maker(std::string_view species, const BlockRoles& roles);

/// A whole number that fits 64 bits, signed or not, is itself. Any other text is hashed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace terrapin
