#include "store/value_table.hpp"

#include <fmt/format.h>
#include "store/format.hpp"

namespace terrapin::store {
namespace {

// It lies among the columns' tallies, in a dimension that no world has.
constexpr const char* value_tally_query =
    "SELECT sum FROM tallies WHERE (dimension, x, z) = (0, 0, 0)";

Result<> write_value_tally(sql::Database& database, std::int64_t tally) {
  return database.run("REPLACE INTO tallies VALUES (0, 0, 0, ?)", {tally});
}

Error damaged_value(std::string_view key, std::string_view why) {
  return {fmt::format("its value '{:.80}' is damaged: {}", key, why), ErrorKind::damaged};
}

}  // namespace

Result<std::optional<std::string>> read_value(sql::Database& database, std::string_view key) {
  Result<std::optional<std::string>> value;
  return database
      .run("SELECT value, sum FROM game WHERE key = ?", {key},
           [&](sql::Row row) {
             value = std::string(row.bytes(0));
             if (row.integer(1) != checksum(row.bytes(0), hash_text(key))) {
               value = fail(damaged_value(key, wrong_sum));
             }
           })
      .and_then([&] { return value; });
}

Result<std::map<std::string, std::string>> read_values(sql::Database& database,
                                                       std::string_view prefix) {
  std::map<std::string, std::string> values;
  Result<> sound;
  const auto take = [&](sql::Row row) {
    const std::string_view key = row.bytes(0);
    if (!key.starts_with(prefix)) {
      return false;
    }
    values.emplace(key, row.bytes(1));
    if (row.integer(2) != checksum(row.bytes(1), hash_text(key))) {
      sound = fail(damaged_value(key, wrong_sum));
    }
    return sound.has_value();
  };
  return database
      .run_while("SELECT key, value, sum FROM game WHERE key >= ? ORDER BY key", {prefix}, take)
      .and_then([&] { return sound; })
      .map([&] { return std::move(values); });
}

// Each is looked up as it would be when it is wanted, so a page that leads astray is found too.
ValueSurvey survey_values(sql::Database& database, bool has_tally) {
  std::vector<std::string> keys;
  std::int64_t tally = 0;
  Result<> sound = database.run("SELECT key, sum FROM game", {}, [&](sql::Row row) {
    tally ^= keys.emplace_back(row.bytes(0)).starts_with(history_prefix) ? 0 : row.integer(1);
  });
  ValueSurvey survey;
  for (const std::string& key : keys) {
    Result<std::optional<std::string>> value = read_value(database, key);
    const bool is_sound = value && *value;
    if (key.starts_with(history_prefix) && is_sound) {
      survey.of_history[key] = std::move(**value);
    } else if (!key.starts_with(history_prefix) && !is_sound) {
      sound = fail(value ? damaged_value(key, "it is listed, but cannot be found") : value.error());
    }
  }
  if (!sound) {
    survey.damage = sound.error();
  } else if (has_tally && database.integer(value_tally_query) != tally) {
    survey.damage = {fmt::format("the game's values are damaged: {}", rows_lost),
                     ErrorKind::damaged};
  }
  return survey;
}

// The tally follows each change, and is never worked out anew: that would hide a loss.
Result<> write_values(sql::Database& database, const Values& values) {
  std::int64_t change = 0;
  Result<> written;
  for (auto entry = values.begin(); written && entry != values.end(); ++entry) {
    const std::string& key = entry->first;
    const std::optional<std::string>& value = entry->second;
    const std::int64_t sum = value ? checksum(*value, hash_text(key)) : 0;
    if (!key.starts_with(history_prefix)) {
      change ^= sum;
      written = database.run("SELECT sum FROM game WHERE key = ?", {key},
                             [&](sql::Row row) { change ^= row.integer(0); });
    }
    written = written.and_then([&] {
      return value
                 ? database.run("REPLACE INTO game VALUES (?, ?, ?)", {key, sql::Blob{*value}, sum})
                 : database.run("DELETE FROM game WHERE key = ?", {key});
    });
  }
  if (!written || change == 0) {
    return written;
  }
  return database.integer(value_tally_query).and_then([&](std::int64_t tally) {
    return write_value_tally(database, tally ^ change);
  });
}

Result<> start_value_tally(sql::Database& database) {
  std::int64_t tally = 0;
  return database
      .run("SELECT key, sum FROM game", {},
           [&](sql::Row row) {
             tally ^= row.bytes(0).starts_with(history_prefix) ? 0 : row.integer(1);
           })
      .and_then([&] { return write_value_tally(database, tally); });
}

}  // namespace terrapin::store
