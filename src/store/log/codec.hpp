// The rows of the log as bytes; docs/world-file.md gives the formats.
#pragma once

#include "store/deltas.hpp"
#include "store/log/entries.hpp"

namespace terrapin::store {

/// Appends to the plain bytes of a segment whose last entry is of `era_before`; 0 if it has none.
void encode_entry(const LogEntry& entry, StepId era_before, const NumberOfBlock& number_of,
                  std::string& plain);
/// Appends a segment's entries, numbered from `first_index`.
[[nodiscard]] Result<> decode_entries(std::string_view plain, std::int64_t first_index,
                                      const BlockOfNumber& block_of,
                                      std::vector<LogEntry>& entries);

/// In order of id.
std::string encode_steps(std::span<const StepRecord> steps);
[[nodiscard]] Result<std::vector<StepRecord>> decode_steps(std::string_view plain);

/// Plain bytes as a row holds them: compressed, unless they are too few to gain by that.
std::string pack_row(std::string_view plain);
[[nodiscard]] Result<std::string> unpack_row(std::string_view bytes);

/// For tools that have no table of blocks: the number n stands for the id n - 1.
std::uint32_t number_by_position(BlockId block);
BlockOfNumber blocks_by_position(std::size_t name_count);

}  // namespace terrapin::store
