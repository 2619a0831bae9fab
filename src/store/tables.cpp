#include "store/tables.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <charconv>
#include "store/format.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::store {
namespace {

constexpr const char* connection_settings = "PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF";
// A rollback journal, unlike a write-ahead log, leaves every committed edit in the one file.
constexpr const char* journal_setting = "PRAGMA journal_mode = DELETE";

}  // namespace

Tables::Tables(FileLock lock, sql::Database database, std::string path,
               std::shared_ptr<const BlockTable> blocks)
    : lock_(std::move(lock)),
      database_(std::move(database)),
      path_(std::move(path)),
      blocks_(std::move(blocks)),
      numbering_{std::vector<std::uint32_t>(blocks_->size())} {}

Result<Tables> Tables::open(const std::string& path, std::shared_ptr<const BlockTable> blocks,
                            const WorldRecipe& if_new) {
  Result<FileLock> lock = path == ":memory:" ? FileLock() : FileLock::take(path, true);
  Result<sql::Database> database =
      lock.and_then([&](const FileLock&) { return sql::Database::open(path); });
  if (!database) {
    return fail(database.error());
  }
  Tables tables(std::move(*lock), std::move(*database), path, std::move(blocks));
  return tables.start(if_new).map([&] { return std::move(tables); });
}

Result<Tables> Tables::open_copy(const std::string& path,
                                 std::shared_ptr<const BlockTable> blocks) {
  const Result<FileLock> lock = FileLock::take(path);
  Result<sql::Database> source =
      lock.and_then([&](const FileLock&) { return sql::Database::open(path, false); });
  Result<sql::Database> copy = sql::Database::open("");
  if (!source || !copy) {
    return fail(source ? copy.error() : source.error());
  }
  Tables tables({}, std::move(*copy), "", std::move(blocks));
  return read_format_version(*source)
      .and_then([&](int) { return source->copy_to(tables.database_); })
      .and_then([&] { return tables.start({}); })
      .map([&] { return std::move(tables); });
}

// Nothing is written to a file until it is known to be one that this game can open.
Result<> Tables::start(const WorldRecipe& if_new) {
  const auto create_or_load = [&] {
    return database_.integer("SELECT count(*) FROM sqlite_master")
        .and_then([&](std::int64_t count) { return count == 0 ? create(if_new) : load(); })
        .and_then([&] { return summaries_.restore(database_); });
  };
  return database_.script(connection_settings).and_then([&] {
    return database_.is_read_only() ? load() : database_.transaction(create_or_load).and_then([&] {
      return database_.script(journal_setting);
    });
  });
}

Result<> Tables::create(const WorldRecipe& recipe) {
  version_ = format_version;
  catalogue_ = {recipe.seed,
                {{std::string(WorldFile::first_dimension), recipe.generator, recipe.version}}};
  return create_tables(database_)
      .and_then([&] { return upgrade_from_version_1(database_); })
      .and_then([&] { return catalogue_.write(database_); });
}

Result<> Tables::load() {
  return read_format_version(database_)
      .and_then([&](int version) -> Result<> {
        version_ = version;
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
      .and_then([&] {
        values_ = survey_values(database_, has_log());
        return read_last_step();
      });
}

Result<> Tables::read_last_step() {
  return read_value(database_, last_step_key)
      .and_then([&](const std::optional<std::string>& saved) -> Result<> {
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
  shared_numbering_.reset();
  numbering_.block_of_number.resize(1);
  for (const std::string& name : catalogue_.blocks) {
    if (const Result<BlockId> block = blocks_->find(name)) {
      numbering_.number_of_block[*block] =
          static_cast<std::uint32_t>(numbering_.block_of_number.size());
      numbering_.block_of_number.push_back(*block);
    } else {
      unknown.push_back(name);
    }
  }
  return unknown.empty() ? Result<>()
                         : fail(ErrorKind::missing_blocks,
                                fmt::format("{}: {}", WorldFile::lacks_blocks, join(unknown)));
}

std::uint32_t Tables::number_of(BlockId block) {
  std::uint32_t& number = numbering_.number_of_block[block];
  if (number == 0) {
    number = static_cast<std::uint32_t>(numbering_.block_of_number.size());
    numbering_.block_of_number.push_back(block);
    shared_numbering_.reset();
    catalogue_.blocks.push_back(blocks_->name(block));
    has_unsaved_names_ = true;
  }
  return number;
}

BlockOfNumber Tables::block_of() const {
  return [this](std::uint32_t number) { return numbering_.block_of(number); };
}

std::shared_ptr<const BlockNumbering> Tables::numbering() {
  if (!shared_numbering_) {
    shared_numbering_ = std::make_shared<const BlockNumbering>(numbering_);
  }
  return shared_numbering_;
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
  Result<std::optional<std::string>> value = read_value(database_, key);
  return value && !*value && values_.damage ? fail(*values_.damage) : value;
}

Result<std::map<std::string, std::string>> Tables::get_all(std::string_view prefix) {
  return values_.damage ? fail(*values_.damage) : read_values(database_, prefix);
}

Result<> Tables::write(const Batch& batch) {
  const NumberOfBlock numberer = [this](BlockId block) { return number_of(block); };
  Result<> result = has_log() ? Result<>() : upgrade_from_version_1(database_);
  for (const auto& [dimension, chunks] : batch.edits) {
    std::set<TilePos> changed;
    std::set<ColumnPos> columns;
    for (const auto& [pos, chunk] : chunks) {
      result = result ? write_chunk_rows(database_, numberer, dimension, chunk) : result;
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
  result = result.and_then([&] { return write_log(database_, numberer, batch.log); }).and_then([&] {
    return write_values(database_, batch.values);
  });
  if (result && batch.last_step > saved_last_step_) {
    result =
        write_values(database_, {{std::string(last_step_key), std::to_string(batch.last_step)}});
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
    version_ = format_version;
    has_unsaved_names_ = false;
    saved_last_step_ = std::max(saved_last_step_, batch.last_step);
  });
}

Result<> Tables::catch_up(const Catalogue& catalogue, const Batch& unsaved) {
  catalogue_ = catalogue;
  has_unsaved_names_ = true;
  return number_blocks().and_then([&] { return commit(unsaved); });
}

}  // namespace terrapin::store
