#include "store/chunk_tables.hpp"

#include <fmt/format.h>

#include "store/format.hpp"
#include "store/packing.hpp"

namespace terrapin::store {
namespace {

ChunkPos chunk_in(ColumnPos column, sql::Row row) {
  return {column.x, static_cast<std::int16_t>(row.integer(0)), column.z};
}

// A row of y, bytes and sum.
Result<std::string_view> verified(int dimension, ColumnPos column, sql::Row row) {
  if (row.integer(2) != checksum(row.bytes(1), dimension, column.x, column.z, row.integer(0))) {
    return fail(ErrorKind::damaged, std::string(wrong_sum));
  }
  return row.bytes(1);
}

Result<> damaged(std::string_view what, ChunkPos pos, const Error& cause) {
  return fail(ErrorKind::damaged, fmt::format("the {} of the chunk at {} are damaged: {}", what,
                                              to_string(origin_of(pos)), cause.message));
}

Result<> read_column_cells(sql::Database& database, const BlockOfNumber& block_of, int dimension,
                           ColumnPos column, EditMap& edits) {
  Result<> whole;
  const auto take = [&](sql::Row row) {
    const ChunkPos pos = chunk_in(column, row);
    if (edits.contains(pos) && edits[pos].cells) {
      return;
    }
    if (Result<PaletteCube> cells =
            verified(dimension, column, row).and_then([&](std::string_view bytes) {
              return decode_delta(bytes, block_of);
            })) {
      lay_under(edits, {pos, std::make_shared<const PaletteCube>(std::move(*cells))});
    } else {
      whole = damaged("edits", pos, cells.error());
    }
  };
  return database
      .run("SELECT y, delta, sum FROM edits WHERE dimension = ? AND x = ? AND z = ?",
           {dimension, column.x, column.z}, take)
      .and_then([&] { return whole; });
}

}  // namespace

Result<std::int64_t> add_sums(sql::Database& database, std::int64_t dimension, std::int64_t x,
                              std::int64_t z, bool and_tally) {
  constexpr const char* query = R"(
    SELECT sum FROM edits WHERE dimension = ?1 AND x = ?2 AND z = ?3 UNION ALL
    SELECT sum FROM block_entities WHERE dimension = ?1 AND x = ?2 AND z = ?3 UNION ALL
    SELECT sum FROM work WHERE dimension = ?1 AND x = ?2 AND z = ?3 UNION ALL
    SELECT sum FROM tallies WHERE dimension = ?1 AND x = ?2 AND z = ?3 AND ?4)";
  std::int64_t all = 0;
  return database
      .run(query, {dimension, x, z, and_tally ? 1 : 0},
           [&](sql::Row row) { all ^= row.integer(0); })
      .map([&] { return all; });
}

Result<> write_tally(sql::Database& database, int dimension, ColumnPos column) {
  return add_sums(database, dimension, column.x, column.z, false).and_then([&](std::int64_t all) {
    return all == 0 ? database.run("DELETE FROM tallies WHERE dimension = ? AND x = ? AND z = ?",
                                   {dimension, column.x, column.z})
                    : database.run("REPLACE INTO tallies VALUES (?, ?, ?, ?)",
                                   {dimension, column.x, column.z, all});
  });
}

// Every column has a tally; but if that is lost, reading the column should come to say so.
Result<> list_stored_columns(sql::Database& database, int dimension, const Box& region,
                             std::set<ColumnPos>& columns) {
  constexpr const char* query = R"(
    SELECT x, z FROM tallies WHERE dimension = ?1 AND x BETWEEN ?2 AND ?3 AND z BETWEEN ?4 AND ?5 UNION
    SELECT x, z FROM edits WHERE dimension = ?1 AND x BETWEEN ?2 AND ?3 AND z BETWEEN ?4 AND ?5)";
  const ColumnPos low = column_of(region.min);
  const ColumnPos high = column_of(region.max);
  return database.run(query, {dimension, low.x, high.x, low.z, high.z}, [&](sql::Row row) {
    columns.insert({static_cast<int>(row.integer(0)), static_cast<int>(row.integer(1))});
  });
}

std::vector<StoredDelta> read_sound_deltas(sql::Database& database, int dimension,
                                           ColumnPos column) {
  std::vector<StoredDelta> deltas;
  std::ignore = database.run(
      "SELECT y, delta, sum FROM edits WHERE dimension = ? AND x = ? AND z = ? ORDER BY y",
      {dimension, column.x, column.z}, [&](sql::Row row) {
        if (const Result<std::string_view> bytes = verified(dimension, column, row)) {
          deltas.push_back({chunk_in(column, row), std::string(*bytes)});
        }
      });
  return deltas;
}

