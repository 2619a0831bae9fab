// Far land as columns of runs, with only what could be seen from outside. Plain values.
#pragma once

#include "content/saves/far/far_blocks.hpp"

namespace terrapin::saves {

/// It lasts down to the next one's top; a column's last one, to the floor of the world.
struct Run {
  /// Something built that fills only a little of its cell. Alone, it goes at the next level.
  static constexpr std::uint16_t faint = 0x8000;

  FarId id() const { return code & (faint - 1); }

  std::int16_t top;
  std::uint16_t code;  ///< A FarId, perhaps with `faint`.
};

/// From the top down, starting with the first that is not air. Empty in a void.
using Column = std::span<const Run>;

/// Unexplored land has one run, of air.
inline bool is_unexplored(Column column) {
  return column.size() == 1 && column[0].code == 0;
}

/// The index of a square's cell, such that the four cells of a wider one come together.
constexpr int z_order(int x, int z) {
  const auto spread = [](int bits) {
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
  };
  return spread(x) | spread(z) << 1;
}

/// Those of a square of at most 256 x 256 cells, by `z_order`.
struct Columns {
  Column at(int index) const {
    return std::span(runs).subspan(starts[index], starts[index + 1] - starts[index]);
  }
  int size() const { return static_cast<int>(starts.size()) - 1; }

  void add(Column column) {
    runs.insert(runs.end(), column.begin(), column.end());
    starts.push_back(static_cast<std::uint32_t>(runs.size()));
  }
  void add_unexplored() { add(std::array{Run()}); }

  std::vector<Run> runs;
  std::vector<std::uint32_t> starts{0};
};

/// Makes one column from the top down. Of the ground it keeps the surface and the rock under that,
/// and it fills low caves.
class ColumnBuilder {
 public:
  static constexpr int no_cover = INT32_MIN;

  // Its runs are left unfilled, since a surveyor makes hundreds for one chunk.
  // NOLINTNEXTLINE(modernize-use-equals-default)
  ColumnBuilder() {}

  void clear() {
    count_ = 0;
    code_ = 0;
    cover_top_ = no_cover;
    cave_ = {};
  }
  /// From `y` down the block is another.
  void change(const FarBlocks& far, int y, std::uint16_t code);

  std::uint16_t code() const { return code_; }
  /// The top of the cover that it is in, or `no_cover`.
  int cover_top() const { return cover_top_; }
  Column column() const { return std::span(runs_).first(count_); }

 private:
  static constexpr int most_runs = 64;

  /// A gap under thick ground, until it is known to be tall.
  struct Cave {
    int run = 0;  ///< Its first; 0 for none.
    int top = 0;
    int cover_top = 0;
  };

  void add(const FarBlocks& far, int y, std::uint16_t code);

  std::array<Run, most_runs> runs_;
  int count_ = 0;
  std::uint16_t code_ = 0;
  int cover_top_ = no_cover;
  Cave cave_;
};

/// The next level, whose cells are `cell_metres` wide: each four columns become one. The ground and
/// trees show where they fill half of it; what is built, also where it fills less.
Columns merge_columns(const FarBlocks& far, const Columns& finer, int cell_metres);

}  // namespace terrapin::saves
