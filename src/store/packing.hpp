// Lists of numbers as bytes: unsigned LEB128, inside one zstd frame with a checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin {

enum class Effort : std::uint8_t { usual, least };

/// One zstd frame with a checksum.
std::string compress(std::string_view plain, Effort effort = Effort::usual);
/// Refuses, before allocating, what claims to hold more than `most_bytes`.
[[nodiscard]] Result<std::string> decompress(std::string_view bytes, std::size_t most_bytes);

/// Each below 2^28.
std::string pack_numbers(std::span<const std::uint32_t> numbers, Effort effort = Effort::usual);

/// Refuses, before allocating, what claims to hold much more than `most_numbers`.
[[nodiscard]] Result<std::vector<std::uint32_t>> unpack_numbers(std::string_view bytes,
                                                                std::size_t most_numbers);

}  // namespace terrapin
