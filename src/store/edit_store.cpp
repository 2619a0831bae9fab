#include "terrapin/store/edit_store.hpp"

#include <fmt/format.h>

#include <atomic>

#include "store/step_count.hpp"

namespace terrapin {

Result<std::vector<ColumnPos>> EditStore::list_columns(const Box& region) const {
  constexpr std::int64_t most_columns = 1 << 16;
  std::vector<ColumnPos> found;
  if (region.empty()) {
    return found;
  }
  const ColumnPos low = column_of(region.min);
  const ColumnPos high = column_of(region.max);
  if (const std::int64_t count = std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1);
      count > most_columns) {
    return fail(ErrorKind::too_large,
                fmt::format("the region has {} columns, and a store without its own list_columns "
                            "is searched over at most {}",
                            count, most_columns));
  }
  for (ColumnPos column = low; column.x <= high.x; ++column.x) {
    for (column.z = low.z; column.z <= high.z; ++column.z) {
      const Result<std::vector<ChunkEdits>> chunks = read(column);
      if (!chunks) {
        return fail(chunks.error());
      }
      if (!chunks->empty()) {
        found.push_back(column);
      }
    }
  }
  return found;
}

StepId EditStore::count_step(StepId id) {
  const std::atomic_ref last(last_step_id_);
  return store::count_step(last, id);
}

StepId EditStore::last_step_id() const {
  return std::atomic_ref(last_step_id_).load();
}

bool EditStore::attach_world() {
  return std::atomic_ref(attached_).exchange(this) != this;
}

void EditStore::detach_world() {
  std::atomic_ref(attached_).store(nullptr);
}

}  // namespace terrapin
