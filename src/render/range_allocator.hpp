#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace terrapin::render {

/// Hands out ranges of [0, size), best fit first, and joins them again as they come back.
class RangeAllocator {
 public:
  explicit RangeAllocator(std::uint32_t size) {
    gaps_.reserve(4096);
    gaps_.push_back({0, size});
  }

  std::optional<std::uint32_t> allocate(std::uint32_t size) {
    // Gaps that are too small wrap round to the largest keys.
    const auto best =
        std::ranges::min_element(gaps_, {}, [size](Gap gap) { return gap.size - size; });
    if (best == gaps_.end() || best->size < size) {
      return std::nullopt;
    }
    const std::uint32_t start = best->start;
    *best = {start + size, best->size - size};
    if (best->size == 0) {
      gaps_.erase(best);
    }
    return start;
  }

  void free(std::uint32_t start, std::uint32_t size) {
    auto after = std::ranges::upper_bound(gaps_, start, {}, &Gap::start);
    if (after != gaps_.end() && after->start == start + size) {
      size += after->size;
      after = gaps_.erase(after);
    }
    if (after != gaps_.begin() && after[-1].start + after[-1].size == start) {
      after[-1].size += size;
    } else {
      gaps_.insert(after, {start, size});
    }
  }

 private:
  struct Gap {
    std::uint32_t start;
    std::uint32_t size;
  };

  std::vector<Gap> gaps_;  // in order
};

}  // namespace terrapin::render
