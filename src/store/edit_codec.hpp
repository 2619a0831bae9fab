// One chunk's edits as bytes; docs/world-file.md gives the format.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_table.hpp"

namespace terrapin {

/// `number_of` gives the number under which the store keeps a block's name.
std::string encode_edits(const PaletteCube& edits,
                         const std::function<std::uint32_t(BlockId)>& number_of);

/// `block_of` gives nothing for a number that the store does not know.
Result<PaletteCube> decode_edits(
    std::string_view bytes, const std::function<std::optional<BlockId>(std::uint32_t)>& block_of);

}  // namespace terrapin
