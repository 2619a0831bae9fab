// Finds the faces of cubes and merges them into rectangles, by bit masks alone. Most faces join no
// other: those are told apart for many cells at once, and listed without a branch. It is all in a
// header so that it is compiled for the same processors as its caller.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "mesh/kernels.hpp"

namespace terrapin::meshing {

/// The quads that face one way.
struct Rectangles {
  int count = 0;
  /// Of each one's first cell, in the PaddedChunk.
  std::array<std::uint16_t, chunk_cells> cells{};
  /// As in Quad::shape, over the bits of its cell.
  std::array<std::uint16_t, chunk_cells> sizes{};
  std::array<BlockId, chunk_cells> blocks{};  ///< The merger leaves these two to its caller.
  std::array<Surface, chunk_cells> surfaces{};
};

class FaceMerger {
 public:
  /// Finds the cubes that are not buried, in masks that are classified. False if there are none.
  bool find_exposed(const CellMasks& masks) {
    first_ = masks.first_word();
    end_ = masks.end_word();
    for_each_word(0, [&](std::ptrdiff_t i) {
      const std::uint64_t buried = on_both_sides<0>(masks.opaque, i) &
                                   on_both_sides<1>(masks.opaque, i) &
                                   on_both_sides<2>(masks.opaque, i);
      exposed_[i] = inside_words[i] & masks.visible.word(i) & ~buried;
    });
    while (first_ < end_ && exposed_[first_] == 0) {
      ++first_;
    }
    while (first_ < end_ && exposed_[end_ - 1] == 0) {
      --end_;
    }
    return first_ < end_;
  }

  /// Compares the exposed cells and all that surround them, in as few runs as will do.
  void compare_around(const PaddedChunk& cells, CellMasks& masks, Simd simd) {
    constexpr int around = axis_steps[0] + axis_steps[1] + axis_steps[2];
    const auto compare_within = [&](int first, int end) {
      compare(cells, std::max(first, 0), std::min(end, masks.end_cell()), masks, simd);
    };
    int first = 64 * static_cast<int>(first_) - around;
    int end = first;
    for (const int word : list_words(exposed_)) {
      if (64 * word - around > end) {
        compare_within(first, end);
        first = 64 * word - around;
      }
      end = 64 * (word + 1) + around;
    }
    compare_within(first, end);
    find_even_squares<0>(masks);
    find_even_squares<1>(masks);
    find_even_squares<2>(masks);
  }

  /// After both of those.
  template <Face face>
  void merge(const CellMasks& masks, Rectangles& out) {
    find_joins<face>(masks);
    list_lone_faces(out);
    for (const int word : list_words(joined_)) {
      while (joined_[word] != 0) {
        const int cell = 64 * word + std::countr_zero(joined_[word]);
        const auto [width, height] = u_axis_of(face) == 0
                                         ? grow_along_row(cell, axis_steps[v_axis_of(face)])
                                         : grow_across_rows(cell);
        out.cells[out.count] = static_cast<std::uint16_t>(cell);
        out.sizes[out.count++] =
            static_cast<std::uint16_t>(Quad::make_shape(0, width, height, Face{}) / chunk_cells);
      }
    }
  }

 private:
  static constexpr int layer_words = axis_steps[1] / 64 + 2;

  // Set where the cells before and after along an axis are.
  template <int axis>
  static std::uint64_t on_both_sides(const CellBits& bits, std::ptrdiff_t word) {
    return bits.word<-axis_steps[axis]>(word) & bits.word<axis_steps[axis]>(word);
  }

  // Those that hold exposed cells, and a margin of more. No visit may read what another writes.
  template <class Visit>
  void for_each_word(int margin, Visit visit) const {
    const std::ptrdiff_t end = end_ + margin;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::ptrdiff_t i = first_ - margin; i < end; ++i) {
      visit(i);
    }
  }

  // Those that are not zero. The list lasts until the next call.
  std::span<const std::uint16_t> list_words(const CellWords& words) {
    std::size_t count = 0;
    for (std::ptrdiff_t i = first_; i < end_; ++i) {
      listed_[count] = static_cast<std::uint16_t>(i);
      count += words[i] != 0 ? 1 : 0;
    }
    return std::span(listed_).first(count);
  }

  // The squares for merging along one axis.
  template <int axis>
  void find_even_squares(const CellMasks& masks) {
    // Two cells shade a face alike if both are opaque, or both open and equally lit.
    CellBits& alike = joins_u_;
    for_each_word(layer_words + 1, [&](std::ptrdiff_t i) {
      const std::uint64_t opaque = masks.opaque.word(i);
      alike.set_word(i, ~(opaque ^ masks.opaque.word<axis_steps[axis]>(i)) &
                            (opaque | masks.same_light[axis].word(i)));
    });
    for_each_word(layer_words, [&](std::ptrdiff_t i) {
      faces_.set_word(i, alike.word(i) & on_both_sides<axis>(alike, i));
    });
    const auto across = [&]<int other>() {
      constexpr int normal = 3 - axis - other;
      CellBits& out = even_[normal][u_axis_of(face_along(normal, true)) == axis ? 0 : 1];
      for_each_word(normal == 1 ? layer_words : 2, [&](std::ptrdiff_t i) {
        out.set_word(i, faces_.word(i) & on_both_sides<other>(faces_, i));
      });
    };
    across.template operator()<(axis + 1) % 3>();
    across.template operator()<(axis + 2) % 3>();
  }

