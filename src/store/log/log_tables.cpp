#include "store/log/log_tables.hpp"

#include <fmt/format.h>
#include "base/errors.hpp"
#include "store/format.hpp"

namespace terrapin::store {
namespace {

constexpr std::size_t steps_a_page = 128;
// A longer row of `changes` would spill over into a page of its own.
constexpr std::size_t most_segment_bytes = 950;
// Adding to a segment compresses all of it again.
constexpr std::size_t most_plain_segment_bytes = 16 << 10;

// Rows may hold a single entry, so half a sum has to do.
template <class... Key>
std::int64_t short_checksum(std::string_view bytes, Key... key) {
  return static_cast<std::int32_t>(checksum(bytes, key...));
}

std::int64_t as_integer(StepId id) {
  return static_cast<std::int64_t>(id);
}

// Entries of one column that follow each other, as one row holds them.
struct Segment {
  std::int64_t end() const { return first + count; }
  void add(const LogEntry& entry, const NumberOfBlock& number_of) {
    encode_entry(entry, era, number_of, plain);
    era = entry.era;
    ++count;
  }

  std::int64_t first = 0;
  std::int64_t count = 0;
  StepId era = 0;  // of the last
  std::string plain;
};

// The index that follows a row's, even if the row is damaged.
std::int64_t end_of_row(sql::Row row) {
  constexpr std::int64_t most_index = std::int64_t{1} << 48;
  return std::clamp<std::int64_t>(row.integer(0), 0, most_index) +
         std::clamp<std::int64_t>(row.integer(1), 1, most_index);
}

Result<Segment> read_segment(sql::Row row, ColumnKey key) {
  if (row.integer(4) != short_checksum(row.bytes(3), key.dimension, key.column.x, key.column.z,
                                       row.integer(0), row.integer(1), row.integer(2))) {
    return fail(ErrorKind::damaged, std::string(wrong_sum));
  }
  return unpack_row(row.bytes(3)).map([&](std::string plain) {
    return Segment{row.integer(0), row.integer(1), static_cast<StepId>(row.integer(2)),
                   std::move(plain)};
  });
}

Result<> write_segment(sql::Database& database, ColumnKey key, const Segment& segment,
                       std::string_view packed) {
  const auto [x, z] = key.column;
  const std::int64_t era = as_integer(segment.era);
  return database.run(
      "REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      {key.dimension, x, z, segment.first, segment.count, era, sql::Blob{packed},
       short_checksum(packed, key.dimension, x, z, segment.first, segment.count, era)});
}

// An entry that has an index keeps it.
Result<> write_new_segments(sql::Database& database, const NumberOfBlock& number_of, ColumnKey key,
                            std::int64_t first, std::span<const LogEntry> entries) {
  Result<> written;
  while (written && !entries.empty()) {
    Segment segment{std::max(first, entries.front().index)};
    for (; !entries.empty() && segment.plain.size() < most_segment_bytes &&
           entries.front().index <= segment.end();
         entries = entries.subspan(1)) {
      segment.add(entries.front(), number_of);
    }
    written = write_segment(database, key, segment, pack_row(segment.plain));
    first = segment.end();
  }
  return written;
}

Result<> append_entries(sql::Database& database, const NumberOfBlock& number_of, ColumnKey key,
                        std::span<const LogEntry> entries) {
  std::int64_t end = 0;
  std::optional<Segment> last;
  Result<> read = database.run(
      "SELECT first, count, era, data, sum FROM changes WHERE (dimension, x, z) = (?, ?, ?) ORDER "
      "BY first DESC LIMIT 1",
      {key.dimension, key.column.x, key.column.z}, [&](sql::Row row) {
        end = end_of_row(row);
        if (row.bytes(3).size() < most_segment_bytes) {
          if (Result<Segment> sound = read_segment(row, key)) {
            last = std::move(*sound);
          }
        }
      });
  if (!read) {
    return read;
  }
  if (last && entries.front().index == LogEntry::unnumbered) {
    std::span left = entries;
    for (; !left.empty() && last->plain.size() < most_plain_segment_bytes; left = left.subspan(1)) {
      last->add(left.front(), number_of);
    }
    if (const std::string packed = pack_row(last->plain);
        left.empty() && packed.size() <= most_segment_bytes) {
      return write_segment(database, key, *last, packed);
    }
  }
  return write_new_segments(database, number_of, key, end, entries);
}

Result<> write_page(sql::Database& database, std::span<const StepRecord> steps) {
  const std::string packed = pack_row(encode_steps(steps));
  const std::int64_t first = as_integer(steps.front().id);
  return database.run("REPLACE INTO steps VALUES (?, ?, ?)",
                      {first, sql::Blob{packed}, short_checksum(packed, first)});
}

// Worlds on different threads may hand in their steps out of order.
Result<> insert_steps(sql::Database& database, const std::map<StepId, StepRecord>& steps) {
  Result<> written;
  for (auto next = steps.begin(); written && next != steps.end();) {
    std::vector<StepRecord> page;
    std::int64_t following = 0;
    const std::int64_t id = as_integer(next->first);
    written =
        database
            .run("SELECT first, data, sum FROM steps WHERE first <= ? ORDER BY first DESC LIMIT 1",
                 {id}, [&](sql::Row row) { page = read_steps_row(row).value_or(page); })
            .and_then([&] {
              return database.run("SELECT min(first) FROM steps WHERE first > ?", {id},
                                  [&](sql::Row row) { following = row.integer(0); });
            });
    if (page.size() >= steps_a_page && next->first > page.back().id) {
      page.clear();
    }
    do {
      page.insert(std::ranges::upper_bound(page, next->first, {}, &Step::id), next->second);
      ++next;
    } while (next != steps.end() && page.size() < steps_a_page &&
             (following == 0 || as_integer(next->first) < following));
    written = written.and_then([&] { return write_page(database, page); });
  }
  return written;
}

// Of the rows of `steps`, at most the two at the ends of the range are cut through.
Result<> keep_steps(sql::Database& database, EraRange eras) {
  std::vector<std::vector<StepRecord>> ends;
  for (const StepId id : {eras.first, eras.end}) {
    ends.push_back(read_step_page(database, id).value_or(std::vector<StepRecord>()));
    std::erase_if(ends.back(), [&](const Step& step) { return !eras.contains(step.id); });
  }
  Result<> kept = database.run("DELETE FROM steps WHERE first < ? OR first >= ?",
                               {as_integer(eras.first), as_integer(eras.end)});
  for (const std::vector<StepRecord>& page : ends) {
    kept = kept && !page.empty() ? write_page(database, page) : kept;
  }
  return kept;
}

// Eras only rise within a column, so what is dropped is its start and its end.
Result<> keep_entries(sql::Database& database, ColumnKey key, EraRange eras) {
  const BlockOfNumber block_of = blocks_by_position(unedited);
  std::map<std::int64_t, std::vector<LogEntry>> cut;  // what is left of each row, by its key
  Result<> kept = database.run(
      "SELECT first, count, era, data, sum FROM changes WHERE (dimension, x, z) = (?, ?, ?)",
      {key.dimension, key.column.x, key.column.z}, [&](sql::Row row) {
        std::vector<LogEntry> entries;
        if (row.integer(2) < as_integer(eras.first) ||
            (read_changes_row(row, key, block_of, entries) &&
             std::erase_if(entries,
                           [&](const LogEntry& entry) { return !eras.contains(entry.era); }) > 0)) {
          cut[row.integer(0)] = std::move(entries);
        }
      });
  for (auto row = cut.begin(); kept && row != cut.end(); ++row) {
    kept = database
               .run("DELETE FROM changes WHERE (dimension, x, z, first) = (?, ?, ?, ?)",
                    {key.dimension, key.column.x, key.column.z, row->first})
               .and_then([&] {
                 return write_new_segments(database, number_by_position, key, 0, row->second);
               });
  }
  return kept;
}

ColumnKey key_in(sql::Row row) {
  return {static_cast<int>(row.integer(0)),
          {static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))}};
}

}  // namespace

