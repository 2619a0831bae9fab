// Checking, backing up and exporting: one walk over every row that can still be reached.
#include <fmt/format.h>

#include <fstream>
#include <set>

#include "base/errors.hpp"
#include "store/catalogue.hpp"
#include "store/closed_world.hpp"
#include "store/deltas.hpp"
#include "store/format.hpp"
#include "store/log/codec.hpp"
#include "store/log/log_scan.hpp"
#include "store/log/marks.hpp"
#include "store/new_file.hpp"
#include "store/packing.hpp"
#include "store/value_table.hpp"
#include "store/world_text.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin {
namespace {

using namespace store;

using Key = std::array<std::int64_t, 4>;  // dimension, x, z, y

constexpr std::int64_t beyond = std::int64_t{1} << 32;

struct Table {
  std::string_view what;
  const char* keys_from;
  const char* keys_before;
};
constexpr std::array<Table, 3> tables{
    {{"edits",
      "SELECT dimension, x, z, y FROM edits WHERE (dimension, x) >= (?, ?) ORDER BY 1, 2, 3, 4",
      "SELECT dimension, x, z, y FROM edits WHERE (dimension, x) < (?, ?) ORDER BY 1 DESC, 2 DESC, "
      "3 DESC, 4 DESC"},
     {"block entities",
      "SELECT dimension, x, z, y FROM block_entities WHERE (dimension, x) >= (?, ?) ORDER BY 1, 2, "
      "3, 4",
      "SELECT dimension, x, z, y FROM block_entities WHERE (dimension, x) < (?, ?) ORDER BY 1 "
      "DESC, 2 DESC, 3 DESC, 4 DESC"},
     {"pending chores",
      "SELECT dimension, x, z, y FROM work WHERE (dimension, x) >= (?, ?) ORDER BY 1, 2, 3, 4",
      "SELECT dimension, x, z, y FROM work WHERE (dimension, x) < (?, ?) ORDER BY 1 DESC, 2 DESC, "
      "3 DESC, 4 DESC"}}};

Error about(const std::filesystem::path& path, const Error& cause) {
  return prefixed(fmt::format("cannot read the world '{}': ", path.string()), cause);
}

class WorldScan {
 public:
  /// Without `text`, it only reports.
  WorldScan(ClosedWorld& world, std::ostream* text) : database_(world.database), text_(text) {
    report_.format_version = world.version;
    if (!world.first_page) {
      report_.damage.push_back("its first page is damaged: " + world.first_page.error().message);
    }
  }

  // A salvaged history starts after its damage, since going back past that would give a wrong past.
  Result<WorldReport> run(OnDamage on_damage) {
    if (Result<> read = read_names(); !read) {
      return fail(read.error());
    }
    if (WorldReport unused; has_log() && on_damage == OnDamage::salvage) {
      new_start_ = scan_log(database_, catalogue_, nullptr, unused);
    }
    read_values();
    for (const Table& table : tables) {
      find_keys(table);
    }
    for (const Key& key : keys_) {
      read_chunk(key);
    }
    compare_tallies();
    if (has_log()) {
      scan_log(database_, catalogue_, text_, report_);
    }
    print("end");
    std::string finding;
    if (!database_.run("PRAGMA integrity_check(1)", {},
                       [&](sql::Row row) { finding = row.bytes(0); }) ||
        finding != "ok") {
      report_.damage.push_back("the file's pages are damaged: " +
                               finding.substr(finding.find('\n') + 1));
    }
    return std::move(report_);
  }

 private:
  template <class... Arguments>
  void print(fmt::format_string<Arguments...> line, Arguments&&... arguments) {
    if (text_ != nullptr) {
      *text_ << fmt::format(line, std::forward<Arguments>(arguments)...) << '\n';
    }
  }

  bool has_log() const { return report_.format_version >= first_version_with_log; }

  static BlockPos corner_at(const Key& key) {
    const auto cell = [](std::int64_t chunk) {
      return static_cast<int>(std::clamp<std::int64_t>(chunk, -(1 << 25), 1 << 25)) * chunk_size;
    };
    return {cell(key[1]), cell(key[3]), cell(key[2])};
  }
  std::string place_of(const Key& key) const {
    return fmt::format("the chunk at {} in {}", to_string(corner_at(key)),
                       dimensions_.contains(key[0])
                           ? report_.dimensions[dimensions_.at(key[0])].name
                           : "no dimension");
  }

  Result<> read_names() {
    return Catalogue::read(database_).map([&](const Catalogue& catalogue) {
      if (catalogue.has_damaged_copy) {
        report_.damage.emplace_back(
            "one of the two copies of its seed and its blocks' names is damaged");
      }
      for (const Catalogue::Dimension& each : catalogue.dimensions) {
        dimensions_[std::ssize(report_.dimensions) + 1] = report_.dimensions.size();
        report_.dimensions.push_back({each.name, {catalogue.seed, each.generator, each.version}});
      }
      print("{} {}\n{}", text_heading, report_.format_version, catalogue.recipe_text());
      catalogue_ = catalogue;
      report_.blocks = catalogue.blocks;
      std::ranges::sort(report_.blocks);
    });
  }

