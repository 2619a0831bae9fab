// Edits as bytes, for a network or for a store of your own. They carry their blocks' names and
// checksums, and every later release reads them. Any thread may call.
#pragma once

#include <string>

#include "terrapin/store/edit_store.hpp"

namespace terrapin {

std::string encode_edits(const BlockTable& blocks, std::span<const ChunkEdits> chunks);

/// All that a store holds of the chunks that a region touches, for World::replicate. The land that
/// a seed gives is not in it. Of more than 65,536 edited chunks, take several smaller regions.
[[nodiscard]] Result<std::string> encode_snapshot(const BlockTable& blocks, const EditStore& store,
                                                  const Box& region);

/// Reads changes and snapshots too. Fails on damage, or on a name that the table lacks.
[[nodiscard]] Result<std::vector<ChunkEdits>> decode_edits(const BlockTable& blocks,
                                                           std::string_view bytes);

/// For bytes from a stranger, whose chunks could take any amount of memory: fails unless they are
/// sound, lie within a box and have at most so many chunks. It unpacks none.
[[nodiscard]] Result<> check_edits(const BlockTable& blocks, std::string_view bytes,
                                   const Box& within, int most_chunks);

}  // namespace terrapin
