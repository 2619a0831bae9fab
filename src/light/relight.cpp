#include "light/relight.hpp"

#include <algorithm>

#include <cassert>
#include <cstring>
#include <deque>
#include <limits>
#include <vector>

#include "base/scratch.hpp"
#include "base/widened.hpp"
#include "light/flood.hpp"

namespace terrapin {
namespace {

using lighting::LevelPlanes;
using lighting::Window;
using LampColour = std::array<std::uint8_t, 3>;
using Channels = std::array<LevelPlanes, 4>;

struct LightMemory {
  std::array<Window, max_dimming + 1> media;
  Window sky;
  lighting::Borders shut;
  Window covered;
  std::deque<Window> emitters;
  Channels channels;
  DenseCells cells;
};

// Calls `visit(chunk, offset of its corner, its part of the box)` for the chunks that a box
// touches.
template <class Visit>
void for_each_neighbour(const LightScene& scene, const Box& box, Visit visit) {
  for_each_chunk(box, [&](ChunkPos pos) {
    if (const Chunk* chunk = scene.chunks[{pos.x, pos.y, pos.z}]) {
      visit(*chunk, origin_of(pos), (box & box_of(pos)) - origin_of(pos));
    }
  });
}

// What the palettes and sky heights say about a window before any cell is looked at.
struct Survey {
  std::array<bool, max_dimming + 1> has_dimming{};
  std::vector<LampColour> colours;
  bool any_covered_side = false;
  bool any_sky = false;  // in the window
  bool all_sky = false;  // in the part
};

Survey survey(const BlockTable& blocks, const LightScene& scene, const Box& part) {
  const Box window = part.grown(light_reach);
  Survey found;
  for_each_neighbour(scene, window, [&](const Chunk& chunk, BlockPos, const Box&) {
    for (const BlockId block : chunk.palette()) {
      const BlockTraits& traits = blocks.traits(block);
      found.has_dimming[traits.dimming] |= !traits.opaque();
      found.any_covered_side |= blocks.covered_sides(block) != 0;
      if (traits.emitter() &&
          std::ranges::find(found.colours, traits.emits) == found.colours.end()) {
        found.colours.push_back(traits.emits);
      }
    }
  });
  found.all_sky =
      scene.sky[4] != nullptr && std::ranges::max(*scene.sky[4]) < scene.bottom_y + part.min.y;
  found.any_sky =
      found.all_sky || std::ranges::any_of(scene.sky, [&](const SkyHeights* heights) {
        return heights != nullptr && std::ranges::min(*heights) < scene.bottom_y + window.max.y;
      });
  return found;
}

void clear(const Box& box, Window& out) {
  Window::for_each_span(box, [&](int row, int end) { std::fill_n(&out.rows[row], end - row, 0); });
}

template <class Test>
void mark_blocks(const LightScene& scene, const Box& box, Test test, Window& out, Simd simd) {
  clear(box, out);
  for_each_neighbour(scene, box, [&](const Chunk& chunk, BlockPos corner, const Box part) {
    if (std::ranges::none_of(chunk.palette(), test)) {
      return;
    }
    RowMasks rows;
    chunk.match(part, test, rows, simd);
    const int left = std::max(corner.x + Window::margin, 0);
    const int right = std::max(-corner.x - Window::margin, 0);
    for (int y = part.min.y; y <= part.max.y; ++y) {
      const int first = Window::row(corner.y + y, corner.z);
      for (int z = part.min.z; z <= part.max.z; ++z) {
        out.rows[first + z] |= std::uint64_t{rows[z + chunk_size * y]} << left >> right;
      }
    }
  });
}

// Marks the first open cell over each spot, then lets the marks rise.
void mark_sky(const LightScene& scene, const Box& box, Window& out) {
  clear(box, out);
  for_each_chunk({{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}}, [&](ChunkPos column) {
    const SkyHeights* heights = scene.sky[(column.x + 1) + 3 * (column.z + 1)];
    const Box part = Box{{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}} & box_of(column);
    for (int z = part.min.z; heights != nullptr && z <= part.max.z; ++z) {
      for (int x = part.min.x; x <= part.max.x; ++x) {
        const int y = (*heights)[local_of({x, 0, z}).index()] + 1 - scene.bottom_y;
        out.rows[Window::row(std::clamp(y, box.min.y, box.max.y), z)] |=
            std::uint64_t{y <= box.max.y ? 1U : 0U} << (x + Window::margin);
      }
    }
  });
  Window::for_each_span({box.min + BlockPos{0, 1, 0}, box.max}, [&](int row, int end) {
    for (; row < end; ++row) {
      out.rows[row] |= out.rows[row - Window::size];
    }
  });
}

void mark_shut_borders(const BlockTable& blocks, const LightScene& scene, const Box& box,
                       LightMemory& memory, Simd simd) {
  constexpr std::array rows_to_next{0, Window::size, 1};
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool positive : {true, false}) {
      const auto covers = [&](BlockId block) {
        return (blocks.covered_sides(block) & side_bit(face_along(axis, positive))) != 0;
      };
      mark_blocks(scene, box, covers, positive ? memory.shut[axis] : memory.covered, simd);
    }
    Window::for_each_span(box, [&](int row, int end) {
      for (; row < end; ++row) {
        memory.shut[axis].rows[row] |=
            memory.covered.rows[row + rows_to_next[axis]] >> (axis == 0 ? 1 : 0);
      }
    });
  }
}

