#include "terrapin/store/edit_codec.hpp"

#include <fmt/format.h>

#include "store/edit_frame.hpp"

namespace terrapin {

std::string encode_edits(const BlockTable& blocks, std::span<const ChunkEdits> chunks) {
  store::FrameWriter frame(blocks);
  for (const ChunkEdits& chunk : chunks) {
    frame.add(chunk);
  }
  return frame.finish();
}

Result<std::string> encode_snapshot(const BlockTable& blocks, const EditStore& store,
                                    const Box& region) {
  constexpr int most_chunks = 1 << 16;  // a reader unpacks them into about 1 GiB
  constexpr Box any_world{{-max_coordinate, -most_y, -max_coordinate},
                          {max_coordinate, most_y, max_coordinate}};
  const Box inside = region & any_world;
  store::FrameWriter frame(blocks);
  if (inside.empty()) {
    return frame.finish();
  }
  const Box chunks = box_of(chunk_of(inside.min)) | box_of(chunk_of(inside.max));
  const Result<std::vector<ColumnPos>> columns = store.list_columns(chunks);
  if (!columns) {
    return fail(columns.error());
  }
  int count = 0;
  for (const ColumnPos column : *columns) {
    const Result<std::vector<ChunkEdits>> stored = store.read(column);
    if (!stored) {
      return fail(stored.error());
    }
    for (const ChunkEdits& chunk : *stored) {
      if (chunks.contains(origin_of(chunk.pos))) {
        frame.add(chunk);
        ++count;
      }
    }
    if (count > most_chunks || frame.is_too_long()) {
      return fail(
          ErrorKind::too_large,
          fmt::format("the region from {} to {} holds too much for one snapshot: the limit is {} "
                      "edited chunks, and fewer if they are very detailed; take smaller regions",
                      to_string(region.min), to_string(region.max), most_chunks));
    }
  }
  return frame.finish(store::SnapshotScope{chunks, store.last_step_id()});
}

Result<std::vector<ChunkEdits>> decode_edits(const BlockTable& blocks, std::string_view bytes) {
  return store::EditFrame::read(blocks, bytes).map([](const store::EditFrame& frame) {
    std::vector<ChunkEdits> chunks(frame.entries.size());
    std::ranges::transform(frame.entries, chunks.begin(), &store::EditFrame::Entry::unpack);
    return chunks;
  });
}

Result<> check_edits(const BlockTable& blocks, std::string_view bytes, const Box& within,
                     int most_chunks) {
  const auto is_outside = [&](const store::EditFrame::Entry& entry) {
    return (box_of(entry.chunk.pos) & within).empty();
  };
  return store::EditFrame::read(blocks, bytes)
      .and_then([&](const store::EditFrame& frame) -> Result<> {
        if (std::ssize(frame.entries) > most_chunks) {
          return fail(ErrorKind::too_large, fmt::format("the edits have {} chunks, and may have {}",
                                                        frame.entries.size(), most_chunks));
        }
        if (std::ranges::any_of(frame.entries, is_outside) ||
            (frame.snapshot && !within.grown(chunk_size - 1).contains(frame.snapshot->region))) {
          return fail(ErrorKind::invalid,
                      fmt::format("the edits reach outside the box from {} to {}",
                                  to_string(within.min), to_string(within.max)));
        }
        return {};
      });
}

}  // namespace terrapin
