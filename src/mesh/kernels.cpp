#include "mesh/kernels.hpp"

#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrapin::meshing::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Signed, because most instruction sets compare only signed lanes; ids stay below 2^15.
using Tag = hn::CappedTag<std::int16_t, 32>;
using Cells = hn::Vec<Tag>;
using Flags = hn::Mask<Tag>;
constexpr Tag d;

HWY_INLINE Cells load(const std::uint16_t* cells) {
  return hn::LoadU(d, reinterpret_cast<const std::int16_t*>(cells));
}
HWY_INLINE void store(Cells values, std::uint16_t* cells) {
  hn::StoreU(values, d, reinterpret_cast<std::int16_t*>(cells));
}
HWY_INLINE Cells constant(int value) {
  return hn::Set(d, static_cast<std::int16_t>(value));
}

// Sets a bit for each cell from `first` to `end`, rounded outward, that passes a test: a mask for
// each test, all in one pass, so that they share their loads.
template <class... Tests>
HWY_INLINE void mark(int first, int end, const std::array<CellBits*, sizeof...(Tests)> masks,
                     const Tests... tests) {
#if HWY_TARGET == HWY_SCALAR
  for (int cell = first & ~7; cell < end; cell += 8) {
    const auto byte_for = [cell](const auto& test) {
      unsigned bits = 0;
      for (int i = 0; i < 8; ++i) {
        bits |= (hn::AllTrue(d, test(cell + i)) ? 1U : 0U) << i;
      }
      return static_cast<std::uint8_t>(bits);
    };
    int next = 0;
    ((*masks[next++]->byte_of(cell) = byte_for(tests)), ...);
  }
#else
  // Byte lanes give up their bits in one instruction, so two vectors are narrowed into one.
  const hn::Repartition<std::uint8_t, Tag> bytes;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (int cell = first & ~63; cell < end; cell += 2 * lanes) {
    const std::array passed{
        hn::ConcatEven(bytes, hn::BitCast(bytes, hn::VecFromMask(d, tests(cell + lanes))),
                       hn::BitCast(bytes, hn::VecFromMask(d, tests(cell))))...};
    for (std::size_t i = 0; i < masks.size(); ++i) {
      hn::StoreMaskBits(bytes, hn::MaskFromVec(passed[i]), masks[i]->byte_of(cell));
    }
  }
#endif
}

struct AtLeast {
  const std::uint16_t* blocks;
  int first;
  HWY_INLINE Flags operator()(int cell) const {
    return hn::Gt(load(blocks + cell), constant(first - 1));
  }
};

template <int axis>
struct SameAsNext {
  const std::uint16_t* values;
  HWY_INLINE Flags operator()(int cell) const {
    return hn::Eq(load(values + cell), load(values + cell + axis_steps[axis]));
  }
};

void classify_cells(const PaddedChunk& cells, int first_visible, int first_cube, int first_opaque,
                    CellMasks& masks) {
  const BlockId* blocks = cells.blocks.data();
  mark(masks.first_cell(), masks.end_cell(), {&masks.drawn, &masks.visible, &masks.opaque},
       AtLeast{blocks, first_visible}, AtLeast{blocks, first_cube}, AtLeast{blocks, first_opaque});
}

HWY_INLINE void mark_same(const std::uint16_t* values, int first, int end,
                          std::array<CellBits, 3>& out) {
  mark(first, end, {out.data(), &out[1], &out[2]}, SameAsNext<0>{values}, SameAsNext<1>{values},
       SameAsNext<2>{values});
}

void compare_cells(const PaddedChunk& cells, int first, int end, CellMasks& masks) {
  mark_same(cells.blocks.data(), first, end, masks.same_block);
  mark_same(cells.light.data(), first, end, masks.same_light);
}

// The rounded mean of one channel of four packed lights. `share` is 256 over how many count.
template <int shift>
HWY_INLINE Cells mean(Cells a, Cells b, Cells c, Cells middle, Cells share) {
  const Cells nibble = constant(15);
  const Cells sum = (hn::ShiftRight<shift>(a) & nibble) + (hn::ShiftRight<shift>(b) & nibble) +
                    (hn::ShiftRight<shift>(c) & nibble) + (hn::ShiftRight<shift>(middle) & nibble);
  return hn::ShiftLeft<shift>(hn::ShiftRight<8>(sum * share + constant(128)));
}

