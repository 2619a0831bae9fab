#include "store/tables.hpp"

#include <fmt/core.h>

#include "store/format.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::store {
namespace {

// The lock is held from the first transaction until the file closes or the process dies. A rollback
// journal, unlike a write-ahead log, leaves every committed edit in the one file.
constexpr const char* connection_settings = R"(
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA synchronous = FULL;
  PRAGMA trusted_schema = OFF;
  PRAGMA secure_delete = OFF;
)";

constexpr const char* schema = R"(
  CREATE TABLE world (seed INTEGER NOT NULL);
  CREATE TABLE dimensions (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
    generator TEXT NOT NULL, version INTEGER NOT NULL);
  CREATE TABLE blocks (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE edits (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, delta BLOB NOT NULL,
    sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y)) WITHOUT ROWID;
  CREATE TABLE block_entities (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, cell INTEGER,
    data BLOB NOT NULL, sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y, cell)) WITHOUT ROWID;
  CREATE TABLE work (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, chores BLOB NOT NULL,
    sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y)) WITHOUT ROWID;
  CREATE TABLE game (key TEXT PRIMARY KEY, value BLOB NOT NULL, sum INTEGER NOT NULL) WITHOUT ROWID;
)";

}  // namespace

Result<> check_format(sql::Database& database) {
  const Result<std::int64_t> id = database.integer("PRAGMA application_id");
  if (id != application_id) {
    return id ? fail("it is not a Terrapin world") : fail(id.error());
  }
  if (const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
      version != format_version) {
    return fail(fmt::format(
        "its format is version {}, and this release reads version {}; a newer Terrapin may open it",
        version, format_version));
  }
  return {};
}

Tables::Tables(sql::Database database, std::string path, std::shared_ptr<const BlockTable> blocks)
    : database_(std::move(database)),
      path_(std::move(path)),
      blocks_(std::move(blocks)),
      number_of_block_(blocks_->size()) {}

Result<Tables> Tables::open(const std::string& path, std::shared_ptr<const BlockTable> blocks,
                            const WorldRecipe& if_new) {
  Result<sql::Database> database = sql::Database::open(path);
  if (!database) {
    return fail(database.error());
  }
  Tables tables(std::move(*database), path, std::move(blocks));
  const auto create_or_load = [&] {
    return tables.database_.integer("SELECT count(*) FROM sqlite_master")
        .and_then(
            [&](std::int64_t count) { return count == 0 ? tables.create(if_new) : tables.load(); })
        .and_then([&] { return tables.restore_summaries(); });
  };
  const Result<> opened = tables.database_.script(connection_settings).and_then([&] {
    return tables.database_.is_read_only() ? tables.load()
                                           : tables.database_.transaction(create_or_load);
  });
  if (!opened) {
    return fail(opened.error());
  }
  return tables;
}

Result<> Tables::create(const WorldRecipe& recipe) {
  seed_ = recipe.seed;
  const std::string statements =
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                  format_version, schema);
  return database_.script(statements.c_str())
      .and_then([&] {
        return database_.run("INSERT INTO world VALUES (?)", {static_cast<std::int64_t>(seed_)});
      })
      .and_then(
          [&] { return dimension(WorldFile::first_dimension, recipe.generator, recipe.version); })
      .map([](const DimensionRow&) {});
}

Result<> Tables::load() {
  if (Result<> known = check_format(database_); !known) {
    return known;
  }
  int rows = 0;
  Result<> read = database_.run("SELECT seed FROM world, dimensions WHERE name = ?",
                                {WorldFile::first_dimension}, [&](sql::Row row) {
                                  seed_ = static_cast<std::uint64_t>(row.integer(0));
                                  ++rows;
                                });
  if (read && rows != 1) {
    return fail("it is damaged: its seed or its generator is missing");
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
                         : fail(fmt::format("{}: {}", WorldFile::lacks_blocks, join(unknown)));
}

BlockOfNumber Tables::block_of() const {
  return [this](std::uint32_t number) {
    const auto found = block_of_number_.find(number);
    return found == block_of_number_.end() ? std::nullopt : std::optional(found->second);
  };
}

Result<DimensionRow> Tables::dimension(std::string_view name, std::string_view generator,
                                       int version) {
  std::optional<DimensionRow> found;
  const auto look = [&] {
    return database_.run(
        "SELECT number, generator, version FROM dimensions WHERE name = ?", {name},
        [&](sql::Row row) {
          found = {static_cast<int>(row.integer(0)),
                   {seed_, std::string(row.bytes(1)), static_cast<int>(row.integer(2))}};
        });
  };
  return look()
      .and_then([&] {
        return found ? Result<>()
                     : database_
                           .run("INSERT INTO dimensions VALUES (NULL, ?, ?, ?)",
                                {name, generator, version})
                           .and_then(look);
      })
      .map([&] { return found.value(); });
}

Result<std::optional<std::string>> Tables::get(std::string_view key) {
  Result<std::optional<std::string>> value;
  return database_
      .run("SELECT value, sum FROM game WHERE key = ?", {key},
           [&](sql::Row row) {
             value = std::string(row.bytes(0));
             if (row.integer(1) != checksum(row.bytes(0), hash_text(key))) {
               value = fail(fmt::format("its value '{}' is damaged: {}", key, wrong_sum));
             }
           })
      .and_then([&] { return value; });
}

Result<> Tables::write(const Batch& batch) {
  Result<> result;
  for (const auto& [dimension, chunks] : batch.edits) {
    std::set<TilePos> changed;
    for (const auto& [pos, chunk] : chunks) {
      result = result ? write_chunk(dimension, chunk) : result;
      if (chunk.cells) {
        changed.insert({0, pos.x, pos.z});
      }
    }
    result = result ? outdate_summaries(dimension, changed) : result;
  }
  for (const auto& [key, value] : batch.values) {
    result = result ? database_.run("REPLACE INTO game VALUES (?, ?, ?)",
                                    {key, sql::Blob{value}, checksum(value, hash_text(key))})
                    : result;
  }
  return result;
}

// A file that was read-only when it was opened may be so no longer.
Result<> Tables::commit(const Batch& batch) {
  if (database_.is_read_only()) {
    if (Result<sql::Database> again = sql::Database::open(path_, false);
        again && !again->is_read_only()) {
      database_ = std::move(*again);
      database_.script(connection_settings);
    }
  }
  auto numbering = std::make_pair(block_of_number_, number_of_block_);
  Result<> result = database_.transaction([&] { return write(batch); });
  if (!result) {
    std::tie(block_of_number_, number_of_block_) = std::move(numbering);
  }
  return result;
}

}  // namespace terrapin::store
