// Edits and their summaries as bytes; docs/world-file.md gives the formats.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "terrapin/store/edit_store.hpp"

namespace terrapin {

/// The number, from 1, under which a store keeps a block's name.
using NumberOfBlock = std::function<std::uint32_t(BlockId)>;
/// Nothing for a number that the store does not know.
using BlockOfNumber = std::function<std::optional<BlockId>(std::uint32_t)>;

/// Pairs of a length and a block's number, which is 0 where nothing is edited.
std::vector<std::uint32_t> to_runs(const PaletteCube& edits, const NumberOfBlock& number_of);
[[nodiscard]] Result<PaletteCube> from_runs(std::span<const std::uint32_t> runs,
                                            const BlockOfNumber& block_of);

std::string encode_delta(const PaletteCube& edits, const NumberOfBlock& number_of);
[[nodiscard]] Result<PaletteCube> decode_delta(std::string_view bytes,
                                               const BlockOfNumber& block_of);

std::string encode_summary(const EditSummary& summary, const NumberOfBlock& number_of);
/// Nothing if it is damaged.
std::optional<EditSummary> decode_summary(std::string_view bytes, const BlockOfNumber& block_of);

}  // namespace terrapin
