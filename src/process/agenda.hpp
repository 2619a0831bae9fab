// The cells of one chunk that are waiting for their turn.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "terrapin/voxel/coords.hpp"

namespace terrapin::process {

/// Worlds store these numbers.
enum class Task : std::uint8_t {
  wake = 0,  ///< The cell changed while some around it were missing.
  flow = 1,
  fall = 2,
  sprout = 3,
  creep = 4
};

struct Chore {
  Task task = Task::wake;
  LocalPos cell;
};

class Agenda {
 public:
  Agenda() = default;
  explicit Agenda(std::span<const std::uint32_t> stored) {
    for (; stored.size() >= 2; stored = stored.subspan(2)) {
      if (stored[1] / chunk_cells <= static_cast<int>(Task::creep)) {
        add_key(stored[1], stored[0]);
      }
    }
  }

  /// False if it is waiting already.
  bool add(Chore chore, int steps) {
    return add_key(static_cast<int>(chore.task) * chunk_cells + chore.cell.index(), steps);
  }
  void tick() { ++now_; }
  std::size_t size() const { return heap_.size(); }

  /// The longest overdue.
  std::optional<Chore> take_due() {
    if (heap_.empty() || heap_.front().first > now_) {
      return std::nullopt;
    }
    std::ranges::pop_heap(heap_, std::greater());
    const int key = static_cast<int>(heap_.back().second);
    heap_.pop_back();
    keys_.erase(key);
    return Chore{static_cast<Task>(key / chunk_cells), LocalPos::from_index(key % chunk_cells)};
  }

  /// For each chore, the steps until it is due and then its key.
  std::vector<std::uint32_t> store() {
    stored_at_ = now_;
    std::vector<std::uint32_t> numbers;
    numbers.reserve(2 * heap_.size());
    for (const auto& [due, key] : heap_) {
      numbers.insert(numbers.end(), {static_cast<std::uint32_t>(std::max(due, now_) - now_), key});
    }
    return numbers;
  }
  std::int64_t steps_since_stored() const { return now_ - stored_at_; }

 private:
  bool add_key(std::uint32_t key, std::int64_t steps) {
    if (!keys_.insert(key).second) {
      return false;
    }
    heap_.emplace_back(now_ + steps, key);
    std::ranges::push_heap(heap_, std::greater());
    return true;
  }

  std::int64_t now_ = 0;
  std::int64_t stored_at_ = 0;
  std::vector<std::pair<std::int64_t, std::uint32_t>> heap_;
  std::unordered_set<std::uint32_t> keys_;
};

}  // namespace terrapin::process
