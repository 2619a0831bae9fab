#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::test {
namespace {

constexpr int height = 2 * chunk_size;

// Scattered cells, or boxes too.
ChunkEdits any_edits(Dice& dice, ChunkPos pos) {
  DenseCells cells;
  cells.fill(unedited);
  const int most_across = std::array{1, 1, 3, 14}[dice.between(0, 3)];
  for (int count = dice.between(1, 150); count > 0; --count) {
    const BlockId block = dice.between(0, 3) == 0 ? air : any_block(dice);
    for_each_cell(any_box(dice, whole_chunk, most_across),
                  [&](BlockPos p) { cells[local_of(p).index()] = block; });
  }
  return {pos, std::make_shared<const PaletteCube>(cells)};
}

// A metre at a time, straight from the definition.
EditSummary plain_parent(const std::array<EditSummary, 4>& children) {
  std::vector<std::array<EditRun, 4>> metres(chunk_area * height);
  for (int child = 0; child < 4; ++child) {
    for (const EditRun& run : children[child]) {
      const int x = run.cell % chunk_size + child % 2 * chunk_size;
      const int z = run.cell / chunk_size + child / 2 * chunk_size;
      for (int y = run.bottom; y <= run.top; ++y) {
        metres[(x / 2 + z / 2 * chunk_size) * height + y][x % 2 + z % 2 * 2] = run;
      }
    }
  }
  EditSummary parent;
  for (int i = 0; i < std::ssize(metres); ++i) {
    int placed = 0;
    int dug = 0;
    for (const EditRun& run : metres[i]) {
      placed += run.placed;
      dug += run.dug;
    }
    const auto y = static_cast<std::int16_t>(i % height);
    const EditRun own{static_cast<std::uint16_t>(i / height),
                      y,
                      y,
                      placed > 0 ? std::ranges::max(metres[i], {}, &EditRun::placed).block : air,
                      static_cast<std::uint8_t>(std::min(placed / 2, 255)),
                      static_cast<std::uint8_t>(dug / 4)};
    if (!parent.empty() && parent.back().top + 1 == y && parent.back().cell == own.cell &&
        parent.back().block == own.block && parent.back().placed == own.placed &&
        parent.back().dug == own.dug) {
      parent.back().top = y;
    } else if (own.placed >= 32 || own.dug >= 8) {
      parent.push_back(own);
    }
  }
  return parent;
}

EditSummary plain_summary(const EditStore& store, TilePos tile) {
  if (tile.level == 0) {
    return summarize_column(must(store.read({tile.x, tile.z})));
  }
  std::array<EditSummary, 4> children;
  for (int i = 0; i < 4; ++i) {
    children[i] = plain_summary(store, tile.child(i));
  }
  return plain_parent(children);
}

TEST(Summaries, OfAFileEqualPlainOnesWhenMadeWhenKeptAndAfterAnEdit) {
  const TempFolder folder;
  Dice dice(5);
  for (int round = 0; round < 3; ++round) {
    const auto file = must(WorldFile::open(folder / "world", blocks(), {1, "flat"}));
    for_each_cell(round == 0 ? Box{{0, 0, 0}, {4, 1, 4}} : Box{{round, 1, 0}, {round, 1, 0}},
                  [&](BlockPos p) {
                    file->write(std::array{any_edits(dice, {p.x, p.y, p.z})});
                  });
    for (const TilePos tile : {TilePos{3, 0, 0}, TilePos{2, 0, 0}, TilePos{1, 1, 0},
                               TilePos{0, 1, 0}, TilePos{0, 2, 3}, TilePos{0, 4, 4}}) {
      const EditSummary expected = plain_summary(*file, tile);
      EXPECT_FALSE(expected.empty());
      EXPECT_TRUE(must(file->summarize(tile)) == expected) << round << " " << tile.level;
    }
  }
}

}  // namespace
}  // namespace terrapin::test