// Stores one corner's light, and returns its occlusion in place.
template <int corner>
HWY_INLINE Cells shade_corner(ShadeBatch& batch, int i, int first_opaque) {
  constexpr int along_u = (corner & 1) != 0 ? 5 : 3;
  constexpr int along_v = (corner & 2) != 0 ? 7 : 1;
  constexpr int diagonal = along_u + along_v - 4;
  const Flags shut_u = AtLeast{batch.blocks[along_u].data(), first_opaque}(i);
  const Flags shut_v = AtLeast{batch.blocks[along_v].data(), first_opaque}(i);
  // Light does not squeeze between two blocks that meet at an edge.
  const Flags shut_diagonal =
      hn::Or(AtLeast{batch.blocks[diagonal].data(), first_opaque}(i), hn::And(shut_u, shut_v));
  const Cells shut = hn::Neg(hn::VecFromMask(d, shut_u) + hn::VecFromMask(d, shut_v) +
                             hn::VecFromMask(d, shut_diagonal));

  Cells share = hn::IfThenElse(hn::Eq(shut, constant(0)), constant(64), constant(85));
  share = hn::IfThenElse(hn::Eq(shut, constant(2)), constant(128), share);
  share = hn::IfThenElse(hn::Eq(shut, constant(3)), constant(256), share);
  const Cells a = hn::IfThenZeroElse(shut_u, load(&batch.light[along_u][i]));
  const Cells b = hn::IfThenZeroElse(shut_v, load(&batch.light[along_v][i]));
  const Cells c = hn::IfThenZeroElse(shut_diagonal, load(&batch.light[diagonal][i]));
  const Cells middle = load(&batch.light[4][i]);
  store(mean<0>(a, b, c, middle, share) | mean<4>(a, b, c, middle, share) |
            mean<8>(a, b, c, middle, share) | mean<12>(a, b, c, middle, share),
        &batch.corner_light[corner][i]);
  return hn::ShiftLeft<2 * corner>(shut);
}

HWY_INLINE void deal(const ShadeBatch::Threes& rows, int count,
                     std::array<ShadeBatch::Lanes, 9>& out) {
#if HWY_TARGET == HWY_SCALAR
  for (int k = 0; k < 9; ++k) {
    for (int i = 0; i < count; ++i) {
      out[k][i] = rows[k / 3][i][k % 3];
    }
  }
#else
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (int v = 0; v < 3; ++v) {
    for (int i = 0; i < count; i += lanes) {
      const auto part = [&](int quarter)
                            HWY_ATTR { return load(rows[v][i + quarter * lanes / 4].data()); };
      const Cells low_even = hn::ConcatEven(d, part(1), part(0));
      const Cells high_even = hn::ConcatEven(d, part(3), part(2));
      store(hn::ConcatEven(d, high_even, low_even), &out[3 * v][i]);
      store(
          hn::ConcatEven(d, hn::ConcatOdd(d, part(3), part(2)), hn::ConcatOdd(d, part(1), part(0))),
          &out[3 * v + 1][i]);
      store(hn::ConcatOdd(d, high_even, low_even), &out[3 * v + 2][i]);
    }
  }
#endif
}

// Turns the batch's columns into whole quads.
HWY_INLINE void assemble(int count, ShadeBatch& batch) {
  static_assert(std::endian::native == std::endian::little && offsetof(Quad, light) == 8);
#if HWY_TARGET == HWY_SCALAR
  for (int i = 0; i < count; ++i) {
    const auto& light = batch.corner_light;
    batch.quads[i] = {batch.shape[0][i] | std::uint32_t{batch.shape[1][i]} << 16,
                      batch.block[i],
                      batch.occlusion[i],
                      {light[0][i], light[1][i], light[2][i], light[3][i]}};
  }
#else
  const hn::Full128<std::uint16_t> eight;
  const hn::Full128<std::uint32_t> four;
  for (int i = 0; i < count; i += 8) {
    const auto zip = [&](const ShadeBatch::Lanes& low, const ShadeBatch::Lanes& high) HWY_ATTR {
      const auto a = hn::LoadU(eight, &low[i]);
      const auto b = hn::LoadU(eight, &high[i]);
      return std::array{hn::ZipLower(four, a, b), hn::ZipUpper(four, a, b)};
    };
    const std::array words{zip(batch.shape[0], batch.shape[1]), zip(batch.block, batch.occlusion),
                           zip(batch.corner_light[0], batch.corner_light[1]),
                           zip(batch.corner_light[2], batch.corner_light[3])};
    for (int half = 0; half < 2; ++half) {
      hn::StoreInterleaved4(words[0][half], words[1][half], words[2][half], words[3][half], four,
                            &batch.quads[i + 4 * half].shape);
    }
  }
#endif
}

void shade_batch(int first_opaque, int count, bool from_rows, ShadeBatch& batch) {
  if (from_rows) {
    deal(batch.block_rows, count, batch.blocks);
    deal(batch.light_rows, count, batch.light);
  }
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
    store(shade_corner<0>(batch, i, first_opaque) | shade_corner<1>(batch, i, first_opaque) |
              shade_corner<2>(batch, i, first_opaque) | shade_corner<3>(batch, i, first_opaque),
          &batch.occlusion[i]);
  }
  assemble(count, batch);
}

}  // namespace terrapin::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrapin::meshing {

HWY_EXPORT(classify_cells);
HWY_EXPORT(compare_cells);
HWY_EXPORT(shade_batch);

void classify(const BlockTable& blocks, const PaddedChunk& cells, CellMasks& masks, Simd simd) {
  TERRAPIN_DISPATCH(simd, classify_cells)
  (cells, blocks.first_visible(), blocks.first_cube(), blocks.first_opaque(), masks);
}

void compare(const PaddedChunk& cells, int first, int end, CellMasks& masks, Simd simd) {
  TERRAPIN_DISPATCH(simd, compare_cells)(cells, first, end, masks);
}

void shade(const BlockTable& blocks, int count, bool from_rows, ShadeBatch& batch, Simd simd) {
  TERRAPIN_DISPATCH(simd, shade_batch)(blocks.first_opaque(), count, from_rows, batch);
}

}  // namespace terrapin::meshing
#endif
