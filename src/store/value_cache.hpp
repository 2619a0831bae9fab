// The game's values that have been put since a file was opened, and which of them are still to be
// committed. They are kept after that, so that putting one again reuses its memory.
#pragma once

#include "store/value_table.hpp"

namespace terrapin::store {

class ValueCache {
 public:
  void put(std::string_view key, std::optional<std::string_view> value) {
    auto found = entries_.find(key);
    if (found == entries_.end()) {
      found = entries_.try_emplace(std::string(key)).first;
    }
    std::optional<std::string>& kept = found->second.value;
    if (value && !kept) {
      kept.emplace().reserve(2 * value->size());
    }
    kept = value;
    found->second.is_changed = has_changed_ = true;
  }

  /// Null if only the file knows.
  const std::optional<std::string>* find(std::string_view key) const {
    const auto found = entries_.find(key);
    return found != entries_.end() ? &found->second.value : nullptr;
  }

  bool has_changed() const { return has_changed_; }
  Values changed() const {
    Values values;
    for (const auto& [key, entry] : entries_) {
      if (entry.is_changed) {
        values.emplace(key, entry.value);
      }
    }
    return values;
  }

  /// For a commit. Call `forget_removed` if that succeeds, and `mark_changed` if it fails.
  Values take_changed() {
    Values values = changed();
    for (auto& [key, entry] : entries_) {
      entry.is_changed = false;
    }
    has_changed_ = false;
    return values;
  }
  void forget_removed() {
    std::erase_if(entries_,
                  [](const auto& each) { return !each.second.value && !each.second.is_changed; });
  }
  void mark_changed(const Values& values) {
    for (const auto& [key, value] : values) {
      entries_.at(key).is_changed = has_changed_ = true;
    }
  }

 private:
  struct Entry {
    std::optional<std::string> value;
    bool is_changed = false;
  };

  std::map<std::string, Entry, std::less<>> entries_;
  bool has_changed_ = false;
};

}  // namespace terrapin::store
