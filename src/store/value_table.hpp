// The table of the game's values, and its tally.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "store/sqlite.hpp"

namespace terrapin::store {

/// A key without a value is removed.
using Values = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Values under this belong to the history. They are left out of the tally, so that damage to them
/// costs nothing else.
inline constexpr std::string_view history_prefix = "terrapin/history/";

inline constexpr std::string_view last_step_key = "terrapin/last_step";

struct ValueSurvey {
  std::map<std::string, std::string> of_history;  ///< Those that are sound.
  /// If there is any, a value that seems to be missing may have been lost.
  std::optional<Error> damage;
};
/// Reads them all. Only a file of version 2 `has_tally`.
ValueSurvey survey_values(sql::Database& database, bool has_tally);

[[nodiscard]] Result<std::optional<std::string>> read_value(sql::Database& database,
                                                            std::string_view key);
/// Of the keys that start with `prefix`.
[[nodiscard]] Result<std::map<std::string, std::string>> read_values(sql::Database& database,
                                                                     std::string_view prefix);
[[nodiscard]] Result<> write_values(sql::Database& database, const Values& values);
[[nodiscard]] Result<> start_value_tally(sql::Database& database);

}  // namespace terrapin::store