Result<std::vector<StepRecord>> read_steps_row(sql::Row row) {
  if (row.integer(2) != short_checksum(row.bytes(1), row.integer(0))) {
    return fail(ErrorKind::damaged, std::string(wrong_sum));
  }
  return unpack_row(row.bytes(1)).and_then(decode_steps);
}

Result<> read_changes_row(sql::Row row, ColumnKey key, const BlockOfNumber& block_of,
                          std::vector<LogEntry>& entries) {
  return read_segment(row, key).and_then([&](const Segment& segment) {
    return decode_entries(segment.plain, segment.first, block_of, entries);
  });
}

Result<> write_log(sql::Database& database, const NumberOfBlock& number_of, const LogBatch& batch) {
  Result<> written = insert_steps(database, batch.steps);
  for (const auto& [key, entries] : batch.entries) {
    written = written ? append_entries(database, number_of, key, entries) : written;
    std::set<StepId> reaching;
    for (const LogEntry& entry : entries) {
      if (written && entry.needs_reach && reaching.insert(entry.step).second) {
        written = database.run("INSERT OR IGNORE INTO reach VALUES (?, ?, ?, ?)",
                               {as_integer(entry.step), key.dimension, key.column.x, key.column.z});
      }
    }
  }
  return written;
}

Result<std::vector<StepRecord>> read_step_page(sql::Database& database, StepId id) {
  Result<std::vector<StepRecord>> page;
  return database
      .run("SELECT first, data, sum FROM steps WHERE first <= ? ORDER BY first DESC LIMIT 1",
           {as_integer(std::min(id, EraRange().end))},
           [&](sql::Row row) { page = read_steps_row(row); })
      .and_then([&] { return std::move(page); })
      .map_error([&](const Error& cause) {
        return prefixed(fmt::format("its history is damaged near step {}: ", id), cause);
      });
}

