#include "terrapin/voxel/chunk.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "base/scratch.hpp"
#include "voxel/nibbles.hpp"

namespace terrapin {
namespace {

// Fills the caller's array with `value_at(cell index)`. Takes copies, so that the compiler need
// not reload them after each store.
template <class ValueAt>
void copy_cells(Box part, std::uint16_t* out, Strides strides, ValueAt value_at) {
  const int width = part.max.x - part.min.x + 1;
  const int depth = part.max.z - part.min.z + 1;
  for (int y = part.min.y; y <= part.max.y; ++y, out += strides.y) {
    const int first = LocalPos{part.min.x, y, part.min.z}.index();
    const auto copy_rows = [&](auto row_width) {
      for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < row_width; ++x) {
          out[z * strides.z + x] = value_at(first + z * chunk_size + x);
        }
      }
    };
    // The mesher's padding asks for these two widths all day.
    if (width == 1) {
      copy_rows(std::integral_constant<int, 1>());
    } else if (width == chunk_size) {
      copy_rows(std::integral_constant<int, chunk_size>());
    } else {
      copy_rows(width);
    }
  }
}

// The same for a part that is one cell wide, by `value_at(row)`.
template <class ValueAt>
void copy_wall(Box part, std::uint16_t* out, Strides strides, ValueAt value_at) {
  for (int y = part.min.y; y <= part.max.y; ++y, out += strides.y) {
    std::uint16_t* next = out;
#pragma GCC unroll 8
    for (std::ptrdiff_t row = part.min.z + chunk_size * y; row <= part.max.z + chunk_size * y;
         ++row) {
      *next = value_at(row);
      next += strides.z;
    }
  }
}

// From 1; 0 for a value that has not been seen.
struct PalettePlaces {
  std::array<std::uint16_t, 1 << 16> of_value{};
};

template <class RowAt>
void fill_rows(const Box& part, RowMasks& out, RowAt row_at) {
  for (int y = part.min.y; y <= part.max.y; ++y) {
    for (int row = part.min.z + chunk_size * y; row <= part.max.z + chunk_size * y; ++row) {
      out[row] = row_at(row);
    }
  }
}

}  // namespace

PaletteCube::PaletteCube(const DenseCells& cells, Simd simd) : uniform_(cells[0]) {
  if (std::memcmp(cells.data(), cells.data() + 1, sizeof cells - sizeof cells[0]) == 0) {
    return;
  }
  bits_ = 4;
  indices_.resize(nibbles::cube_bytes);
  nibbles::Palette palette{};
  if (const int count = nibbles::pack(cells, palette, indices_.data(), simd); count > 0) {
    palette_.assign(palette.begin(), palette.begin() + count);
  } else {
    pack_wide(cells);
  }
}

void PaletteCube::pack_wide(const DenseCells& cells) {
  // It is left as it was found, since clearing all of it would take longer than the rest.
  auto& place_of_value = scratch<PalettePlaces>().of_value;
  DenseCells values;
  DenseCells places;
  std::uint16_t count = 0;
  for (int cell = 0; cell < chunk_cells; ++cell) {
    std::uint16_t& place = place_of_value[cells[cell]];
    if (place == 0) [[unlikely]] {
      values[count] = cells[cell];
      place = ++count;
    }
    places[cell] = place;
  }
  for (const std::uint16_t value : std::span(values).first(count)) {
    place_of_value[value] = 0;
  }
  palette_.assign(values.begin(), values.begin() + count);
  bits_ = count <= 256 ? 8 : 16;
  indices_ = std::vector<std::uint8_t>(chunk_cells * bits_ / 8);
  if (bits_ == 8) {
    std::ranges::transform(places, indices_.begin(), [](std::uint16_t place) {
      return static_cast<std::uint8_t>(place - 1);
    });
    return;
  }
  for (int cell = 0; cell < chunk_cells; ++cell) {
    set_index(cell, places[cell] - 1);
  }
}

