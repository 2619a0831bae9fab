// The generators that come with the engine.
//
//   flat       grass at y = -1, three cells of soil, stone below
//   overworld  continents, rivers, ranges, biomes and caves; the sea's top cell is y = -1
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// Which of the game's blocks plays each part. `flat` needs stone, soil and grass; `overworld` also
/// sand, snow, water, log and leaves. Any other role that is left out is played by the most alike
/// of those given: `birch_log` by `log`, `granite` by `stone`. Small plants are simply left out.
using BlockRoles = std::map<std::string, BlockId, std::less<>>;

std::vector<std::string_view> role_names();

/// Fails on an unknown name or version, or an unknown or missing role.
Result<std::shared_ptr<const Generator>> make_generator(const WorldRecipe& recipe,
                                                        const BlockRoles& roles,
                                                        Simd simd = Simd::best);

/// A whole number that fits 64 bits, signed or not, is itself. Any other text is hashed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace terrapin
