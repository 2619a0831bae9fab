// A flat world where things flow, fall and grow.
#pragma once

#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/voxel/block_forms.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin::test {

inline std::shared_ptr<const BlockTable> garden_blocks() {
  static const auto table = std::make_shared<const BlockTable>(must(BlockTable::create({
      {"stone"},
      {"dirt"},
      {"grass"},
      {"sand"},
      {"gravel"},
      {"obsidian"},
      {"cobblestone"},
      {"log"},
      {"leaves", {{.surface = Surface::cutout, .dimming = 1}}},
      {"glass", {{.surface = Surface::translucent}}},
      {"lamp", {{.emits = {0, 12, 3}}}},
      make_form(Form::plant, "sapling", {.surface = Surface::cutout}),
      make_form(Form::sign, "sign", {}),
      make_form(Form::fence, "fence", {}),
      make_form(Form::pane, "pane", {}),
      make_form(Form::slab, "slab", {}),
      make_form(Form::stairs, "stairs", {}),
      make_form(Form::trapdoor, "trapdoor", {}),
      make_liquid("water", {.dimming = 1}, 7),
      make_liquid("lava", {.emits = {15, 9, 3}, .liquid = {.wading = 0.25F}}, 3),
  })));
  return table;
}

inline BlockId id(std::string_view name) {
  return must(garden_blocks()->find(name));
}

inline BlockRoles garden_roles() {
  return {{"stone", id("stone")}, {"soil", id("dirt")},
          {"grass", id("grass")}, {"sand", id("sand")},
          {"snow", id("stone")},  {"water", id("water")},
          {"log", id("log")},     {"leaves", id("leaves")},
          {"lava", id("lava")},   {"falling_lava", id("lava[level=4]")}};
}

inline ProcessRules garden_rules() {
  return {.liquids = {{id("water"), 7, 2, true}, {id("lava"), 3, 6}},
          .contact = quench(garden_blocks(),
                            {{id("lava"), id("water"), id("obsidian"), id("cobblestone")}}),
          .falling = {id("sand"), id("gravel")},
          .creeping = {{id("grass"), id("dirt")}},
          .saplings = {{id("sapling"), must(make_tree_maker("oak", garden_roles()))}},
          .fertile = {id("grass"), id("dirt")},
          .creep_steps = 10,
          .sapling_steps = 20};
}

struct Garden {
  explicit Garden(ProcessRules rules = garden_rules(), const std::string& path = "",
                  const std::string& land = "flat")
      : file(must(WorldFile::open(path, garden_blocks(), {1, land}))),
        world({garden_blocks(), must(make_generator(file->recipe(), garden_roles())), file,
               make_inline_runner(), Simd::best,
               must(Processes::create(garden_blocks(), std::move(rules)))}) {}

  void run(int steps) {
    must(world.load(area, Readiness::blocks));
    for (; steps > 0; --steps) {
      world.step(area);
    }
  }
  void settle() {
    run(1);
    for (int step = 0; step < 20'000 && world.stats().waking > 0; ++step) {
      world.step(area);
    }
    EXPECT_EQ(world.stats().waking, 0);
  }
  void fill(const Box& box, std::string_view name) {
    must(world.load(area, Readiness::blocks));
    test::fill(world, box, name);
  }
  StepId put_as(AuthorId author, BlockPos pos, std::string_view name) {
    must(world.load(area, Readiness::blocks));
    Edit edit = world.transaction({author});
    must(edit.set(pos, id(name)));
    return must(edit.commit());
  }
  void put(BlockPos pos, std::string_view name) { fill({pos, pos}, name); }
  std::string at(BlockPos pos) const { return world.blocks().name(world.cell_at(pos).block); }
  std::vector<BlockId> cells(const Box& box) const {
    std::vector<BlockId> found;
    BlockCursor cursor(world);
    for_each_cell(box, [&](BlockPos p) { found.push_back(cursor.at(p).block); });
    return found;
  }
  /// In any state.
  int count(std::string_view name, const Box& box = {{-30, -6, -30}, {30, 24, 30}}) const {
    const BlockId type = id(name);
    return static_cast<int>(std::ranges::count_if(
        cells(box), [&](BlockId block) { return world.blocks().default_of(block) == type; }));
  }

  Box area{{-32, -32, -32}, {31, 127, 31}};
  std::shared_ptr<WorldFile> file;
  World world;
};

}  // namespace terrapin::test
