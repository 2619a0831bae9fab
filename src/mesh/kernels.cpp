#include "mesh/kernels.hpp"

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

// Sets a bit for each cell from `first` to `end`, rounded outward, that passes `test(cell)`.
template <class Test>
HWY_INLINE void mark(int first, int end, CellBits& out, const Test test) {
#if HWY_TARGET == HWY_SCALAR
  for (int cell = first & ~7; cell < end; cell += 8) {
    unsigned bits = 0;
    for (int i = 0; i < 8; ++i) {
      bits |= (hn::AllTrue(d, test(cell + i)) ? 1U : 0U) << i;
    }
    *out.byte_of(cell) = static_cast<std::uint8_t>(bits);
  }
#else
  // Byte lanes give up their bits in one instruction, so two vectors are narrowed into one.
  const hn::Repartition<std::uint8_t, Tag> bytes;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (int cell = first & ~63; cell < end; cell += 2 * lanes) {
    const auto low = hn::BitCast(bytes, hn::VecFromMask(d, test(cell)));
    const auto high = hn::BitCast(bytes, hn::VecFromMask(d, test(cell + lanes)));
    hn::StoreMaskBits(bytes, hn::MaskFromVec(hn::ConcatEven(bytes, high, low)), out.byte_of(cell));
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

struct SameAsNext {
  const std::uint16_t* values;
  int step;
  HWY_INLINE Flags operator()(int cell) const {
    return hn::Eq(load(values + cell), load(values + cell + step));
  }
};

struct ShadesAsNext {
  AtLeast opaque;
  SameAsNext same_light;
  HWY_INLINE Flags operator()(int cell) const {
    const Flags here = opaque(cell);
    return hn::AndNot(hn::Xor(here, opaque(cell + same_light.step)),
                      hn::Or(here, same_light(cell)));
  }
};

void classify_cells(const PaddedChunk& cells, int first_visible, int first_cube, int first_opaque,
                    CellMasks& masks) {
  const int first = masks.first_cell();
  const int end = masks.end_cell();
  if (first_visible < first_cube) {
    mark(first, end, masks.drawn, AtLeast{cells.blocks.data(), first_visible});
  }
  mark(first, end, masks.visible, AtLeast{cells.blocks.data(), first_cube});
  mark(first, end, masks.opaque, AtLeast{cells.blocks.data(), first_opaque});
}

void compare_cells(const PaddedChunk& cells, int first_opaque, int first, int end,
                   CellMasks& masks) {
  for (int axis = 0; axis < 3; ++axis) {
    mark(first, end, masks.same_block[axis], SameAsNext{cells.blocks.data(), axis_steps[axis]});
    mark(first, end, masks.same_shade[axis],
         ShadesAsNext{{cells.blocks.data(), first_opaque}, {cells.light.data(), axis_steps[axis]}});
  }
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

void compare(const BlockTable& blocks, const PaddedChunk& cells, int first, int end,
             CellMasks& masks, Simd simd) {
  TERRAPIN_DISPATCH(simd, compare_cells)(cells, blocks.first_opaque(), first, end, masks);
}

void shade(const BlockTable& blocks, int count, bool from_rows, ShadeBatch& batch, Simd simd) {
  TERRAPIN_DISPATCH(simd, shade_batch)(blocks.first_opaque(), count, from_rows, batch);
}

}  // namespace terrapin::meshing
#endif
