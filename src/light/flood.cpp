#include "light/flood.hpp"

#include <algorithm>

#include "base/scratch.hpp"

namespace terrapin::lighting {
namespace {

struct FloodMemory {
  Window lit;
  // The neighbours of the cells lit to each of the last few levels, by level modulo their number.
  std::array<Window, max_dimming + 1> beside;
};

void dilate(const Window& cells, const Box& box, Window& out) {
  Window::for_each_span(box, [from = cells.rows.data(), to = out.rows.data()](int row, int end) {
    for (; row < end; ++row) {
      to[row] = from[row] << 1 | from[row] >> 1 | from[row - 1] | from[row + 1] |
                from[row - Window::size] | from[row + Window::size];
    }
  });
}

void add_both(const Window& a, const Window& b, const Box& box, Window& out) {
  Window::for_each_span(box, [&](int row, int end) {
    for (; row < end; ++row) {
      out.rows[row] |= a.rows[row] & b.rows[row];
    }
  });
}

// A cell of level v is lit in v rounds. Bit b of v is the parity of how many of them were at a
// multiple of 2^b.
void count_round(const Window& lit, int level, const Box& part, LevelPlanes& planes) {
  for (int bit = 0; bit < 4 && level % (1 << bit) == 0; ++bit) {
    for (int y = part.min.y; y <= part.max.y; ++y) {
      for (int z = part.min.z; z <= part.max.z; ++z) {
        planes[bit][z + chunk_size * y] ^=
            static_cast<std::uint32_t>(lit.rows[Window::row(y, z)] >> Window::margin);
      }
    }
  }
}

}  // namespace

void flood(const Media& media, std::span<const Source> sources, const Box& part, LevelPlanes& out) {
  out = {};
  int brightest = 0;
  for (const Source& source : sources) {
    brightest = std::max(brightest, source.level);
  }
  if (brightest == 0) {
    return;
  }
  auto& memory = scratch<FloodMemory>();
  const auto beside = [&](int level) -> Window& {
    return memory.beside[level % memory.beside.size()];
  };
  Window::for_each_span(part.grown(brightest - 1), [&](int row, int end) {
    std::fill_n(&memory.lit.rows[row], end - row, 0);
  });

  for (int level = brightest; level > 0; --level) {
    // Light of this level that is further out cannot arrive.
    const Box box = part.grown(level - 1);
    if (level < brightest) {
      dilate(memory.lit, box, beside(level + 1));
    }
    for (int dimming = 0; dimming <= max_dimming && level + 1 + dimming <= brightest; ++dimming) {
      if (media[dimming] != nullptr) {
        add_both(beside(level + 1 + dimming), *media[dimming], box, memory.lit);
      }
    }
    for (const Source& source : sources) {
      if (source.level == level) {
        add_both(*source.cells, *source.cells, box, memory.lit);
      }
    }
    count_round(memory.lit, level, part, out);
  }
}

}  // namespace terrapin::lighting
