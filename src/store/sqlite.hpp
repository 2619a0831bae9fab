// Just enough of SQLite, with RAII and Results.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "terrapin/base/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace terrapin::sql {

struct Blob {
  std::string_view bytes;
};
using Value = std::variant<std::int64_t, std::string_view, Blob>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  std::int64_t integer(int column) const;
  /// Text or a blob; valid until the next row.
  std::string_view bytes(int column) const;

 private:
  sqlite3_stmt* statement_;
};

/// For one thread at a time. Errors give the cause alone; the caller knows the file's name.
class Database {
 public:
  /// For reading only, if that is all that is allowed. It takes no lock: hold a FileLock. A file
  /// may be anyone's, so its triggers and views never run. An empty path gives a temporary
  /// database.
  [[nodiscard]] static Result<Database> open(const std::string& path, bool may_create = true);
  /// Another program's database, which that may be writing. This neither writes nor locks it, and
  /// takes it to stay as it is: open it again when it has changed.
  [[nodiscard]] static Result<Database> open_to_look(const std::string& path);
  /// From now on it reads what there is of a file that was cut short, or whose schema is damaged.
  [[nodiscard]] Result<> tolerate_damage();
  bool is_read_only() const;
  /// Whether its path leads to another file by now, or to none.
  bool has_moved() const;

  /// One statement, whose text must be a literal: it is prepared once and kept.
  [[nodiscard]] Result<> run(const char* statement, std::initializer_list<Value> values = {},
                             const std::function<void(Row)>& each_row = {});
  /// The same, until `each_row` returns false.
  [[nodiscard]] Result<> run_while(const char* statement, std::initializer_list<Value> values,
                                   const std::function<bool(Row)>& each_row);
  [[nodiscard]] Result<std::int64_t> integer(const char* query);
  /// Any number of statements.
  [[nodiscard]] Result<> script(const char* statements);

  /// Into a new database, which is not synced. It calls `between_slices` after every few pages.
  /// What is committed here meanwhile goes into the copy too.
  [[nodiscard]] Result<> copy_to(Database& copy, const std::function<void()>& between_slices = {});

  /// Commits if `body` succeeds, and rolls back if either fails.
  [[nodiscard]] Result<> transaction(const std::function<Result<>()>& body);

 private:
  struct Close {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  [[nodiscard]] static Result<Database> open_with(const std::string& path, const char* query,
                                                  int access);
  Error last_error() const;

  std::unique_ptr<sqlite3, Close> database_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> prepared_;
};

}  // namespace terrapin::sql