Result<> read_whole_column(sql::Database& database, const BlockOfNumber& block_of, int dimension,
                           ColumnPos column, EditMap& edits) {
  Result<> whole = read_column_cells(database, block_of, dimension, column, edits);
  const auto take_work = [&](sql::Row row) {
    const ChunkPos pos = chunk_in(column, row);
    if (auto numbers = verified(dimension, column, row).and_then([](std::string_view bytes) {
          return unpack_numbers(bytes, most_work_numbers);
        })) {
      lay_under(edits,
                {.pos = pos,
                 .work = std::make_shared<const std::vector<std::uint32_t>>(std::move(*numbers))});
    } else {
      whole = damaged("pending chores", pos, numbers.error());
    }
  };
  std::map<ChunkPos, BlockEntities> entities;
  const auto take_entity = [&](sql::Row row) {
    if (row.integer(1) >= 0 && row.integer(1) < chunk_cells &&
        row.integer(3) ==
            checksum(row.bytes(2), dimension, column.x, column.z, row.integer(0), row.integer(1))) {
      entities[chunk_in(column, row)][static_cast<int>(row.integer(1))] = row.bytes(2);
    } else {
      whole = damaged("block entities", chunk_in(column, row), {std::string(wrong_sum)});
    }
  };
  const std::initializer_list<sql::Value> key{dimension, column.x, column.z};
  Result<> read =
      database
          .run("SELECT y, chores, sum FROM work WHERE dimension = ? AND x = ? AND z = ?", key,
               take_work)
          .and_then([&] {
            return database.run(
                "SELECT y, cell, data, sum FROM block_entities WHERE dimension = ? AND x = ? AND z "
                "= ?",
                key, take_entity);
          });
  for (auto& [pos, found] : entities) {
    lay_under(edits,
              {.pos = pos, .entities = std::make_shared<const BlockEntities>(std::move(found))});
  }
  return (read ? whole : read)
      .and_then([&] { return add_sums(database, dimension, column.x, column.z, true); })
      .and_then([&](std::int64_t rest) -> Result<> {
        return rest == 0
                   ? Result<>()
                   : fail(ErrorKind::damaged,
                          fmt::format("the column at x = {}, z = {} is damaged: {}",
                                      column.x * chunk_size, column.z * chunk_size, rows_lost));
      });
}

Result<> write_chunk_rows(sql::Database& database, const NumberOfBlock& number_of, int dimension,
                          const ChunkEdits& chunk) {
  Result<> result;
  const auto run = [&](const char* statement, std::initializer_list<sql::Value> values) {
    result = result.and_then([&] { return database.run(statement, values); });
  };
  const auto [x, y, z] = chunk.pos;
  if (chunk.cells && is_as_generated(*chunk.cells)) {
    run("DELETE FROM edits WHERE dimension = ? AND x = ? AND z = ? AND y = ?",
        {dimension, x, z, y});
  } else if (chunk.cells) {
    const std::string delta = encode_delta(*chunk.cells, number_of);
    run("REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?)",
        {dimension, x, z, y, sql::Blob{delta}, checksum(delta, dimension, x, z, y)});
  }
  if (chunk.entities) {
    run("DELETE FROM block_entities WHERE dimension = ? AND x = ? AND z = ? AND y = ?",
        {dimension, x, z, y});
    for (const auto& [cell, data] : *chunk.entities) {
      run("INSERT INTO block_entities VALUES (?, ?, ?, ?, ?, ?, ?)",
          {dimension, x, z, y, cell, sql::Blob{data}, checksum(data, dimension, x, z, y, cell)});
    }
  }
  if (chunk.work && chunk.work->empty()) {
    run("DELETE FROM work WHERE dimension = ? AND x = ? AND z = ? AND y = ?", {dimension, x, z, y});
  } else if (chunk.work) {
    const std::string chores = pack_numbers(*chunk.work);
    run("REPLACE INTO work VALUES (?, ?, ?, ?, ?, ?)",
        {dimension, x, z, y, sql::Blob{chores}, checksum(chores, dimension, x, z, y)});
  }
  return result;
}

}  // namespace terrapin::store
