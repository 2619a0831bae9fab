#include "store/format.hpp"

#include <fmt/format.h>
#include "store/summary_table.hpp"
#include "store/value_table.hpp"

namespace terrapin::store {
namespace {

constexpr const char* schema_of_version_1 = R"(
  CREATE TABLE catalogue (text TEXT NOT NULL, sum INTEGER NOT NULL);
  CREATE TABLE edits (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, delta BLOB NOT NULL,
    sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y)) WITHOUT ROWID;
  CREATE TABLE block_entities (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, cell INTEGER,
    data BLOB NOT NULL, sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y, cell)) WITHOUT ROWID;
  CREATE TABLE work (dimension INTEGER, x INTEGER, z INTEGER, y INTEGER, chores BLOB NOT NULL,
    sum INTEGER NOT NULL, PRIMARY KEY (dimension, x, z, y)) WITHOUT ROWID;
  CREATE TABLE game (key TEXT PRIMARY KEY, value BLOB NOT NULL, sum INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE tallies (dimension INTEGER, x INTEGER, z INTEGER, sum INTEGER NOT NULL,
    PRIMARY KEY (dimension, x, z)) WITHOUT ROWID;
  CREATE TABLE spare (text TEXT NOT NULL, sum INTEGER NOT NULL);
)";

constexpr const char* log_schema = R"(
  CREATE TABLE steps (first INTEGER PRIMARY KEY, data BLOB NOT NULL, sum INTEGER NOT NULL);
  CREATE TABLE changes (dimension INTEGER, x INTEGER, z INTEGER, first INTEGER, count INTEGER NOT NULL,
    era INTEGER NOT NULL, data BLOB NOT NULL, sum INTEGER NOT NULL,
    PRIMARY KEY (dimension, x, z, first)) WITHOUT ROWID;
  CREATE TABLE reach (step INTEGER, dimension INTEGER, x INTEGER, z INTEGER,
    PRIMARY KEY (step, dimension, x, z)) WITHOUT ROWID;
)";

// By name.
Result<std::map<std::string, std::string>> read_definitions(sql::Database& database) {
  std::map<std::string, std::string> all;
  return database
      .run("SELECT name, type || ' ' || tbl_name || ' ' || sql FROM sqlite_master", {},
           [&](sql::Row row) { all.emplace(row.bytes(0), row.bytes(1)); })
      .map([&] { return all; });
}

}  // namespace

Result<int> read_format_version(sql::Database& database) {
  const Result<std::int64_t> id = database.integer("PRAGMA application_id");
  if (id != application_id) {
    return id ? fail(ErrorKind::invalid, "it is not a Terrapin world") : fail(id.error());
  }
  const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
  if (version < 1 || version > format_version) {
    return fail(ErrorKind::newer_version,
                fmt::format("its format is version {}, and this release reads versions 1 to {}; a "
                            "newer Terrapin may open it",
                            version, format_version));
  }
  return static_cast<int>(version);
}

Result<> create_tables(sql::Database& database) {
  return database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = 1; {}",
                                     application_id, schema_of_version_1)
                             .c_str());
}

Result<> upgrade_from_version_1(sql::Database& database) {
  return database.script(fmt::format("PRAGMA user_version = 2; {}", log_schema).c_str())
      .and_then([&] { return start_value_tally(database); });
}

Result<> check_schema(sql::Database& database, int version) {
  const auto wanted = sql::Database::open(":memory:").and_then([&](sql::Database model) {
    return model.script(schema_of_version_1)
        .and_then([&] { return model.script(summaries_schema); })
        .and_then([&] { return model.script(version >= first_version_with_log ? log_schema : ""); })
        .and_then([&] { return read_definitions(model); });
  });
  auto found = read_definitions(database);
  if (!wanted || !found) {
    return fail(wanted ? found.error() : wanted.error());
  }
  for (const auto& [name, definition] : *wanted) {
    const bool is_made_again =
        name.find("summaries") != std::string::npos && !found->contains(name);
    if (!is_made_again && (*found)[name] != definition) {
      return fail(ErrorKind::damaged,
                  fmt::format("the definition of its table '{}' is damaged", name));
    }
  }
  return {};
}

}  // namespace terrapin::store
