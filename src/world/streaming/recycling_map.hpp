#pragma once

#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

namespace terrapin::streaming {

/// A hash map whose values never move, and whose erased entries are used again as they were left.
/// Within what was reserved, it allocates nothing.
template <class Key, class Value, class Hash>
class RecyclingMap {
 public:
  /// `prepare(Value&)` lets each new spare entry allocate what it will need.
  template <class Prepare>
  void reserve(std::size_t count, Prepare prepare) {
    capacity_ = count;
    map_.reserve(count);
    spare_.reserve(count);
    for (Map nursery; map_.size() + spare_.size() < count;) {
      prepare(nursery[Key{}]);
      spare_.push_back(nursery.extract(Key{}));
    }
  }

  Value* find(const Key& key) {
    const auto found = map_.find(key);
    return found == map_.end() ? nullptr : &found->second;
  }
  const Value* find(const Key& key) const { return const_cast<RecyclingMap*>(this)->find(key); }

  /// The key must be absent.
  Value& add(const Key& key) {
    if (spare_.empty()) {
      return map_[key];
    }
    spare_.back().key() = key;
    Value& value = map_.insert(std::move(spare_.back())).position->second;
    spare_.pop_back();
    return value;
  }

  /// The key must be there.
  void erase(const Key& key) { recycle(map_.extract(key)); }

  /// Erases the values for which `drop(Value&)` is true.
  template <class Drop>
  void erase_if(Drop drop) {
    for (auto entry = map_.begin(); entry != map_.end();) {
      const auto here = entry++;
      if (drop(here->second)) {
        recycle(map_.extract(here));
      }
    }
  }

  template <class Visit>
  void for_each(Visit visit) {
    for (auto& [key, value] : map_) {
      visit(value);
    }
  }

 private:
  using Map = std::unordered_map<Key, Value, Hash>;

  void recycle(Map::node_type node) {
    if (spare_.size() < capacity_) {
      spare_.push_back(std::move(node));
    }
  }

  Map map_;
  std::vector<typename Map::node_type> spare_;
  std::size_t capacity_ = 0;
};

}  // namespace terrapin::streaming
