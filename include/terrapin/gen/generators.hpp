// The generators that come with the engine.
//
//   flat       grass at y = -1, three cells of soil, stone below
//   overworld  sea, hills, mountains, caves, trees and boulders; the sea's top cell is y = -1
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "terrapin/base/result.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// Which of the game's blocks plays each part. `flat` needs stone, soil and grass; `overworld` also
/// sand, gravel, snow, water, boulder, crystal, broadleaf_log, broadleaf_leaves, conifer_log and
/// conifer_leaves.
using BlockRoles = std::map<std::string, BlockId, std::less<>>;

/// Fails on an unknown name or version, or a missing role.
Result<std::shared_ptr<const Generator>> make_generator(const WorldRecipe& recipe,
                                                        const BlockRoles& roles,
                                                        Simd simd = Simd::best);

/// A whole number that fits 64 bits, signed or not, is itself. Any other text is hashed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace terrapin
