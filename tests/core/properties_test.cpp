// The properties whose failures are worth shrinking.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "render/range_allocator.hpp"
#include "store/deltas.hpp"

namespace terrapin::test {
namespace {

RC_GTEST_PROP(Coords, AChunkAndALocalPositionMakeTheCell, (int x, int y, int z)) {
  const LocalPos local = local_of({x, y, z});
  RC_ASSERT(
      (origin_of(chunk_of({x, y, z})) + BlockPos{local.x, local.y, local.z} == BlockPos{x, y, z}));
}

RC_GTEST_PROP(EditCodec, DecodesWhatItEncoded,
              (const std::vector<std::array<std::uint16_t, 3>>& runs)) {
  DenseCells cells;
  cells.fill(unedited);
  for (const auto& [start, length, value] : runs) {
    std::fill_n(&cells[start % 30000], length % 2000, value % 500);
  }
  const std::string bytes =
      encode_delta(PaletteCube(cells), [](BlockId block) { return block + 1; });
  DenseCells decoded;
  decode_delta(bytes, [](std::uint32_t number) { return static_cast<BlockId>(number - 1); })
      .value()
      .read(decoded);
  RC_ASSERT(std::ranges::equal(decoded, cells));
}

RC_GTEST_PROP(RangeAllocator, NeverOverlapsAndJoinsAllAgain,
              (const std::vector<std::uint8_t>& steps)) {
  constexpr std::uint32_t size = 1500;
  render::RangeAllocator allocator(size);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> held;
  for (const std::uint32_t step : steps) {
    if (step % 3 == 0 && !held.empty()) {
      std::swap(held[step % held.size()], held.back());
      allocator.free(held.back().first, held.back().second);
      held.pop_back();
    } else if (const auto start = allocator.allocate(step + 1)) {
      const auto overlaps = [&](const auto& other) {
        return *start < other.first + other.second && other.first <= *start + step;
      };
      RC_ASSERT(*start + step < size && std::ranges::none_of(held, overlaps));
      held.emplace_back(*start, step + 1);
    }
  }
  for (const auto& [start, length] : held) {
    allocator.free(start, length);
  }
  RC_ASSERT(allocator.allocate(size).has_value());
}

TEST(RangeAllocator, TakesTheSmallestGapThatFits) {
  render::RangeAllocator allocator(100);
  allocator.allocate(100);
  allocator.free(0, 30);
  allocator.free(40, 5);
  allocator.free(60, 12);
  EXPECT_EQ(allocator.allocate(10), 60);
  EXPECT_EQ(allocator.allocate(31), std::nullopt);
}

}  // namespace
}  // namespace terrapin::test
