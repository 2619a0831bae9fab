// What makes a SQLite file a world; docs/world-file.md describes it.
#pragma once

#include "store/sqlite.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::store {

inline constexpr std::int64_t application_id = 0x5452504E;  // "TRPN"
inline constexpr std::int64_t format_version = 2;
inline constexpr std::int64_t first_version_with_log = 2;

/// A row's `sum`. With its key in it, a row that damage has moved is found out too.
template <class... Key>
std::int64_t checksum(std::string_view bytes, Key... key) {
  return static_cast<std::int64_t>(hash(hash_text(bytes), key...));
}
inline constexpr std::string_view wrong_sum = "the checksum is wrong";

// Two numbers an update, and far more updates than a cell can have.
inline constexpr std::size_t most_work_numbers = std::size_t{1} << 20;

/// The exclusive or of the sums of a column's rows. With `and_tally`, of its tally too: that is 0
/// unless a row has been lost.
[[nodiscard]] Result<std::int64_t> add_sums(sql::Database& database, std::int64_t dimension,
                                            std::int64_t x, std::int64_t z, bool and_tally);
inline constexpr std::string_view rows_lost = "some of what was saved there is missing";

/// Fails unless it is a world of a format that this release reads.
[[nodiscard]] Result<int> read_format_version(sql::Database& database);
/// These two are for inside a transaction. The first makes a file of version 1.
[[nodiscard]] Result<> create_tables(sql::Database& database);
[[nodiscard]] Result<> upgrade_from_version_1(sql::Database& database);
/// Fails unless each table of that version is defined as it should be.
[[nodiscard]] Result<> check_schema(sql::Database& database, int version);

}  // namespace terrapin::store
