// Real workers and a real file against a plain model. It also runs under the thread sanitiser.
#include <thread>
#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::test {
namespace {

TEST(Threads, EditsTravelEvictionAndReopeningAgreeWithAPlainModel) {
  const TempFolder folder;
  const Box area{{-40, -20, -40}, {40, 40, 40}};
  const auto jobs = make_thread_pool(3);
  Dice dice(1);
  std::optional<Volume> model;
  for (int visit = 0; visit < 4; ++visit) {
    const auto file = must(WorldFile::open(folder / "world", blocks(), {1}));
    World world({blocks(), generator("overworld"), file, jobs});
    world.set_mesh_sink(std::make_shared<MemorySink>());
    const auto read = [&] {
      must(world.load(area, Readiness::blocks));
      return must(Volume::read(world, area));
    };
    model = model ? model : read();
    for (int step = 0; step < 40; ++step) {
      const Box box = any_box(dice, area, 30);
      const BlockId block = any_block(dice);
      must(world.load(box, Readiness::blocks));
      must(world.edit().fill(box, block));
      for_each_cell(box, [&](BlockPos p) { (*model)[p - area.min] = block; });
      const int choice = dice.between(0, 9);
      if (choice < 3) {
        world.set_viewer({.camera = {{150 * choice * choice, 10, 0}},
                          .view_metres = 150,
                          .full_detail_metres = 32,
                          .far_cell_pixels = 64},
                         step % 2);
      } else if (choice == 3) {
        world.remove_viewer(step % 2);
      } else if (choice == 4) {
        must(file->save());
      } else if (choice == 5) {
        ASSERT_TRUE(read() == model) << visit << " " << step;
      }
      must(world.update());
      world.draw_list(step % 2);
    }
    // The summaries that the workers made meanwhile are those of the edits as they are now.
    const TilePos tile{1, 0, 0};
    std::array<EditSummary, 4> columns;
    for (int i = 0; i < 4; ++i) {
      columns[i] = summarize_column(must(file->read({tile.child(i).x, tile.child(i).z})));
    }
    ASSERT_TRUE(must(file->summarize(tile)) == summarize_children(columns));
    ASSERT_TRUE(read() == model) << visit;
  }
}

TEST(Threads, AWorldMayBeHandedFromOneThreadToAnother) {
  World world(config("flat", make_thread_pool(2)));
  const AreaId area = must(world.hold_area({whole_chunk, Readiness::meshed}));
  for (int x = 0; x < 4; ++x) {
    std::jthread([&] {
      must(world.settle());
      put(world, {x, 0, 0}, "lamp");
      must(world.update());
    }).join();
    EXPECT_EQ(world.cell_at({x, 0, 0}).block, block("lamp"));
  }
  must(world.settle());
  EXPECT_TRUE(world.is_area_ready(area));
}

}  // namespace
}  // namespace terrapin::test
