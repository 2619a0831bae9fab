#include "physics/sphere_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace terrapin::physics {

void SphereGrid::build(std::span<const Entry> entries) {
  sorted_.resize(entries.size());
  if (entries.empty()) {
    return;
  }
  low_ = high_ = entries[0].position;
  double widest = 0;
  for (const Entry& entry : entries) {
    low_ = glm::min(low_, entry.position);
    high_ = glm::max(high_, entry.position);
    widest = std::max<double>(widest, entry.reach);
  }
  low_ -= widest;
  high_ += widest;
  cell_metres_ = 2 * widest;

  // With three cells or more each way, no two of a cell's neighbours share a bucket.
  const double most_cells = 3 + std::sqrt(static_cast<double>(entries.size()));
  const glm::uvec3 cells(glm::min((high_ - low_) / cell_metres_ + 3.0, most_cells));
  row_ = cells.x;
  layer_ = cells.x * cells.z;
  mask_ = std::bit_ceil(
              std::max<std::uint32_t>(4 * layer_, 2 * static_cast<std::uint32_t>(entries.size()))) -
          1;

  starts_.assign(mask_ + 3, 0);
  buckets_.resize(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    buckets_[i] = bucket_of(cell_at(entries[i].position));
    ++starts_[buckets_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    sorted_[starts_[buckets_[i] + 1]++] = entries[i];
  }
}

void SphereGrid::find_partners(std::uint32_t i, std::vector<std::uint32_t>& found) const {
  const Entry& own = sorted_[i];
  std::size_t count = found.size();
  const auto test = [&](std::uint32_t first, std::uint32_t end) {
    if (found.size() < count + (end - first)) {
      found.resize(count + (end - first) + 32);
    }
    for (std::uint32_t j = first; j < end; ++j) {
      const glm::dvec3 away = sorted_[j].position - own.position;
      const double reach = own.reach + sorted_[j].reach;
      found[count] = j;
      count += glm::dot(away, away) < reach * reach ? 1 : 0;
    }
  };
  // Buckets along x lie together, but for where the table wraps.
  const auto test_buckets = [&](std::uint32_t first, std::uint32_t length) {
    first &= mask_;
    const std::uint32_t before_end = std::min(length, mask_ + 1 - first);
    test(starts_[first], starts_[first + before_end]);
    if (before_end < length) {
      test(0, starts_[length - before_end]);
    }
  };
  const std::uint32_t bucket = bucket_of(cell_at(own.position));
  test(i + 1, starts_[bucket + 1]);
  test_buckets(bucket + 1, 1);
  for (const std::uint32_t offset : {row_, layer_ - row_, layer_, layer_ + row_}) {
    test_buckets(bucket + offset - 1, 3);
  }
  found.resize(count);
}

}  // namespace terrapin::physics
