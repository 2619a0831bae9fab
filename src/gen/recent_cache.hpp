#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace terrapin::gen {

/// The last few results of a pure function of a place. Any thread may call, and waits only for one
/// that is making the same result.
template <class Value>
class RecentCache {
 public:
  explicit RecentCache(std::size_t most) : most_(most) {}

  /// If it is not there, it is made as `Value(from...)`.
  template <class... From>
  std::shared_ptr<const Value> at(int x, int z, const From&... from) const {
    const std::shared_ptr<Entry> entry = entry_at(x, z);
    std::call_once(entry->made, [&] { entry->value.emplace(from...); });
    return {entry, &*entry->value};
  }

 private:
  struct Entry {
    std::once_flag made;
    std::optional<Value> value;
  };

  struct Place {
    int x;
    int z;
    std::shared_ptr<Entry> entry;
  };

  std::shared_ptr<Entry> entry_at(int x, int z) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        entries_, [&](const Place& each) { return each.x == x && each.z == z; });
    if (found != entries_.end()) {
      std::rotate(found, found + 1, entries_.end());
    } else {
      entries_.erase(entries_.begin(), entries_.begin() + (entries_.size() == most_ ? 1 : 0));
      entries_.push_back({x, z, std::make_shared<Entry>()});
    }
    return entries_.back().entry;
  }

  std::size_t most_;
  mutable std::mutex mutex_;
  mutable std::vector<Place> entries_;  // the last used comes last
};

}  // namespace terrapin::gen
