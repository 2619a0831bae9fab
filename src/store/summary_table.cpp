#include "store/summary_table.hpp"

namespace terrapin::store {
namespace {

constexpr std::size_t most_unwritten_bytes = 8 << 20;

}  // namespace

Result<std::optional<std::string>> SummaryTable::find(sql::Database& database, int dimension,
                                                      TilePos tile) const {
  if (const auto newer = unwritten_.find({dimension, tile}); newer != unwritten_.end()) {
    return newer->second;
  }
  std::optional<std::string> kept;
  return database
      .run("SELECT runs FROM summaries WHERE dimension = ? AND level = ? AND x = ? AND z = ?",
           {dimension, tile.level, tile.x, tile.z}, [&](sql::Row row) { kept = row.bytes(0); })
      .map([&] { return std::move(kept); });
}

void SummaryTable::keep(sql::Database& database, int dimension, TilePos tile, std::string bytes,
                        std::uint64_t made_at) {
  if (const auto changed = changed_at_.find({dimension, tile});
      changed != changed_at_.end() && changed->second > made_at) {
    return;
  }
  unwritten_bytes_ += bytes.size();
  unwritten_[{dimension, tile}] = std::move(bytes);
  if (unwritten_bytes_ > most_unwritten_bytes) {
    write(database);
  }
}

void SummaryTable::write(sql::Database& database) {
  if (!unwritten_.empty()) {
    std::ignore = database.transaction([&] {
      Result<> written;
      for (const auto& [key, runs] : unwritten_) {
        const auto [dimension, tile] = key;
        written = written ? database.run("REPLACE INTO summaries VALUES (?, ?, ?, ?, ?)",
                                         {dimension, tile.level, tile.x, tile.z, sql::Blob{runs}})
                          : written;
      }
      return written;
    });
  }
  unwritten_.clear();
  unwritten_bytes_ = 0;
}

Result<> SummaryTable::outdate(sql::Database& database, int dimension, std::set<TilePos> changed) {
  ++commits_;
  Result<> written;
  for (const TilePos tile : changed) {
    if (tile.level < max_level) {
      changed.insert(tile.parent());  // it comes later in the set
    }
    if (written && tile.level > 0) {
      changed_at_[{dimension, tile}] = commits_;
      unwritten_.erase({dimension, tile});
      written = database.run(
          "INSERT INTO summaries VALUES (?, ?, ?, ?, x'') ON CONFLICT DO UPDATE SET runs = x'' "
          "WHERE length(runs) > 0",
          {dimension, tile.level, tile.x, tile.z});
    }
  }
  return written;
}

Result<> SummaryTable::restore(sql::Database& database) {
  const Result<std::int64_t> any = database.script(summaries_schema).and_then([&] {
    return database.integer("SELECT EXISTS (SELECT 1 FROM summaries)");
  });
  if (any != 0) {
    return any.map([](std::int64_t) {});
  }
  std::map<int, std::set<TilePos>> edited;
  Result<> restored = database.run("SELECT dimension, x, z FROM edits", {}, [&](sql::Row row) {
    edited[static_cast<int>(row.integer(0))].insert(
        {0, static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))});
  });
  for (const auto& entry : edited) {
    restored = restored.and_then([&] { return outdate(database, entry.first, entry.second); });
  }
  return restored;
}

}  // namespace terrapin::store
