#include "store/tables.hpp"

#include <fmt/core.h>

#include "terrapin/base/spelling.hpp"

namespace terrapin::store {
namespace {

constexpr std::int64_t application_id = 0x5452504E;  // "TRPN"
constexpr std::int64_t format_version = 1;

// The lock is held from the first transaction until the file closes or the process dies. A rollback
// journal, unlike a write-ahead log, leaves every committed edit in the one file.
constexpr const char* connection_settings = R"(
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA synchronous = FULL;
  PRAGMA trusted_schema = OFF;
)";

constexpr const char* schema = R"(
  CREATE TABLE world (seed INTEGER NOT NULL, generator TEXT NOT NULL, version INTEGER NOT NULL);
  CREATE TABLE blocks (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE edits (x INTEGER, z INTEGER, y INTEGER, delta BLOB NOT NULL, PRIMARY KEY (x, z, y)) WITHOUT ROWID;
  CREATE TABLE game (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
)";

}  // namespace

Tables::Tables(sql::Database database, std::shared_ptr<const BlockTable> blocks)
    : database_(std::move(database)),
      blocks_(std::move(blocks)),
      number_of_block_(blocks_->size()) {}

Result<Tables> Tables::open(const std::string& path, std::shared_ptr<const BlockTable> blocks,
                            const WorldRecipe& if_new) {
  Result<sql::Database> database = sql::Database::open(path);
  if (!database) {
    return fail(database.error());
  }
  Tables tables(std::move(*database), std::move(blocks));
  const auto create_or_load = [&] {
    return tables.database_.integer("SELECT count(*) FROM sqlite_master")
        .and_then(
            [&](std::int64_t count) { return count == 0 ? tables.create(if_new) : tables.load(); })
        .and_then([&] { return tables.restore_summaries(); });
  };
  const Result<> opened = tables.database_.script(connection_settings).and_then([&] {
    return tables.database_.transaction(create_or_load);
  });
  if (!opened) {
    return fail(opened.error());
  }
  return tables;
}

Result<> Tables::create(const WorldRecipe& recipe) {
  recipe_ = recipe;
  const std::string statements =
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                  format_version, schema);
  return database_.script(statements.c_str()).and_then([&] {
    return database_.run(
        "INSERT INTO world VALUES (?, ?, ?)",
        {static_cast<std::int64_t>(recipe.seed), recipe.generator, recipe.version});
  });
}

Result<> Tables::load() {
  if (database_.integer("PRAGMA application_id") != application_id) {
    return fail("it is not a Terrapin world");
  }
  if (const std::int64_t version = database_.integer("PRAGMA user_version").value_or(0);
      version != format_version) {
    return fail(fmt::format(
        "its format is version {}, and this release reads version {}; a newer Terrapin may open it",
        version, format_version));
  }
  int rows = 0;
  Result<> read =
      database_.run("SELECT seed, generator, version FROM world", {}, [&](sql::Row row) {
        recipe_ = {static_cast<std::uint64_t>(row.integer(0)), std::string(row.bytes(1)),
                   static_cast<int>(row.integer(2))};
        ++rows;
      });
  if (read && rows != 1) {
    return fail("it is damaged: its seed is missing");
  }
  return read.and_then([&] { return load_block_names(); });
}

Result<> Tables::load_block_names() {
  std::vector<std::string> unknown;
  Result<> read = database_.run("SELECT number, name FROM blocks", {}, [&](sql::Row row) {
    const auto number = static_cast<std::uint32_t>(row.integer(0));
    if (const Result<BlockId> block = blocks_->find(row.bytes(1))) {
      block_of_number_[number] = *block;
      number_of_block_[*block] = number;
    } else {
      unknown.emplace_back(row.bytes(1));
    }
  });
  return unknown.empty() ? read
                         : fail("it holds blocks that this game does not have: " + join(unknown));
}

BlockOfNumber Tables::block_of() const {
  return [this](std::uint32_t number) {
    const auto found = block_of_number_.find(number);
    return found == block_of_number_.end() ? std::nullopt : std::optional(found->second);
  };
}

Result<> Tables::read(ColumnPos column, EditMap& edits) {
  Result<> whole;
  Result<> read = database_.run(
      "SELECT y, delta FROM edits WHERE x = ? AND z = ?", {column.x, column.z}, [&](sql::Row row) {
        const ChunkPos pos{column.x, static_cast<std::int16_t>(row.integer(0)), column.z};
        if (edits.contains(pos)) {
          return;
        }
        if (Result<PaletteCube> cells = decode_edits(row.bytes(1), block_of())) {
          edits[pos] = std::make_shared<const PaletteCube>(std::move(*cells));
        } else {
          whole = fail(fmt::format("the edits of the chunk at {} are damaged: {}",
                                   to_string(origin_of(pos)), cells.error().message));
        }
      });
  return read ? whole : read;
}

Result<std::optional<std::string>> Tables::get(std::string_view key) {
  std::optional<std::string> value;
  return database_
      .run("SELECT value FROM game WHERE key = ?", {key},
           [&](sql::Row row) { value = row.bytes(0); })
      .map([&] { return value; });
}

Result<> Tables::write(const Batch& batch) {
  Result<> result;
  const auto run = [&](const char* statement, std::initializer_list<sql::Value> values) {
    result = result.and_then([&] { return database_.run(statement, values); });
  };
  const auto number_of = [&](BlockId block) {
    std::uint32_t& number = number_of_block_[block];
    if (number == 0) {
      number = block_of_number_.empty() ? 1 : block_of_number_.rbegin()->first + 1;
      block_of_number_[number] = block;
      run("REPLACE INTO blocks VALUES (?, ?)", {number, blocks_->name(block)});
    }
    return number;
  };
  std::set<TilePos> changed;
  for (const auto& [pos, cells] : batch.edits) {
    changed.insert({0, pos.x, pos.z});
    const std::string delta = encode_edits(*cells, number_of);
    run("REPLACE INTO edits VALUES (?, ?, ?, ?)", {pos.x, pos.z, pos.y, sql::Blob{delta}});
  }
  for (const auto& [key, value] : batch.values) {
    run("REPLACE INTO game VALUES (?, ?)", {key, sql::Blob{value}});
  }
  return result.and_then([&] { return renew_summaries(changed); });
}

Result<> Tables::commit(const Batch& batch) {
  auto numbering = std::make_pair(block_of_number_, number_of_block_);
  Result<> result = database_.transaction([&] { return write(batch); });
  if (!result) {
    std::tie(block_of_number_, number_of_block_) = std::move(numbering);
  }
  return result;
}

}  // namespace terrapin::store