  void compare_tallies() {
    std::set<std::array<std::int64_t, 3>> columns;
    for (const Key& key : keys_) {
      columns.insert({key[0], key[1], key[2]});
    }
    std::ignore =
        database_.run("SELECT dimension, x, z FROM tallies WHERE (dimension, x, z) != (0, 0, 0)",
                      {}, [&](sql::Row row) {
                        columns.insert({row.integer(0), row.integer(1), row.integer(2)});
                      });
    for (const auto& [dimension, x, z] : columns) {
      if (add_sums(database_, dimension, x, z, true).value_or(0) != 0) {
        report_.damage.push_back(fmt::format("the column through {} is damaged: {}",
                                             place_of({dimension, x, z, 0}), rows_lost));
      }
    }
  }

  void read_values() {
    const std::size_t damage_before = report_.damage.size();
    const Result<> read =
        database_.run("SELECT key, value, sum FROM game ORDER BY key", {}, [&](sql::Row row) {
          if (row.integer(2) == checksum(row.bytes(1), hash_text(row.bytes(0)))) {
            if (!new_start_ || row.bytes(0) != history_start_key) {
              print("value {} {}", as_word(row.bytes(0)), as_word(row.bytes(1)));
            }
          } else {
            report_.damage.push_back(
                fmt::format("the value {} is damaged: {}", as_word(row.bytes(0)), wrong_sum));
          }
        });
    if (new_start_) {
      print("value {} {}", as_word(history_start_key), as_word(std::to_string(*new_start_)));
    }
    if (!read) {
      report_.damage.emplace_back("the game's values cannot all be read");
    }
    if (const std::optional<Error> loss = survey_values(database_, has_log()).damage;
        loss && report_.damage.size() == damage_before) {
      report_.damage.push_back(loss->message);
    }
  }

  // Past a page that cannot be read, it looks further and further east, and from there back.
  void find_keys(const Table& table) {
    std::set<Key> found;
    std::optional<Key> last;  // of the new ones: a page out of order gives the same keys for ever
    const auto take = [&](sql::Row row) {
      const Key key{row.integer(0), row.integer(1), row.integer(2), row.integer(3)};
      if (found.insert(key).second) {
        keys_.insert(last.emplace(key));
      }
    };
    Key from{dimensions_.begin()->first, -beyond};
    if (database_.run(table.keys_from, {-beyond, -beyond}, take)) {
      return;
    }
    for (std::int64_t step = 1; from[0] <= dimensions_.rbegin()->first;) {
      if (last) {
        report_.damage.push_back(
            fmt::format("some {} after {} cannot be reached", table.what, place_of(*last)));
        from = std::max(from, Key{(*last)[0], std::clamp((*last)[1], -beyond, beyond)});
        step = 1;
      }
      from[1] += step;
      step += step / 8 + 1;
      from = from[1] > beyond ? Key{from[0] + 1, -beyond} : from;
      std::ignore = database_.run(table.keys_before, {from[0], from[1]}, take);
      last.reset();
      if (database_.run(table.keys_from, {from[0], from[1]}, take)) {
        break;
      }
    }
    report_.damage.push_back(fmt::format("the table of {} cannot all be read", table.what));
  }

  Result<> read_cells(std::string_view delta, BlockPos corner, DimensionReport& dimension) {
    return decode_delta(delta, blocks_by_position(catalogue_.blocks.size()))
        .map([&](const PaletteCube& cube) {
          ++dimension.edited_chunks;
          DenseCells cells;
          cube.read(cells);
          for (int start = 0, end = 1; start < chunk_cells; start = end++) {
            while (end % chunk_size != 0 && cells[end] == cells[start]) {
              ++end;
            }
            dimension.edited_cells += cells[start] != unedited ? end - start : 0;
            if (cells[start] != unedited && text_ != nullptr) {
              print("blocks {} {} {} {}", as_word(dimension.name),
                    to_string(corner + cell_in({}, LocalPos::from_index(start))), end - start,
                    catalogue_.blocks[cells[start]]);
            }
          }
        });
  }

