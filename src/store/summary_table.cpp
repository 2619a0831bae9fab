// The table of edit summaries: a cache, renewed with each commit and rebuilt where it is damaged.
#include "store/tables.hpp"

namespace terrapin::store {

Result<EditSummary> Tables::summary(int dimension, TilePos tile) {
  if (tile.level == 0) {
    // Damage is for whoever loads the column to report. It must not stop saving, or the far view.
    EditMap edits;
    read_cells(dimension, {tile.x, tile.z}, edits);
    return summarize_column(in_order(edits));
  }
  std::optional<EditSummary> kept = EditSummary();
  const Result<> found = database_.run(
      "SELECT runs FROM summaries WHERE dimension = ? AND level = ? AND x = ? AND z = ?",
      {dimension, tile.level, tile.x, tile.z},
      [&](sql::Row row) { kept = decode_summary(row.bytes(0), block_of()); });
  return found.and_then(
      [&] { return kept ? std::move(*kept) : summarize_afresh(dimension, tile); });
}

Result<EditSummary> Tables::summarize_afresh(int dimension, TilePos tile) {
  std::array<EditSummary, 4> children;
  for (int i = 0; i < 4; ++i) {
    Result<EditSummary> child = summary(dimension, tile.child(i));
    if (!child) {
      return child;
    }
    children[i] = std::move(*child);
  }
  return summarize_children(children);
}

Result<> Tables::renew_summaries(int dimension, std::set<TilePos> changed) {
  // The set is in order of level, so each tile comes after its children.
  for (const TilePos tile : changed) {
    if (tile.level < max_level) {
      changed.insert(tile.parent());
    }
    if (tile.level == 0) {
      continue;
    }
    Result<> written = summarize_afresh(dimension, tile).and_then([&](const EditSummary& summary) {
      const std::string runs =
          encode_summary(summary, [&](BlockId block) { return number_of_block_[block]; });
      return database_.run("REPLACE INTO summaries VALUES (?, ?, ?, ?, ?)",
                           {dimension, tile.level, tile.x, tile.z, sql::Blob{runs}});
    });
    if (!written) {
      return written;
    }
  }
  return {};
}

Result<> Tables::restore_summaries() {
  const Result<std::int64_t> any = database_.script(summaries_schema).and_then([&] {
    return database_.integer("SELECT EXISTS (SELECT 1 FROM summaries)");
  });
  if (any != 0) {
    return any.map([](std::int64_t) {});
  }
  std::map<int, std::set<TilePos>> edited;
  Result<> restored = database_.run("SELECT dimension, x, z FROM edits", {}, [&](sql::Row row) {
    edited[static_cast<int>(row.integer(0))].insert(
        {0, static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))});
  });
  for (const auto& entry : edited) {
    restored = restored.and_then([&] { return renew_summaries(entry.first, entry.second); });
  }
  return restored;
}

}  // namespace terrapin::store