  // Two faces may merge if they show one block and the 3 x 3 cells before each are alike. Their
  // corners are then equal along the merge, so one quad interpolates as the two would.
  template <Face face>
  void find_joins(const CellMasks& masks) {
    constexpr int normal = axis_of(face);
    constexpr int u = u_axis_of(face);
    constexpr int v = v_axis_of(face);
    constexpr int ahead = step_ahead(face);
    for (int i = 0; i < layer_words; ++i) {
      faces_.set_word(end_ + i, 0);
      joins_u_.set_word(first_ - 1 - i, 0);
      joins_v_.set_word(first_ - 1 - i, 0);
    }
    for_each_word(0, [&](std::ptrdiff_t i) {
      faces_.set_word(i, exposed_[i] & ~masks.opaque.word<ahead>(i) &
                             ~masks.same_block[normal].word<std::min(ahead, 0)>(i));
    });
    for_each_word(0, [&](std::ptrdiff_t i) {
      const std::uint64_t faces = faces_.word(i);
      joins_u_.set_word(i, faces & faces_.word<axis_steps[u]>(i) & masks.same_block[u].word(i) &
                               even_[normal][0].word<ahead>(i));
      joins_v_.set_word(i, faces & faces_.word<axis_steps[v]>(i) & masks.same_block[v].word(i) &
                               even_[normal][1].word<ahead>(i));
    });
    for_each_word(0, [&](std::ptrdiff_t i) {
      const std::uint64_t joined = joins_u_.word(i) | joins_u_.word<-axis_steps[u]>(i) |
                                   joins_v_.word(i) | joins_v_.word<-axis_steps[v]>(i);
      joined_[i] = joined;
      lone_[i] = faces_.word(i) & ~joined;
    });
  }

  // Each round takes one face from every word that has any left.
  void list_lone_faces(Rectangles& out) {
    int count = 0;
    for (std::size_t left = list_words(lone_).size(); left > 0;) {
      std::size_t kept = 0;
      for (const std::uint16_t word : std::span(listed_).first(left)) {
        const std::uint64_t bits = lone_[word];
        out.cells[count++] = static_cast<std::uint16_t>(64 * word + std::countr_zero(bits));
        lone_[word] = bits & (bits - 1);
        listed_[kept] = word;
        kept += (bits & (bits - 1)) != 0 ? 1 : 0;
      }
      left = kept;
    }
    std::fill_n(out.sizes.begin(), count, 0);
    out.count = count;
  }

  // The joined faces that no rectangle has yet, from a cell on.
  std::uint64_t left_from(unsigned cell) const {
    return joined_[cell / 64] >> cell % 64 | joined_[cell / 64 + 1] << 1 << (63 - cell % 64);
  }
  bool is_left(unsigned cell) const { return (joined_[cell / 64] >> cell % 64 & 1) != 0; }
  void take(unsigned cell) { joined_[cell / 64] &= ~(std::uint64_t{1} << cell % 64); }
  void take(unsigned cell, std::uint64_t run) {
    joined_[cell / 64] &= ~(run << cell % 64);
    joined_[cell / 64 + 1] &= ~(run >> 1 >> (63 - cell % 64));
  }

  // For faces whose bits run along u: a width is a run of ones.
  std::pair<int, int> grow_along_row(int cell, int step_v) {
    const int width = std::countr_one(joins_u_.from(cell) & left_from(cell + 1)) + 1;
    const std::uint64_t run = (std::uint64_t{1} << width) - 1;
    take(cell, run);
    int height = 1;
    for (; (joins_v_.from(cell) & run) == run; ++height) {
      cell += step_v;
      take(cell, run);
    }
    return {width, height};
  }

  // For east and west faces, where each bit of a row lies in a plane of its own.
  std::pair<int, int> grow_across_rows(int cell) {
    constexpr int step_u = axis_steps[2];
    take(cell);
    std::uint64_t rises = joins_v_.from(cell);
    int width = 1;
    for (int at = cell; (joins_u_.from(at) & 1) != 0 && is_left(at + step_u); ++width) {
      at += step_u;
      take(at);
      rises &= joins_v_.from(at);
    }
    int height = 1;
    for (; (rises & 1) != 0; ++height) {
      cell += axis_steps[1];
      for (int at = cell; at < cell + width * step_u; at += step_u) {
        take(at);
        rises &= joins_v_.from(at);
      }
    }
    return {width, height};
  }

  CellWords exposed_{};  // cubes that are not buried
  // The words that hold any of those.
  std::ptrdiff_t first_ = 0;
  std::ptrdiff_t end_ = 0;
  // By a face's normal, and then by its u and v: the next cell shades alike all over the 3 x 3
  // square.
  std::array<std::array<CellBits, 2>, 3> even_;
  CellBits faces_;
  CellBits joins_u_;  // may merge with the next along u
  CellBits joins_v_;
  CellWords joined_{};
  CellWords lone_{};
  std::array<std::uint16_t, std::tuple_size_v<CellWords>> listed_{};
};

}  // namespace terrapin::meshing