  void read_chunk(const Key& key) {
    if (!dimensions_.contains(key[0])) {
      report_.damage.push_back(place_of(key) + " is damaged");
      return;
    }
    DimensionReport& dimension = report_.dimensions[dimensions_[key[0]]];
    const BlockPos corner = corner_at(key);
    // Each row is of its bytes, its sum and, for an entity, its cell.
    const auto read = [&](const Table& table, const char* query,
                          const std::function<Result<>(sql::Row)>& take) {
      Result<> sound;
      const Result<> found =
          database_.run(query, {key[0], key[1], key[2], key[3]}, [&](sql::Row row) {
            const std::int64_t sum =
                &table == &tables[1]
                    ? checksum(row.bytes(0), key[0], key[1], key[2], key[3], row.integer(2))
                    : checksum(row.bytes(0), key[0], key[1], key[2], key[3]);
            const Result<> taken = sum == row.integer(1)
                                       ? take(row)
                                       : fail(ErrorKind::damaged, std::string(wrong_sum));
            sound = sound ? taken : sound;
          });
      if (!found || !sound) {
        report_.damage.push_back(
            fmt::format("the {} of {} are damaged: {}", table.what, place_of(key),
                        found ? sound.error().message : "their page cannot be read"));
      }
    };
    read(tables[0], "SELECT delta, sum FROM edits WHERE (dimension, x, z, y) = (?, ?, ?, ?)",
         [&](sql::Row row) { return read_cells(row.bytes(0), corner, dimension); });
    read(tables[1],
         "SELECT data, sum, cell FROM block_entities WHERE (dimension, x, z, y) = (?, ?, ?, ?) "
         "ORDER BY cell",
         [&](sql::Row row) {
           ++dimension.block_entities;
           print("entity {} {} {}", as_word(dimension.name),
                 to_string(corner + cell_in({}, LocalPos::from_index(static_cast<int>(
                                                    row.integer(2) % chunk_cells)))),
                 as_word(row.bytes(0)));
           return Result<>();
         });
    read(tables[2], "SELECT chores, sum FROM work WHERE (dimension, x, z, y) = (?, ?, ?, ?)",
         [&](sql::Row row) {
           return unpack_numbers(row.bytes(0), most_work_numbers)
               .map([&](const std::vector<std::uint32_t>& numbers) {
                 std::string list;
                 std::ranges::for_each(
                     numbers, [&](std::uint32_t number) { list += fmt::format(" {}", number); });
                 print("work {} {}{}", as_word(dimension.name), to_string(corner), list);
               });
         });
  }

  sql::Database& database_;
  std::ostream* text_;
  WorldReport report_;
  std::map<std::int64_t, std::size_t> dimensions_;  // by number, into the report's
  Catalogue catalogue_;
  std::set<Key> keys_;
  std::optional<StepId> new_start_;
};

Result<WorldReport> survey(const std::filesystem::path& path, std::ostream* text,
                           OnDamage on_damage) {
  return ClosedWorld::open(path)
      .and_then([&](ClosedWorld world) { return WorldScan(world, text).run(on_damage); })
      .map_error([&](const Error& cause) { return about(path, cause); });
}

}  // namespace

Result<WorldReport> check_world(const std::filesystem::path& path) {
  return survey(path, nullptr, OnDamage::fail);
}

Result<std::optional<std::string>> read_world_value(const std::filesystem::path& path,
                                                    std::string_view key) {
  return ClosedWorld::open(path)
      .and_then([&](ClosedWorld world) { return store::read_value(world.database, key); })
      .map_error([&](const Error& cause) { return about(path, cause); });
}

Result<> back_up_world(const std::filesystem::path& from, const std::filesystem::path& to) {
  Result<ClosedWorld> source = ClosedWorld::open(from);
  if (!source) {
    return fail(about(from, source.error()));
  }
  return make_new_file(to, [&](const std::string& partial) {
    return sql::Database::open(partial)
        .and_then([&](sql::Database copy) { return source->database.copy_to(copy); })
        .map_error([&](const Error& cause) {
          return prefixed(fmt::format("cannot write '{}': ", to.string()), cause);
        });
  });
}

Result<WorldReport> export_world(const std::filesystem::path& from, const std::filesystem::path& to,
                                 OnDamage on_damage) {
  std::string first_word;
  std::ifstream older(to);
  older.width(64);
  older >> first_word;
  Result<WorldReport> report;
  const auto write = [&](const std::string& partial) -> Result<> {
    std::ofstream text(partial, std::ios::binary);
    report = survey(from, &text, on_damage);
    if (report && !report->damage.empty() && on_damage == OnDamage::fail) {
      return fail(
          about(from, {report->damage.front() + "; the rest can be salvaged", ErrorKind::damaged}));
    }
    if (text.close(); report && !text) {
      return fail(ErrorKind::io, fmt::format("cannot write '{}': {}", to.string(),
                                             std::generic_category().message(errno)));
    }
    return report.map([](const WorldReport&) {});
  };
  std::error_code ignored;
  return make_new_file(
             to, write,
             first_word == text_heading || (std::filesystem::is_regular_file(to, ignored) &&
                                            std::filesystem::is_empty(to, ignored)))
      .and_then([&] { return std::move(report); });
}

}  // namespace terrapin
