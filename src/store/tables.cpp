#include "store/tables.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <charconv>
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

constexpr std::string_view last_step_key = "terrapin/last_step";

constexpr const char* schema = R"(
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

}  // namespace

Result<> check_format(sql::Database& database) {
  const Result<std::int64_t> id = database.integer("PRAGMA application_id");
  if (id != application_id) {
    return id ? fail(ErrorKind::invalid, "it is not a Terrapin world") : fail(id.error());
  }
  if (const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
      version != format_version) {
    return fail(ErrorKind::newer_version,
                fmt::format("its format is version {}, and this release reads version {}; a newer "
                            "Terrapin may open it",
                            version, format_version));
  }
  return {};
}

Tables::Tables(FileLock lock, sql::Database database, std::string path,
               std::shared_ptr<const BlockTable> blocks)
    : lock_(std::move(lock)),
      database_(std::move(database)),
      path_(std::move(path)),
      blocks_(std::move(blocks)),
      number_of_block_(blocks_->size()) {}

Result<Tables> Tables::open(const std::string& path, std::shared_ptr<const BlockTable> blocks,
                            const WorldRecipe& if_new) {
  Result<FileLock> lock = path == ":memory:" ? FileLock() : FileLock::take(path, true);
  Result<sql::Database> database =
      lock.and_then([&](const FileLock&) { return sql::Database::open(path); });
  if (!database) {
    return fail(database.error());
  }
  Tables tables(std::move(*lock), std::move(*database), path, std::move(blocks));
  const auto create_or_load = [&] {
    return tables.database_.integer("SELECT count(*) FROM sqlite_master")
        .and_then(
            [&](std::int64_t count) { return count == 0 ? tables.create(if_new) : tables.load(); })
        .and_then([&] { return tables.summaries_.restore(tables.database_); });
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
  catalogue_ = {recipe.seed,
                {{std::string(WorldFile::first_dimension), recipe.generator, recipe.version}}};
  const std::string statements =
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                  format_version, schema);
  return database_.script(statements.c_str()).and_then([&] { return catalogue_.write(database_); });
}

Result<> Tables::load() {
  return check_format(database_)
      .and_then([&]() -> Result<> {
        // SQLite would read the rest of a last page as zeros.
        std::error_code ignored;
        return std::filesystem::file_size(path_, ignored) % 512 == 0 || ignored
                   ? Result<>()
                   : fail(ErrorKind::damaged, "it is damaged: it has been cut short");
      })
      .and_then([&] { return Catalogue::read(database_); })
      .and_then([&](Catalogue read) {
        catalogue_ = std::move(read);
        return number_blocks();
      })
      .and_then([&] { return read_last_step(); });
}

Result<> Tables::read_last_step() {
  return get(last_step_key).and_then([&](const std::optional<std::string>& saved) -> Result<> {
    const std::string text = saved.value_or("0");
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), saved_last_step_);
    if (error != std::errc() || end != text.data() + text.size()) {
      return fail(ErrorKind::damaged,
                  fmt::format("its value '{}' is not a whole number", last_step_key));
    }
    return {};
  });
}

Result<> Tables::number_blocks() {
  std::vector<std::string> unknown;
  block_of_number_.resize(1);
  for (const std::string& name : catalogue_.blocks) {
    if (const Result<BlockId> block = blocks_->find(name)) {
      number_of_block_[*block] = static_cast<std::uint32_t>(block_of_number_.size());
      block_of_number_.push_back(*block);
    } else {
      unknown.push_back(name);
    }
  }
  return unknown.empty() ? Result<>()
                         : fail(ErrorKind::missing_blocks,
                                fmt::format("{}: {}", WorldFile::lacks_blocks, join(unknown)));
}

std::uint32_t Tables::number_of(BlockId block) {
  std::uint32_t& number = number_of_block_[block];
  if (number == 0) {
    number = static_cast<std::uint32_t>(block_of_number_.size());
    block_of_number_.push_back(block);
    catalogue_.blocks.push_back(blocks_->name(block));
    has_unsaved_names_ = true;
  }
  return number;
}

BlockOfNumber Tables::block_of() const {
  return [this](std::uint32_t number) {
    return number < block_of_number_.size() ? std::optional(block_of_number_[number])
                                            : std::nullopt;
  };
}

