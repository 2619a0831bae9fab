#include "light/flood.hpp"

#include <algorithm>
#include <bit>

#include "base/scratch.hpp"
#include "base/widened.hpp"

namespace terrapin::lighting {
namespace {

// A bit for each layer of a window.
using Layers = std::uint64_t;
// One layer of a window.
using Sheet = std::array<std::uint64_t, Window::size>;

// The neighbours of the cells that were lit to some level, in the layers where there are new ones.
struct Front {
  Window cells;
  Layers layers = 0;
};

struct FloodMemory {
  Window lit;
  std::array<Front, max_dimming + 1> fronts;  // of the last few levels, modulo their number
};

Layers layer_bit(int y) {
  return Layers{1} << (y + Window::margin);
}

Layers layers_of(const Box& box) {
  return 2 * layer_bit(box.max.y) - layer_bit(box.min.y);
}

// `shut(axis, row)` is a row of Borders.
template <class Shut>
void dilate(const Window& lit, Layers changed, const Box& box, Shut shut, Front& out) {
  constexpr int layer = Window::size;
  out.layers = changed | changed << 1 | changed >> 1;
  const std::uint64_t* from = lit.rows.data();
  std::uint64_t* to = out.cells.rows.data();
  for (Layers left = out.layers & layers_of(box); left != 0; left &= left - 1) {
    const int y = std::countr_zero(left) - Window::margin;
    const int end = Window::row(y, box.max.z) + 1;
    for (int row = Window::row(y, box.min.z); row < end; ++row) {
      const std::uint64_t along_x =
          (from[row] & ~shut(0, row)) << 1 | (from[row] >> 1 & ~shut(0, row));
      const std::uint64_t along_y =
          (from[row - layer] & ~shut(1, row - layer)) | (from[row + layer] & ~shut(1, row));
      const std::uint64_t along_z =
          (from[row - 1] & ~shut(2, row - 1)) | (from[row + 1] & ~shut(2, row));
      to[row] = along_x | along_y | along_z;
    }
  }
}

class Flood {
 public:
  Flood(const Media& media, std::span<const Source> sources, const Box& part, LevelPlanes& out)
      : media_(media), sources_(sources), part_(part), out_(out) {}

  void run(int brightest) {
    Window::for_each_span(part_.grown(brightest - 1), [&](int row, int end) {
      std::fill_n(&memory_.lit.rows[row], end - row, 0);
    });
    for (Front& each : memory_.fronts) {
      each.layers = 0;
    }
    Layers changed = 0;
    for (int level = brightest; level > 0; --level) {
      // Light of this level that is further out cannot arrive.
      const Box box = part_.grown(level - 1);
      if (const Borders* shut = media_.shut) {
        const auto row_of = [shut](int axis, int row) { return (*shut)[axis].rows[row]; };
        dilate(memory_.lit, changed, box, row_of, front(level + 1));
      } else {
        const auto none = [](int /*axis*/, int /*row*/) { return std::uint64_t{0}; };
        dilate(memory_.lit, changed, box, none, front(level + 1));
      }
      changed = 0;
      for (Layers left = layers_reached(level) & layers_of(box); left != 0; left &= left - 1) {
        const int y = std::countr_zero(left) - Window::margin;
        changed |= light_layer(level, y, box) ? layer_bit(y) : 0;
      }
    }
  }

 private:
  Front& front(int level) { return memory_.fronts[level % memory_.fronts.size()]; }

  Layers layers_reached(int level) {
    Layers layers = 0;
    for (int dimming = 0; dimming <= max_dimming; ++dimming) {
      layers |= media_.by_dimming[dimming] != nullptr ? front(level + 1 + dimming).layers : 0;
    }
    return std::ranges::find(sources_, level, &Source::level) != sources_.end() ? ~Layers{0}
                                                                                : layers;
  }

  // Whether any cell was not lit before.
  bool light_layer(int level, int y, const Box& box) {
    const int first = Window::row(y, box.min.z);
    const int count = box.max.z - box.min.z + 1;
    Sheet gain{};
    const auto reach = [&](const Window& a, const Window& b) {
      for (int i = 0; i < count; ++i) {
        gain[i] |= a.rows[first + i] & b.rows[first + i];
      }
    };
    for (int dimming = 0; dimming <= max_dimming; ++dimming) {
      const Front& from = front(level + 1 + dimming);
      if (media_.by_dimming[dimming] != nullptr && (from.layers & layer_bit(y)) != 0) {
        reach(from.cells, *media_.by_dimming[dimming]);
      }
    }
    for (const Source& source : sources_) {
      if (source.level == level) {
        reach(*source.cells, *source.cells);
      }
    }
    std::uint64_t* lit = &memory_.lit.rows[first];
    std::uint64_t any = 0;
    for (int i = 0; i < count; ++i) {
      gain[i] &= ~lit[i];
      lit[i] |= gain[i];
      any |= gain[i];
    }
    if (any != 0 && y >= part_.min.y && y <= part_.max.y) {
      record(level, &gain[part_.min.z - box.min.z], y);
    }
    return any != 0;
  }

  void record(unsigned level, const std::uint64_t* rows, int y) {
    const int count = part_.max.z - part_.min.z + 1;
    for (; level != 0; level &= level - 1) {
      std::uint32_t* plane = &out_[std::countr_zero(level)][part_.min.z + chunk_size * y];
      for (int i = 0; i < count; ++i) {
        plane[i] |= static_cast<std::uint32_t>(rows[i] >> Window::margin);
      }
    }
  }

  const Media& media_;
  std::span<const Source> sources_;
  Box part_;
  LevelPlanes& out_;
  FloodMemory& memory_ = scratch<FloodMemory>();
};

}  // namespace

void flood(const Media& media, std::span<const Source> sources, const Box& part, LevelPlanes& out,
           Simd simd) {
  out = {};
  int brightest = 0;
  for (const Source& source : sources) {
    brightest = std::max(brightest, source.level);
  }
  if (brightest > 0) {
    widened(simd, [&] { Flood(media, sources, part, out).run(brightest); });
  }
}

}  // namespace terrapin::lighting
