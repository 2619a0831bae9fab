#include "voxel/nibbles.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/nibbles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrapin::nibbles::HWY_NAMESPACE {

using ByteTable = std::array<std::uint8_t, max_byte_values>;

// Adds the row's new values to the palette and packs it. False if they do not fit.
HWY_INLINE bool pack_row_plainly(const std::uint16_t* row, Palette& palette, int& count,
                                 std::uint8_t* out) {
  std::memset(out, 0, row_bytes);
  for (int x = 0; x < chunk_size; ++x) {
    int index = 0;
    while (index < count && palette[index] != row[x]) {
      ++index;
    }
    if (index == max_values) {
      return false;
    }
    palette[index] = row[x];
    count = std::max(count, index + 1);
    out[x % row_bytes] |= static_cast<std::uint8_t>(index << (x / row_bytes * 4));
  }
  return true;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE bool pack_known_row(const std::uint16_t*, const Palette&, int, std::uint8_t*) {
  return false;
}

struct RowUnpacker {
  explicit RowUnpacker(const Palette& values) : palette(values) {}

  void operator()(const std::uint8_t* row, std::uint16_t* out) const {
    for (int x = 0; x < row_bytes; ++x) {
      out[x] = palette[row[x] & 15];
      out[x + row_bytes] = palette[row[x] >> 4];
    }
  }

  Palette palette;
};

HWY_INLINE std::uint32_t match_row(const std::uint8_t* row, const std::uint8_t* chosen) {
  std::uint32_t mask = 0;
  for (int x = 0; x < row_bytes; ++x) {
    mask |= (chosen[row[x] & 15] & 1U) << x | (chosen[row[x] >> 4] & 1U) << (x + row_bytes);
  }
  return mask;
}

template <int sixteens>
HWY_INLINE void unpack_byte_row(const std::uint8_t* row, const ByteTable& low,
                                const ByteTable& high, std::uint16_t* out) {
  for (int x = 0; x < chunk_size; ++x) {
    out[x] = static_cast<std::uint16_t>(low[row[x]] | high[row[x]] << 8);
  }
}

HWY_INLINE std::uint32_t match_byte_row(const std::uint8_t* row, const ByteTable& chosen) {
  std::uint32_t mask = 0;
  for (int x = 0; x < chunk_size; ++x) {
    mask |= (chosen[row[x] / 8] >> row[x] % 8 & 1U) << x;
  }
  return mask;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::Full128<std::uint8_t> bytes;

// Packs a row by comparing it with each palette entry. False if it holds a new value.
HWY_INLINE bool pack_known_row(const std::uint16_t* row, const Palette& palette, int count,
                               std::uint8_t* out) {
  const hn::CappedTag<std::int16_t, row_bytes> d;
  const hn::Rebind<std::uint8_t, decltype(d)> narrow;
  const auto* cells = reinterpret_cast<const std::int16_t*>(row);
  for (std::size_t x = 0; x < row_bytes; x += hn::Lanes(d)) {
    const auto low = hn::LoadU(d, cells + x);
    const auto high = hn::LoadU(d, cells + x + row_bytes);
    auto low_index = hn::Set(d, -1);
    auto high_index = low_index;
    auto index = hn::Zero(d);
    for (int i = 0; i < count; ++i) {
      const auto value = hn::Set(d, static_cast<std::int16_t>(palette[i]));
      low_index = hn::IfThenElse(hn::Eq(low, value), index, low_index);
      high_index = hn::IfThenElse(hn::Eq(high, value), index, high_index);
      index = hn::Add(index, hn::Set(d, 1));
    }
    const auto both = hn::Or(low_index, hn::ShiftLeft<4>(high_index));
    if (!hn::AllFalse(d, hn::Lt(both, hn::Zero(d)))) {
      return false;
    }
    hn::StoreU(hn::DemoteTo(narrow, both), narrow, out + x);
  }
  return true;
}

// Looks up the low and the high bytes of 16 values with one shuffle each.
struct RowUnpacker {
  explicit RowUnpacker(const Palette& palette) {
    for (int i = 0; i < max_values; ++i) {
      low_bytes[i] = static_cast<std::uint8_t>(palette[i]);
      high_bytes[i] = static_cast<std::uint8_t>(palette[i] >> 8);
    }
  }

  HWY_INLINE void expand(hn::Vec<decltype(bytes)> indices, std::uint16_t* out) const {
    const auto low = hn::TableLookupBytes(hn::LoadU(bytes, low_bytes.data()), indices);
    const auto high = hn::TableLookupBytes(hn::LoadU(bytes, high_bytes.data()), indices);
    hn::StoreU(hn::InterleaveLower(bytes, low, high), bytes, reinterpret_cast<std::uint8_t*>(out));
    hn::StoreU(hn::InterleaveUpper(bytes, low, high), bytes,
               reinterpret_cast<std::uint8_t*>(out + 8));
  }

  HWY_INLINE void operator()(const std::uint8_t* row, std::uint16_t* out) const {
    const auto packed = hn::LoadU(bytes, row);
    expand(hn::And(packed, hn::Set(bytes, 15)), out);
    expand(hn::ShiftRight<4>(packed), out + row_bytes);
  }

  std::array<std::uint8_t, max_values> low_bytes{};
  std::array<std::uint8_t, max_values> high_bytes{};
};

constexpr hn::CappedTag<std::uint8_t, chunk_size> wide;

HWY_INLINE std::uint32_t match_row(const std::uint8_t* row, const std::uint8_t* chosen) {
  const auto packed = hn::LoadDup128(wide, row);
  std::array<std::uint8_t, 16> bits{};
  for (std::size_t x = 0; x < chunk_size; x += hn::Lanes(wide)) {
    const auto indices =
        hn::IfThenElse(hn::FirstN(wide, row_bytes - x), hn::And(packed, hn::Set(wide, 15)),
                       hn::ShiftRight<4>(packed));
    const auto flags = hn::TableLookupBytes(hn::LoadDup128(wide, chosen), indices);
    hn::StoreMaskBits(wide, hn::MaskFromVec(flags), &bits[x / 8]);
  }
  std::uint32_t mask = 0;
  std::memcpy(&mask, bits.data(), sizeof mask);
  return mask;
}

// A shuffle looks in sixteen entries, and gives 0 for an index whose top bit is set.
template <int sixteens>
HWY_INLINE hn::Vec<decltype(wide)> look_up(const ByteTable& table, hn::Vec<decltype(wide)> left) {
  auto found = hn::Zero(wide);
  for (int i = 0; i < sixteens; ++i) {
    const auto index = hn::And(hn::SaturatedAdd(left, hn::Set(wide, 0x70)), hn::Set(wide, 0x8F));
    found = hn::Or(found, hn::TableLookupBytesOr0(hn::LoadDup128(wide, &table[16 * i]), index));
    left = hn::Sub(left, hn::Set(wide, 16));
  }
  return found;
}

template <int sixteens>
HWY_INLINE void unpack_byte_row(const std::uint8_t* row, const ByteTable& low,
                                const ByteTable& high, std::uint16_t* out) {
  for (std::size_t x = 0; x < chunk_size; x += hn::Lanes(wide)) {
    const auto indices = hn::LoadU(wide, row + x);
    hn::StoreInterleaved2(look_up<sixteens>(low, indices), look_up<sixteens>(high, indices), wide,
                          reinterpret_cast<std::uint8_t*>(out + x));
  }
}

HWY_INLINE std::uint32_t match_byte_row(const std::uint8_t* row, const ByteTable& chosen) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> powers{1, 2, 4, 8, 16, 32, 64, 128};
  std::array<std::uint8_t, 16> bits{};
  for (std::size_t x = 0; x < chunk_size; x += hn::Lanes(wide)) {
    const auto indices = hn::LoadU(wide, row + x);
    const auto bit = hn::TableLookupBytes(hn::LoadDup128(wide, powers.data()),
                                          hn::And(indices, hn::Set(wide, 7)));
    hn::StoreMaskBits(wide, hn::TestBit(look_up<2>(chosen, hn::ShiftRight<3>(indices)), bit),
                      &bits[x / 8]);
  }
  std::uint32_t mask = 0;
  std::memcpy(&mask, bits.data(), sizeof mask);
  return mask;
}

#endif

int pack_cube(const DenseCells& cells, Palette& palette, std::uint8_t* indices) {
  int count = 0;
  for (int row = 0; row < chunk_area; ++row) {
    const std::uint16_t* from = &cells[row * chunk_size];
    std::uint8_t* to = indices + row * row_bytes;
    if (row > 0 && std::memcmp(from, from - chunk_size, chunk_size * sizeof *from) == 0) {
      std::memcpy(to, to - row_bytes, row_bytes);
    } else if (!pack_known_row(from, palette, count, to) &&
               !pack_row_plainly(from, palette, count, to)) {
      return 0;
    }
  }
  return count;
}

void unpack_rows(const std::uint8_t* indices, const Palette& palette, Box part, std::uint16_t* out,
                 Strides strides) {
  const RowUnpacker unpack_row(palette);
  for (int y = part.min.y; y <= part.max.y; ++y, out += strides.y) {
    for (int z = part.min.z; z <= part.max.z; ++z) {
      unpack_row(indices + (z + chunk_size * y) * row_bytes, out + (z - part.min.z) * strides.z);
    }
  }
}

void match_rows(const std::uint8_t* indices, unsigned chosen, Box part, RowMasks& out) {
  alignas(16) std::array<std::uint8_t, max_values> table{};
  for (int i = 0; i < max_values; ++i) {
    table[i] = (chosen >> i & 1) != 0 ? 0xFF : 0;
  }
  for (int y = part.min.y; y <= part.max.y; ++y) {
    for (int row = part.min.z + chunk_size * y; row <= part.max.z + chunk_size * y; ++row) {
      out[row] = match_row(indices + row * row_bytes, table.data());
    }
  }
}

void unpack_byte_rows(const std::uint8_t* indices, std::span<const std::uint16_t> palette, Box part,
                      std::uint16_t* out, Strides strides) {
  alignas(16) ByteTable low{};
  alignas(16) ByteTable high{};
  for (std::size_t i = 0; i < palette.size(); ++i) {
    low[i] = static_cast<std::uint8_t>(palette[i]);
    high[i] = static_cast<std::uint8_t>(palette[i] >> 8);
  }
  for (int y = part.min.y; y <= part.max.y; ++y, out += strides.y) {
    for (int z = part.min.z; z <= part.max.z; ++z) {
      const std::uint8_t* row = indices + (z + chunk_size * y) * chunk_size;
      std::uint16_t* to = out + (z - part.min.z) * strides.z;
      palette.size() <= 32 ? unpack_byte_row<2>(row, low, high, to)
                           : unpack_byte_row<4>(row, low, high, to);
    }
  }
}

void match_byte_rows(const std::uint8_t* indices, const ByteSet& chosen, Box part, RowMasks& out) {
  alignas(16) ByteTable table{};
  std::ranges::copy(chosen, table.begin());
  for (int y = part.min.y; y <= part.max.y; ++y) {
    for (int row = part.min.z + chunk_size * y; row <= part.max.z + chunk_size * y; ++row) {
      out[row] = match_byte_row(indices + row * chunk_size, table);
    }
  }
}

}  // namespace terrapin::nibbles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrapin::nibbles {