DimensionRow Tables::dimension(std::string_view name, std::string_view generator, int version) {
  std::vector<Catalogue::Dimension>& all = catalogue_.dimensions;
  auto found = std::ranges::find(all, name, &Catalogue::Dimension::name);
  if (found == all.end()) {
    found = all.insert(found, {std::string(name), std::string(generator), version});
    has_unsaved_names_ = true;
  }
  return {static_cast<int>(found - all.begin()) + 1,
          {catalogue_.seed, found->generator, found->version}};
}

Result<std::optional<std::string>> Tables::get(std::string_view key) {
  Result<std::optional<std::string>> value;
  return database_
      .run("SELECT value, sum FROM game WHERE key = ?", {key},
           [&](sql::Row row) {
             value = std::string(row.bytes(0));
             if (row.integer(1) != checksum(row.bytes(0), hash_text(key))) {
               value = fail(ErrorKind::damaged,
                            fmt::format("its value '{}' is damaged: {}", key, wrong_sum));
             }
           })
      .and_then([&] { return value; });
}

Result<std::map<std::string, std::string>> Tables::get_all(std::string_view prefix) {
  std::vector<std::string> keys;
  const Result<> listed =
      database_.run("SELECT key FROM game WHERE key >= ?", {prefix}, [&](sql::Row row) {
        if (row.bytes(0).starts_with(prefix)) {
          keys.emplace_back(row.bytes(0));
        }
      });
  if (!listed) {
    return fail(listed.error());
  }
  std::map<std::string, std::string> values;
  for (const std::string& key : keys) {
    Result<std::optional<std::string>> value = get(key);
    if (!value || !*value) {
      return fail(
          value ? Error{fmt::format("its value '{}' is damaged: it is listed, but cannot be found",
                                    key),
                        ErrorKind::damaged}
                : value.error());
    }
    values[key] = std::move(**value);
  }
  return values;
}

Result<> Tables::put(std::string_view key, std::string_view value) {
  return database_.run("REPLACE INTO game VALUES (?, ?, ?)",
                       {key, sql::Blob{value}, checksum(value, hash_text(key))});
}

Result<> Tables::write(const Batch& batch) {
  Result<> result;
  for (const auto& [dimension, chunks] : batch.edits) {
    std::set<TilePos> changed;
    std::set<ColumnPos> columns;
    for (const auto& [pos, chunk] : chunks) {
      result = result ? write_chunk_rows(
                            database_, [this](BlockId block) { return number_of(block); },
                            dimension, chunk)
                      : result;
      columns.insert(column_of(pos));
      if (chunk.cells) {
        changed.insert({0, pos.x, pos.z});
      }
    }
    for (const ColumnPos column : columns) {
      result = result ? write_tally(database_, dimension, column) : result;
    }
    result = result ? summaries_.outdate(database_, dimension, changed) : result;
  }
  for (const auto& [key, value] : batch.values) {
    result = result.and_then([&, &key = key, &value = value] {
      return value ? put(key, *value) : database_.run("DELETE FROM game WHERE key = ?", {key});
    });
  }
  if (result && batch.last_step > saved_last_step_) {
    result = put(last_step_key, std::to_string(batch.last_step));
  }
  return result && has_unsaved_names_ ? catalogue_.write(database_) : result;
}

// A file that was read-only when it was opened may be so no longer.
Result<> Tables::commit(const Batch& batch) {
  if (database_.has_moved()) {
    return fail(ErrorKind::io,
                "its file has been moved, replaced or deleted; put it back, or back the world up");
  }
  if (database_.is_read_only()) {
    if (Result<sql::Database> again = sql::Database::open(path_, false);
        again && !again->is_read_only()) {
      lock_ = {};  // which was for reading
      Result<FileLock> lock = FileLock::take(path_);
      if (!lock) {
        return fail(lock.error());
      }
      lock_ = std::move(*lock);
      database_ = std::move(*again);
      if (Result<> set = database_.script(connection_settings); !set) {
        return set;
      }
    }
  }
  return database_.transaction([&] { return write(batch); }).map([&] {
    has_unsaved_names_ = false;
    saved_last_step_ = std::max(saved_last_step_, batch.last_step);
  });
}

Result<> Tables::copy_to(const std::string& path, const Batch& unsaved) {
  Result<> copied = database_.copy_to(path);
  if (!copied || (unsaved.empty() && !has_unsaved_names_)) {
    return copied;
  }
  return open(path, blocks_, {}).and_then([&](Tables copy) {
    copy.catalogue_ = catalogue_;
    copy.has_unsaved_names_ = true;
    return copy.number_blocks().and_then([&] { return copy.commit(unsaved); });
  });
}

}  // namespace terrapin::store
