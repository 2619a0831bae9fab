// The parsers of other games' saves.
#pragma once

#include <string_view>

namespace terrapin::test {

/// A region file, with its table and its compressions.
void fuzz_region(std::string_view bytes);
/// One chunk's NBT, as far as its far land.
void fuzz_chunk(std::string_view bytes);
/// A level.dat's NBT, and then the same bytes as a Luanti player's file.
void fuzz_level(std::string_view bytes);
/// A map block. Format 29 is given unpacked.
void fuzz_map_block(std::string_view bytes);

}  // namespace terrapin::test
