// The broad phase: spheres sorted by the cell of a grid that wraps round, so that it needs no
// bounds. Spheres that are far apart may share a bucket; only their distance tells.
#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace terrapin::physics {

class SphereGrid {
 public:
  struct Entry {
    glm::dvec3 position;
    float reach;  ///< Its radius, and how far it may move.
    std::uint32_t slot;
  };

  void build(std::span<const Entry> entries);
  /// Neighbours lie near each other in it.
  std::span<const Entry> sorted() const { return sorted_; }

  /// Appends to `found` the entries that reach entry `i`. Each pair is found from only one of its
  /// two.
  void find_partners(std::uint32_t i, std::vector<std::uint32_t>& found) const;

  /// Calls `visit(index)` once for each entry that reaches a box.
  template <class Visit>
  void for_each_near(const glm::dvec3& low, const glm::dvec3& high, Visit visit) const {
    const auto test = [&](std::uint32_t i) {
      const glm::dvec3 away = sorted_[i].position - glm::clamp(sorted_[i].position, low, high);
      if (glm::dot(away, away) < sorted_[i].reach * sorted_[i].reach) {
        visit(i);
      }
    };
    const GridCell first = cell_at(glm::max(low, low_) - cell_metres_ / 2);
    const GridCell last = cell_at(glm::min(high, high_) + cell_metres_ / 2);
    if (sorted_.empty() || glm::any(glm::greaterThan(low, high_)) ||
        glm::any(glm::lessThan(high, low_))) {
      return;
    }
    if (const glm::dvec3 size(last - first + std::int64_t{1});
        size.x * size.y * size.z > static_cast<double>(sorted_.size())) {
      for (std::uint32_t i = 0; i < sorted_.size(); ++i) {
        test(i);
      }
      return;
    }
    for (GridCell cell = first; cell.y <= last.y; advance(cell, first, last)) {
      for (std::uint32_t i = starts_[bucket_of(cell)]; i < starts_[bucket_of(cell) + 1]; ++i) {
        if (cell_at(sorted_[i].position) == cell) {
          test(i);
        }
      }
    }
  }

 private:
  using GridCell = glm::vec<3, std::int64_t>;

  static void advance(GridCell& cell, const GridCell& first, const GridCell& last) {
    if (++cell.x > last.x) {
      cell.x = first.x;
      if (++cell.z > last.z) {
        cell.z = first.z;
        ++cell.y;
      }
    }
  }
  GridCell cell_at(const glm::dvec3& point) const { return {(point - low_) / cell_metres_ + 1.0}; }
  std::uint32_t bucket_of(const GridCell& cell) const {
    return static_cast<std::uint32_t>(cell.x + cell.z * row_ + cell.y * layer_) & mask_;
  }

  glm::dvec3 low_{0};  // of all that the entries reach
  glm::dvec3 high_{0};
  double cell_metres_ = 1;
  std::uint32_t row_ = 0;
  std::uint32_t layer_ = 0;
  std::uint32_t mask_ = 0;
  std::vector<Entry> sorted_;
  std::vector<std::uint32_t> buckets_;  // of each entry as it was given
  std::vector<std::uint32_t> starts_;
};

}  // namespace terrapin::physics
