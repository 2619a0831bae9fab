#pragma once

#include <algorithm>

#include "terrapin/mesh/far.hpp"

namespace terrapin {

/// Collects one group's quads, a line of cells at a time, merging each into an equal one before it.
class FarMerger {
 public:
  void clear() {
    quads.clear();
    line_ = above_ = 0;
  }

  void add(FarQuad quad, int u) {
    const auto continues = [&](const FarQuad& open) {
      return open.look == quad.look && ((open.place ^ quad.place) & all_but_cells) == 0 &&
             end_of(open) == u;
    };
    const auto recent = std::span(quads).subspan(
        std::max(line_, quads.size() - std::min<std::size_t>(quads.size(), 6)));
    if (const auto open = std::ranges::find_if(recent, continues); open != recent.end()) {
      open->place += 1 << 10;
    } else {
      quads.push_back(quad);
    }
  }

  void end_line() { line_ = quads.size(); }

  // For level faces: a quad of the last line that is continued by one of this moves into its place.
  void end_line_and_join() {
    std::size_t kept = above_;
    std::size_t candidate = line_;
    for (std::size_t i = above_; i < line_; ++i) {
      const FarQuad above = quads[i];
      while (candidate < quads.size() && quads[candidate].x() < above.x()) {
        ++candidate;
      }
      const auto same = [&](const FarQuad& quad) {
        return ((quad.place ^ above.place) & all_but_z) == 0 &&
               ((quad.look ^ above.look) & all_but_height) == 0;
      };
      std::size_t match = candidate;
      while (match < quads.size() && quads[match].x() == above.x() && !same(quads[match])) {
        ++match;
      }
      if (match < quads.size() && same(quads[match])) {
        quads[match] = {above.place, above.look + (1 << 16)};
      } else {
        quads[kept++] = above;
      }
    }
    quads.erase(quads.begin() + static_cast<std::ptrdiff_t>(kept),
                quads.begin() + static_cast<std::ptrdiff_t>(line_));
    above_ = kept;
    end_line();
  }

  std::vector<FarQuad> quads;

 private:
  // The bits of `place` that two quads must share to merge along v, and along u.
  static constexpr std::uint32_t all_but_z = ~(31U << 5);
  static constexpr std::uint32_t all_but_cells = ~0U << 15;
  static constexpr std::uint32_t all_but_height = ~(255U << 16);

  static int end_of(const FarQuad& quad) {
    return (axis_of(quad.face()) == 0 ? quad.z() : quad.x()) + quad.width();
  }

  std::size_t above_ = 0;  // where the last line's quads start
  std::size_t line_ = 0;
};

}  // namespace terrapin