HWY_EXPORT(pack_cube);
HWY_EXPORT(unpack_rows);
HWY_EXPORT(match_rows);
HWY_EXPORT(unpack_byte_rows);
HWY_EXPORT(match_byte_rows);

int pack(const DenseCells& cells, Palette& palette, std::uint8_t* indices, Simd simd) {
  return TERRAPIN_DISPATCH(simd, pack_cube)(cells, palette, indices);
}

void unpack(const std::uint8_t* indices, const Palette& palette, const Box& part,
            std::uint16_t* out, Strides strides, Simd simd) {
  TERRAPIN_DISPATCH(simd, unpack_rows)(indices, palette, part, out, strides);
}

void match(const std::uint8_t* indices, unsigned chosen, const Box& part, RowMasks& out,
           Simd simd) {
  TERRAPIN_DISPATCH(simd, match_rows)(indices, chosen, part, out);
}

void unpack_bytes(const std::uint8_t* indices, std::span<const std::uint16_t> palette,
                  const Box& part, std::uint16_t* out, Strides strides, Simd simd) {
  TERRAPIN_DISPATCH(simd, unpack_byte_rows)(indices, palette, part, out, strides);
}

void match_bytes(const std::uint8_t* indices, const ByteSet& chosen, const Box& part, RowMasks& out,
                 Simd simd) {
  TERRAPIN_DISPATCH(simd, match_byte_rows)(indices, chosen, part, out);
}

}  // namespace terrapin::nibbles
#endif