void flood_channels(const BlockTable& blocks, const LightScene& scene, const Survey& found,
                    const Box& part, LightMemory& memory, Simd simd) {
  const Box window = part.grown(light_reach);
  lighting::Media media{};
  for (int dimming = 0; dimming <= max_dimming; ++dimming) {
    if (found.has_dimming[dimming]) {
      const auto has_it = [&](BlockId block) {
        return !blocks.traits(block).opaque() && blocks.traits(block).dimming == dimming;
      };
      mark_blocks(scene, window, has_it, memory.media[dimming], simd);
      media.by_dimming[dimming] = &memory.media[dimming];
    }
  }
  if (found.any_covered_side) {
    mark_shut_borders(blocks, scene, window, memory, simd);
    media.shut = &memory.shut;
  }

  std::vector<lighting::Source> sources;
  if (found.any_sky) {
    mark_sky(scene, window, memory.sky);
    sources.push_back({&memory.sky, max_light});
  }
  flood(media, sources, part, memory.channels[0], simd);

  memory.emitters.resize(std::max(memory.emitters.size(), found.colours.size()));
  for (std::size_t i = 0; i < found.colours.size(); ++i) {
    mark_blocks(
        scene, window,
        [&](BlockId block) { return blocks.traits(block).emits == found.colours[i]; },
        memory.emitters[i], simd);
  }
  for (int channel = 0; channel < 3; ++channel) {
    sources.clear();
    for (std::size_t i = 0; i < found.colours.size(); ++i) {
      sources.push_back({&memory.emitters[i], found.colours[i][channel]});
    }
    flood(media, sources, part, memory.channels[channel + 1], simd);
  }
}

// Turns one row of the bit planes into packed light.
std::array<std::uint16_t, chunk_size> expand_row(std::span<const LevelPlanes> channels, int row) {
  using Lanes = std::uint16_t __attribute__((vector_size(32)));
  constexpr Lanes bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  Lanes west{};
  Lanes east{};
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const LevelPlanes& planes = channels[channel];
    if ((planes[0][row] | planes[1][row] | planes[2][row] | planes[3][row]) == 0) {
      continue;
    }
    for (std::size_t bit = 0; bit < 4; ++bit) {
      const auto weight = static_cast<std::uint16_t>(1U << (4 * channel + bit));
      const Lanes value = Lanes{} + weight;
      west |= (bits & static_cast<std::uint16_t>(planes[bit][row])) == bits ? value : Lanes{};
      east |= (bits & static_cast<std::uint16_t>(planes[bit][row] >> 16)) == bits ? value : Lanes{};
    }
  }
  std::array<std::uint16_t, chunk_size> cells;
  std::memcpy(cells.data(), &west, sizeof west);
  std::memcpy(&cells[chunk_size / 2], &east, sizeof east);
  return cells;
}

// Overwrites `part` with `row_at(row)`, and returns the box of what differed.
template <class RowAt>
Box overwrite(const Box part, DenseCells& cells, RowAt row_at) {
  Box changed;
  std::array<std::uint16_t, chunk_size> differences{};
  std::array<std::uint16_t, chunk_size> inside{};
  std::fill(inside.begin() + part.min.x, inside.begin() + part.max.x + 1, 0xFFFF);
  for_each_cell({{0, part.min.y, part.min.z}, {0, part.max.y, part.max.z}}, [&](BlockPos p) {
    const int row = p.z + chunk_size * p.y;
    const std::array<std::uint16_t, chunk_size> fresh = row_at(row);
    std::uint16_t any = 0;
    std::uint16_t* old = &cells[row * chunk_size];
    for (int x = 0; x < chunk_size; ++x) {
      const std::uint16_t difference = (old[x] ^ fresh[x]) & inside[x];
      old[x] ^= difference;
      differences[x] |= difference;
      any |= difference;
    }
    if (any != 0) {
      changed = changed | Box{p, p};
    }
  });
  for (int x = chunk_size - 1; x >= 0; --x) {
    if (differences[x] != 0) {
      changed.min.x = x;
      changed.max.x = std::max(changed.max.x, x);
    }
  }
  return changed;
}

}  // namespace

Box update_light(const BlockTable& blocks, const LightScene& scene, const Box& part,
                 LightField& light, Simd simd) {
  if (part.empty()) {
    return {};
  }
  assert(whole_chunk.contains(part));
  Survey found;
  widened(simd, [&] { found = survey(blocks, scene, part); });
  const bool even = found.colours.empty() && (found.all_sky || !found.any_sky);
  const std::uint16_t even_light = found.all_sky ? open_sky.packed() : 0;
  if (even && light.is_uniform() && (light.get({}) == even_light || part == whole_chunk)) {
    const bool same = light.get({}) == even_light;
    light = LightField(even_light);
    return same ? Box{} : part;
  }

  auto& memory = scratch<LightMemory>();
  flood_channels(blocks, scene, found, part, memory, simd);
  const auto channels = std::span(memory.channels).first(found.colours.empty() ? 1 : 4);
  light.read(memory.cells, simd);
  Box changed;
  widened(simd, [&] {
    changed = overwrite(part, memory.cells, [&](int row) { return expand_row(channels, row); });
  });
  if (!changed.empty()) {
    light = LightField(memory.cells, simd);
  }
  return changed;
}

}  // namespace terrapin
