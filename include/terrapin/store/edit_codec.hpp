// Edits as bytes, for a network or for a store of your own. They carry their blocks' names and
// checksums, and every later release reads them. Any thread may call.
#pragma once

#include <string>

#include "terrapin/store/edit_store.hpp"

namespace terrapin {

std::string encode_edits(const BlockTable& blocks, std::span<const ChunkEdits> chunks);
/// Fails on damage, or on a name that the table lacks.
Result<std::vector<ChunkEdits>> decode_edits(const BlockTable& blocks, std::string_view bytes);

}  // namespace terrapin
