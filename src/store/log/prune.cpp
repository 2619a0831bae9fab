#include <fmt/format.h>
#include "base/errors.hpp"
#include "store/closed_world.hpp"
#include "store/format.hpp"
#include "store/log/log_tables.hpp"
#include "store/log/marks.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin {
namespace {

struct OldSteps {
  std::int64_t count = 0;
  StepId last = 0;
};

// It stops at the first that is newer, so a clock that was set back costs no newer step.
Result<OldSteps> find_old_steps(sql::Database& database, UnixTime until) {
  OldSteps old;
  const auto take = [&](sql::Row row) {
    for (const store::StepRecord& step :
         store::read_steps_row(row).value_or(std::vector<store::StepRecord>())) {
      if (step.time > until) {
        return false;
      }
      old = {old.count + (step.is_checkpoint() ? 0 : 1), step.id};
    }
    return true;
  };
  return database.run_while("SELECT first, data, sum FROM steps ORDER BY first", {}, take).map([&] {
    return old;
  });
}

Result<Pruned> drop_steps(sql::Database& database, const OldSteps& old) {
  store::Marks marks(store::survey_values(database, true).of_history);
  Pruned pruned{old.count};
  for (const auto& [name, checkpoint] : marks.checkpoints()) {
    if (checkpoint.id <= old.last) {
      pruned.checkpoints.push_back(name);
    }
  }
  store::ValueCache values;
  marks.start_at(std::max(old.last + 1, marks.first_era().value_or(0)), values);
  return database
      .transaction([&] {
        return store::keep_only(database, {.first = old.last + 1}).and_then([&] {
          return store::write_values(database, values.changed());
        });
      })
      .map([&] { return std::move(pruned); });
}

// If there is no room on the disk for that, the free pages are used again by later edits.
void shrink(sql::Database& database) {
  if (10 * database.integer("PRAGMA freelist_count").value_or(0) >=
      database.integer("PRAGMA page_count").value_or(1)) {
    std::ignore = database.script("VACUUM");
  }
}

}  // namespace

Result<Pruned> prune_world(const std::filesystem::path& path, UnixTime until) {
  const auto prune = [&](store::ClosedWorld world) -> Result<Pruned> {
    const Result<OldSteps> old = world.first_page.and_then([&] {
      return world.version >= store::first_version_with_log ? find_old_steps(world.database, until)
                                                            : OldSteps();
    });
    if (!old || old->last == 0) {
      return old.map([](const OldSteps&) { return Pruned(); });
    }
    Result<Pruned> pruned = drop_steps(world.database, *old);
    if (pruned) {
      shrink(world.database);
    }
    return pruned;
  };
  return store::ClosedWorld::open(path).and_then(prune).map_error([&](const Error& cause) {
    return prefixed(fmt::format("cannot prune the world '{}': ", path.string()), cause);
  });
}

}  // namespace terrapin
