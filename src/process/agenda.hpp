// The cells of one chunk that are waiting for their turn.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <functional>
#include <map>
#include "terrapin/voxel/chunk.hpp"
#include "terrapin/voxel/origin.hpp"

namespace terrapin::process {

/// Worlds store these numbers.
enum class Task : std::uint8_t {
  wake = 0,  ///< The cell changed while some around it were missing.
  flow = 1,
  fall = 2,
  sprout = 3,
  creep = 4,
  // 5 is taken by the stored form.
  review = 6,   ///< An undo has changed the chunk, or one beside it: every edited cell is woken.
  recheck = 7,  ///< An undo has changed the cell: it is woken if any near it is edited.
};

/// How far from a change it reads, and schedules work.
inline constexpr int waking_reach = 2;

struct ScheduledUpdate {
  Task task = Task::wake;
  LocalPos cell;
  EditOrigin origin;  ///< Of the edit that led to it.
};

/// Whether all six cells beside one are in its chunk, and hold the same. Nothing happens to such a
/// cell, so a large fill wakes only its surface.
inline bool is_inside_its_like(const DenseCells& cells, LocalPos p) {
  const int index = p.index();
  return whole_chunk.grown(-1).contains(BlockPos{p.x, p.y, p.z}) &&
         std::ranges::all_of(std::array{1, chunk_size, chunk_area}, [&](int step) {
           return cells[index - step] == cells[index] && cells[index + step] == cells[index];
         });
}

class Agenda {
 public:
  Agenda() = default;
  explicit Agenda(std::span<const std::uint32_t> stored);

  /// False if that changes nothing. One that is waiting already keeps its turn; and its origin too,
  /// unless the new one `takes_over`.
  bool add(const ScheduledUpdate& update, std::int64_t steps, bool takes_over = false);
  /// Keeps the origin of one that was refused, for when it is added again. Otherwise the next edit
  /// beside it would lend it another's name.
  void park(const ScheduledUpdate& update);
  /// Removes those that pass the test, parked or not.
  void cancel(const std::function<bool(const ScheduledUpdate&)>& test);
  void tick() { ++now_; }
  /// Without those that are parked.
  std::size_t size() const { return heap_.size(); }
  bool has_unparked() const { return !heap_.empty(); }
  bool empty() const { return heap_.empty() && parked_.empty(); }

  /// The longest overdue.
  std::optional<ScheduledUpdate> take_due();

  /// As docs/world-file.md describes.
  std::vector<std::uint32_t> store();
  std::int64_t steps_since_stored() const { return now_ - stored_at_; }

 private:
  std::int64_t now_ = 0;
  std::int64_t stored_at_ = 0;
  std::vector<std::pair<std::int64_t, std::uint32_t>> heap_;  // when each is due, and its key
  std::unordered_map<std::uint32_t, EditOrigin> origins_;     // by key
  std::map<std::uint32_t, EditOrigin> parked_;
};

}  // namespace terrapin::process