Result<ColumnLog> read_column_log(sql::Database& database, const BlockOfNumber& block_of,
                                  ColumnKey key, StepId first_era) {
  std::vector<Segment> newest_first;
  Result<> sound;
  ColumnLog log;
  // A row that is too old to matter is not checked, so that damage to it stops no later undo.
  const auto take = [&](sql::Row row) {
    log.end = newest_first.empty() ? end_of_row(row) : log.end;
    if (row.integer(2) < as_integer(first_era)) {
      return false;
    }
    sound = read_segment(row, key).map(
        [&](Segment segment) { newest_first.push_back(std::move(segment)); });
    return sound.has_value();
  };
  Result<> read = database
                      .run_while(
                          "SELECT first, count, era, data, sum FROM changes WHERE (dimension, x, "
                          "z) = (?, ?, ?) ORDER BY first DESC",
                          {key.dimension, key.column.x, key.column.z}, take)
                      .and_then([&] { return sound; });
  for (auto segment = newest_first.rbegin(); read && segment != newest_first.rend(); ++segment) {
    read = decode_entries(segment->plain, segment->first, block_of, log.entries);
  }
  if (!read) {
    return fail(prefixed(fmt::format("the history of the column at x = {}, z = {} is damaged: ",
                                     key.column.x * chunk_size, key.column.z * chunk_size),
                         read.error()));
  }
  std::erase_if(log.entries, [&](const LogEntry& entry) { return entry.era < first_era; });
  return log;
}

Result<> list_reach(sql::Database& database, std::span<const StepId> steps,
                    std::set<ColumnKey>& columns) {
  if (steps.empty()) {
    return {};
  }
  return database.run(
      "SELECT dimension, x, z, step FROM reach WHERE step BETWEEN ? AND ?",
      {as_integer(steps.front()), as_integer(steps.back())}, [&](sql::Row row) {
        if (std::ranges::binary_search(steps, static_cast<StepId>(row.integer(3)))) {
          columns.insert(key_in(row));
        }
      });
}

Result<> list_changed_columns(sql::Database& database, const std::optional<Place>& place,
                              StepId first_era, ColumnEras& columns) {
  const auto take = [&](sql::Row row) {
    StepId& newest = columns[key_in(row)];
    newest = std::max<StepId>(newest, row.integer(3));
  };
  if (!place) {
    return database.run("SELECT dimension, x, z, era FROM changes WHERE era >= ?",
                        {as_integer(first_era)}, take);
  }
  const ColumnPos low = column_of(place->box.min);
  const ColumnPos high = column_of(place->box.max);
  return database.run(
      "SELECT dimension, x, z, era FROM changes WHERE dimension = ? AND x BETWEEN ? AND ? AND z "
      "BETWEEN ? AND ? AND era >= ?",
      {place->dimension, low.x, high.x, low.z, high.z, as_integer(first_era)}, take);
}

Result<> keep_only(sql::Database& database, EraRange eras) {
  ColumnEras columns;
  Result<> kept = keep_steps(database, eras)
                      .and_then([&] {
                        return database.run("DELETE FROM reach WHERE step < ? OR step >= ?",
                                            {as_integer(eras.first), as_integer(eras.end)});
                      })
                      .and_then([&] {
                        return list_changed_columns(database, std::nullopt,
                                                    eras.first > 0 ? 0 : eras.end, columns);
                      });
  for (const auto& [key, era] : columns) {
    kept = kept ? keep_entries(database, key, eras) : kept;
  }
  return kept;
}

}  // namespace terrapin::store
