#include "store/closed_world.hpp"

#include <fstream>
#include "store/format.hpp"

namespace terrapin::store {
namespace {

// SQLite takes a file with an unknown version here to be read-only, and says nothing.
Result<> check_write_version(const std::string& path) {
  constexpr int offset = 18;
  const int version = std::ifstream(path, std::ios::binary).seekg(offset).get();
  return version == 1 ? Result<>() : fail(ErrorKind::damaged, "its header forbids saving");
}

}  // namespace

Result<ClosedWorld> ClosedWorld::open(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string location = std::filesystem::absolute(path, ignored).string();
  Result<FileLock> lock = FileLock::take(location);
  Result<sql::Database> database =
      lock.and_then([&](const FileLock&) { return sql::Database::open(location, false); });
  if (!database) {
    return fail(database.error());
  }
  const Result<> opens = database->script("SELECT count(*) FROM sqlite_master");
  const Result<int> version = (opens ? opens : database->tolerate_damage()).and_then([&] {
    return read_format_version(*database);
  });
  if (!version) {
    return fail(version.error());
  }
  const Result<> first_page =
      opens.and_then([&] { return check_write_version(location); }).and_then([&] {
        return check_schema(*database, *version);
      });
  return ClosedWorld{std::move(*lock), std::move(*database), *version, first_page};
}

}  // namespace terrapin::store