void PaletteCube::set_index(int cell, int index) {
  if (bits_ == 4) {
    std::uint8_t& pair = indices_[nibble_byte(cell)];
    pair = static_cast<std::uint8_t>((pair & ~(15 << nibble_shift(cell))) |
                                     index << nibble_shift(cell));
  } else if (bits_ == 8) {
    indices_[cell] = static_cast<std::uint8_t>(index);
  } else {
    indices_[2 * cell] = static_cast<std::uint8_t>(index);
    indices_[2 * cell + 1] = static_cast<std::uint8_t>(index >> 8);
  }
}

void PaletteCube::set(LocalPos p, std::uint16_t value) {
  assert(whole_chunk.contains(BlockPos{p.x, p.y, p.z}));
  if (get(p) == value) {
    return;
  }
  const auto index = std::ranges::find(palette_, value) - palette_.begin();
  if (is_uniform() || index == 1 << bits_) {
    // Packing afresh drops the values that are gone, and widens the indices if it must.
    DenseCells cells;
    read(cells);
    cells[p.index()] = value;
    *this = PaletteCube(cells);
    return;
  }
  if (index == std::ssize(palette_)) {
    palette_.push_back(value);
  }
  set_index(p.index(), static_cast<int>(index));
}

void PaletteCube::read(const Box& part, std::span<std::uint16_t> out, Strides strides,
                       Simd simd) const {
  if (part.empty()) {
    return;
  }
  const BlockPos last = part.max - part.min;
  assert(whole_chunk.contains(part));
  assert(last.x + last.z * strides.z + last.y * strides.y < std::ssize(out));

  if (is_uniform()) {
    copy_cells(part, out.data(), strides, [value = uniform_](int) { return value; });
  } else if (bits_ == 8 && last.x == chunk_size - 1 &&
             palette_.size() <= nibbles::max_byte_values) {
    nibbles::unpack_bytes(indices_.data(), palette_, part, out.data(), strides, simd);
  } else if (bits_ == 8) {
    copy_cells(part, out.data(), strides,
               [palette = palette_.data(), indices = indices_.data()](int cell) {
                 return palette[indices[cell]];
               });
  } else if (bits_ == 16) {
    copy_cells(part, out.data(), strides, [this](int cell) { return palette_[index_at(cell)]; });
  } else if (last.x == chunk_size - 1) {
    nibbles::Palette palette{};
    std::ranges::copy(palette_, palette.begin());
    nibbles::unpack(indices_.data(), palette, part, out.data(), strides, simd);
  } else if (last.x == 0) {
    copy_wall(part, out.data(), strides,
              [palette = palette_.data(), first = &indices_[nibble_byte(part.min.x)],
               shift = nibble_shift(part.min.x)](std::ptrdiff_t row) {
                return palette[first[row * nibbles::row_bytes] >> shift & 15];
              });
  } else {
    copy_cells(part, out.data(), strides,
               [palette = palette_.data(), indices = indices_.data()](int cell) {
                 return palette[indices[nibble_byte(cell)] >> nibble_shift(cell) & 15];
               });
  }
}

void PaletteCube::match_rows(const Box& part, ValueTest test, const void* context, RowMasks& out,
                             Simd simd) const {
  assert(whole_chunk.contains(part));
  if (is_uniform()) {
    fill_rows(part, out, [mask = test(context, uniform_) ? ~0U : 0U](int) { return mask; });
  } else if (bits_ != 16) {
    nibbles::ByteSet chosen{};
    for (std::size_t i = 0; i < palette_.size(); ++i) {
      chosen[i / 8] |= static_cast<std::uint8_t>((test(context, palette_[i]) ? 1 : 0) << i % 8);
    }
    bits_ == 4 ? nibbles::match(indices_.data(), chosen[0] | chosen[1] << 8, part, out, simd)
               : nibbles::match_bytes(indices_.data(), chosen, part, out, simd);
  } else {
    std::array<bool, 1 << 16> chosen;
    std::ranges::transform(palette_, chosen.begin(),
                           [&](std::uint16_t value) { return test(context, value); });
    fill_rows(part, out, [&](int row) {
      std::uint32_t mask = 0;
      for (int x = 0; x < chunk_size; ++x) {
        mask |= (chosen[index_at(row * chunk_size + x)] ? 1U : 0U) << x;
      }
      return mask;
    });
  }
}

}  // namespace terrapin
