#include "store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <system_error>
#include "base/errors.hpp"

namespace terrapin::sql {
namespace {

void bind(sqlite3_stmt* statement, int index, const Value& value) {
  // A null pointer would bind NULL, not an empty value.
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    sqlite3_bind_int64(statement, index, *number);
  } else if (const auto* text = std::get_if<std::string_view>(&value)) {
    sqlite3_bind_text64(statement, index, start(*text), text->size(), nullptr, SQLITE_UTF8);
  } else {
    const std::string_view bytes = std::get<Blob>(value).bytes;
    sqlite3_bind_blob64(statement, index, start(bytes), bytes.size(), nullptr);
  }
}

}  // namespace

std::int64_t Row::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string_view Row::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Close::operator()(sqlite3* database) const {
  sqlite3_close_v2(database);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::string& path, bool may_create) {
  return open_with(path, "?nolock=1",
                   SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0));
}

Result<Database> Database::open_to_look(const std::string& path) {
  return open_with(path, "?immutable=1", SQLITE_OPEN_READONLY);
}

Result<Database> Database::open_with(const std::string& path, const char* query, int access) {
  std::string uri = "file:";
  for (const unsigned char byte : path) {
    uri += fmt::format("%{:02X}", byte);
  }
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(uri.append(query).c_str(), &handle,
                                     SQLITE_OPEN_URI | access | SQLITE_OPEN_NOMUTEX, nullptr);
  Database database;
  database.database_.reset(handle);
  if (status != SQLITE_OK) {
    return fail(database.last_error());
  }
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                            SQLITE_DBCONFIG_ENABLE_FKEY, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(handle, feature, 0, nullptr);
  }
  // The FileLock keeps others out, so SQLite need not look for their changes.
  return database.script("PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON").map([&] {
    return std::move(database);
  });
}

Result<> Database::tolerate_damage() {
  sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_DEFENSIVE, 0, nullptr);
  return script("PRAGMA writable_schema = ON");
}

bool Database::is_read_only() const {
  return sqlite3_db_readonly(database_.get(), "main") == 1;
}

bool Database::has_moved() const {
  int moved = 0;
  sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

Error Database::last_error() const {
  const int code = sqlite3_errcode(database_.get());
  if (code == SQLITE_NOTADB) {
    return {"it is not a Terrapin world", ErrorKind::invalid};
  }
  if (code == SQLITE_CORRUPT) {
    return {"it is damaged: SQLite cannot follow its pages", ErrorKind::damaged};
  }
  std::string message = sqlite3_errmsg(database_.get());
  const int cause =
      code == SQLITE_CANTOPEN || code == SQLITE_IOERR ? sqlite3_system_errno(database_.get()) : 0;
  if (cause != 0) {
    message.append(" (").append(std::generic_category().message(cause)).append(")");
  }
  // Our statements are sound, so one that SQLite finds fault with has met a damaged schema.
  return {message, code == SQLITE_ERROR ? ErrorKind::damaged : file_error(cause).kind};
}

Result<> Database::run(const char* statement, std::initializer_list<Value> values,
                       const std::function<void(Row)>& each_row) {
  return run_while(statement, values, [&](Row row) {
    if (each_row) {
      each_row(row);
    }
    return true;
  });
}

Result<> Database::run_while(const char* statement, std::initializer_list<Value> values,
                             const std::function<bool(Row)>& each_row) {
  auto& prepared = prepared_[statement];
  if (!prepared) {
    sqlite3_stmt* handle = nullptr;
    if (sqlite3_prepare_v2(database_.get(), statement, -1, &handle, nullptr) != SQLITE_OK) {
      return fail(last_error());
    }
    prepared.reset(handle);
  }
  sqlite3_reset(prepared.get());  // the last `each_row` may have thrown
  int index = 0;
  for (const Value& value : values) {
    bind(prepared.get(), ++index, value);
  }
  int status = sqlite3_step(prepared.get());
  while (status == SQLITE_ROW) {
    status = each_row(Row(prepared.get())) ? sqlite3_step(prepared.get()) : SQLITE_DONE;
  }
  Result<> result = status == SQLITE_DONE ? Result<>() : fail(last_error());
  sqlite3_reset(prepared.get());
  return result;
}

Result<std::int64_t> Database::integer(const char* query) {
  std::int64_t value = 0;
  return run(query, {}, [&](Row row) { value = row.integer(0); }).map([&] { return value; });
}

Result<> Database::script(const char* statements) {
  return sqlite3_exec(database_.get(), statements, nullptr, nullptr, nullptr) == SQLITE_OK
             ? Result<>()
             : fail(last_error());
}

// A transaction that fails here starts the copy again. The slices grow, so it still ends.
Result<> Database::copy_to(Database& copy, const std::function<void()>& between_slices) {
  constexpr int first_slice_pages = 256;
  if (Result<> set = copy.script("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY"); !set) {
    return set;
  }
  sqlite3_backup* backup =
      sqlite3_backup_init(copy.database_.get(), "main", database_.get(), "main");
  if (backup == nullptr) {
    return fail(copy.last_error());
  }
  int status = SQLITE_OK;
  for (int pages = first_slice_pages; status == SQLITE_OK; ++pages) {
    status = sqlite3_backup_step(backup, pages);
    if (status == SQLITE_OK && between_slices) {
      between_slices();
    }
  }
  return sqlite3_backup_finish(backup) == SQLITE_OK && status == SQLITE_DONE
             ? Result<>()
             : fail(copy.last_error());
}

Result<> Database::transaction(const std::function<Result<>()>& body) {
  Result<> result =
      script("BEGIN EXCLUSIVE").and_then(body).and_then([&] { return script("COMMIT"); });
  if (!result) {
    std::ignore = script("ROLLBACK");  // fails harmlessly where SQLite has rolled back already
  }
  return result;
}

}  // namespace terrapin::sql
