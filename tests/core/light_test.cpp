#include "core/every_simd.hpp"
#include "support/worlds.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::test {
namespace {

// Spot by spot, for shapes that are drawn in sixteenths.
bool covers(const BlockTraits& traits, Face side) {
  if (!traits.shape || traits.surface != Surface::opaque) {
    return false;
  }
  for (int spot = 0; spot < 256; ++spot) {
    glm::dvec3 at(is_positive(side) ? 1 : 0);
    at[(axis_of(side) + 1) % 3] = (spot % 16 + 0.5) / 16;
    at[(axis_of(side) + 2) % 3] = ((spot >> 4) + 0.5) / 16;
    if (std::ranges::none_of(traits.shape->boxes, [&](const ShapeBox& box) {
          return box.is_there(0) && glm::clamp(at, box.low, box.high) == at;
        })) {
      return false;
    }
  }
  return true;
}

// The rules, cell by cell with a queue. It is exact 15 cells inside its box, whose columns must be
// loaded up to open sky.
class PlainLight {
 public:
  PlainLight(const World& world, const Box& box)
      : box_(box),
        size_(box.max - box.min + BlockPos{1, 1, 1}),
        traits_(size_.x * size_.y * size_.z),
        levels_(traits_.size()) {
    BlockCursor cursor(world);
    for_each_cell({box.min, {box.max.x, box.min.y, box.max.z}}, [&](BlockPos p) {
      bool open = true;
      for (p.y = world.limits().max.y; p.y >= box.min.y; --p.y) {
        const BlockTraits& traits = world.blocks().traits(cursor.at(p).block);
        open = open && !traits.opaque() && traits.dimming == 0 && !covers(traits, Face::up) &&
               !covers(traits, Face::down);
        if (p.y <= box.max.y) {
          traits_[index(p)] = &traits;
          levels_[index(p)] = {open ? 15 : 0, traits.emits[0], traits.emits[1], traits.emits[2]};
        }
      }
    });
    for (int channel = 0; channel < 4; ++channel) {
      spread(channel);
    }
  }

  int packed(BlockPos p) const {
    const auto [sky, red, green, blue] = levels_[index(p)];
    return sky | red << 4 | green << 8 | blue << 12;
  }

 private:
  int index(BlockPos p) const {
    return p.x - box_.min.x + size_.x * (p.z - box_.min.z + size_.z * (p.y - box_.min.y));
  }

  void spread(int channel) {
    std::deque<BlockPos> queue;
    for_each_cell(box_, [&](BlockPos p) {
      if (levels_[index(p)][channel] > 1) {
        queue.push_back(p);
      }
    });
    for (; !queue.empty(); queue.pop_front()) {
      for (const Face face : all_faces) {
        const BlockPos next = queue.front() + normal_of(face);
        if (!box_.contains(next) || traits_[index(next)]->opaque() ||
            covers(*traits_[index(queue.front())], face) ||
            covers(*traits_[index(next)], opposite(face))) {
          continue;
        }
        if (const int level =
                levels_[index(queue.front())][channel] - 1 - traits_[index(next)]->dimming;
            level > levels_[index(next)][channel]) {
          levels_[index(next)][channel] = level;
          queue.push_back(next);
        }
      }
    }
  }

  Box box_;
  BlockPos size_;
  std::vector<const BlockTraits*> traits_;
  std::vector<std::array<int, 4>> levels_;
};

void expect_plain_light(World& world, const Box& box) {
  must(world.load(box));
  const PlainLight plain(world, box.grown(15));
  int wrong = 0;
  for_each_cell(box, [&](BlockPos p) {
    if (world.light_at(p)->packed() != plain.packed(p) && ++wrong < 4) {
      ADD_FAILURE() << "at " << p << std::hex << ": " << world.light_at(p)->packed() << " for "
                    << plain.packed(p);
    }
  });
}

TEST(Light, CrossesNoSideThatAShapeCoversWhole) {
  std::vector<BlockType> types(blocks()->types().begin() + 1, blocks()->types().end());
  const std::array forms{Form::slab,     Form::stairs, Form::door,
                         Form::trapdoor, Form::carpet, Form::fence};
  for (const Form form : forms) {
    types.push_back(make_form(form, "form_" + std::to_string(static_cast<int>(form)), {}));
  }
  const auto table = std::make_shared<const BlockTable>(must(BlockTable::create(types)));
  const BlockId stone = must(table->find("stone"));
  World world({.blocks = table,
               .generator = must(make_generator(
                   {1, "flat"}, {{"stone", stone}, {"soil", stone}, {"grass", stone}}))});
  const Box box{{-6, -3, -6}, {6, 8, 6}};
  must(world.load(box));
  Dice dice(7);
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 60; ++i) {
      const auto shape =
          static_cast<BlockId>(dice.between(table->first_visible(), table->first_cube() - 1));
      must(world.edit().fill(any_box(dice, box, 6), shape));
    }
    must(world.edit().set(any_cell(dice, box), must(table->find("lamp"))));
    expect_plain_light(world, box.grown(2));
  }
}

TEST(Light, EachStepCostsOneInEachChannel) {
  World world(config());
  put(world, {31, 0, 0}, "lamp");
  EXPECT_EQ(light(world, {31, 0, 0}), (Light{0, {15, 9, 3}}));
  EXPECT_EQ(light(world, {33, 1, -1}), (Light{15, {11, 5, 0}}));
  EXPECT_EQ(light(world, {45, 0, 0}), (Light{15, {1, 0, 0}}));
  put(world, {31, 0, 0}, "air");
  EXPECT_EQ(light(world, {33, 1, -1}), open_sky);
}

TEST(Light, SkyFallsDownAShaftForFreeUntilWaterDimsIt) {
  World world(config());
  fill(world, {{0, -200, 0}, {0, -1, 0}}, "air");
  EXPECT_EQ(light(world, {0, -200, 0}).sky, 15);
  put(world, {0, -100, 0}, "glass");
  EXPECT_EQ(light(world, {0, -200, 0}).sky, 15);
  put(world, {0, -100, 0}, "water");
  EXPECT_EQ(light(world, {0, -100, 0}).sky, 13);
  EXPECT_EQ(light(world, {0, -101, 0}).sky, 12);
  EXPECT_EQ(light(world, {0, -200, 0}).sky, 0);
}

TEST(Light, ARoofFarAboveShadesTheGroundWhicheverLoadsFirst) {
  World world(config());
  EXPECT_EQ(light(world, {0, 0, 0}).sky, 15);
  fill(world, {{-20, 760, -20}, {20, 760, 20}}, "stone");
  for (const int first_y : {0, 767, 300}) {
    EXPECT_EQ(light(world, {0, 0, 0}).sky, 0);
    EXPECT_EQ(light(world, {18, 0, 0}).sky, 12);
    world.trim();
    light(world, {0, first_y, 0});
  }
  fill(world, {{-20, 760, -20}, {20, 760, 20}}, "air");
  EXPECT_EQ(light(world, {0, 0, 0}).sky, 15);
}

TEST(Light, OnGeneratedLandIsTheSameTopFirstOrBottomFirst) {
  for (const bool top_first : {true, false}) {
    World world(config("overworld"));
    const int ground = world.generator().ground({0, 0}).height[0];
    for (int step = -4; step <= 4; ++step) {
      light(world, {0, ground + (top_first ? -32 : 32) * step, 0});
    }
    expect_plain_light(world, {{-20, ground - 30, -20}, {20, ground + 20, 20}});
  }
}

TEST(Light, RandomEditsAtBordersEqualARelightFromScratch) {
  constexpr Box corner{{-9, -9, -9}, {9, 9, 9}};
  for (int seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    WorldConfig settings = config();
    settings.simd = seed == 0 ? Simd::scalar : Simd::best;
    World world(settings);
    must(world.load(corner.grown(16)));
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < 12; ++i) {
        must(world.edit().fill(any_box(dice, corner, i % 2 == 0 ? 1 : 12),
                               dice.unit() < 0.3F ? air : any_block(dice)));
        must(world.load(any_box(dice, corner, 10)));
      }
      expect_plain_light(world, corner.grown(15));
    }
  }
}

// Players on different processors must light the same world alike.
TEST(Light, IsPinnedAtEveryVectorWidth) {
  on_every_simd([](Simd simd) {
    WorldConfig own = config("overworld");
    own.simd = simd;
    World world(own);
    const int ground = world.generator().ground({}).height[0];
    const Box box{{-20, ground - 40, -20}, {20, ground + 20, 20}};
    must(world.load(box));
    fill(world, {{-3, ground - 30, -3}, {9, ground, 2}}, "air");
    put(world, {0, ground - 30, 0}, "lamp");
    put(world, {5, ground - 4, 0}, "water");
    must(world.load(box));
    std::uint64_t sum = 0;
    for_each_cell(box, [&](BlockPos p) { sum = hash(sum, world.light_at(p)->packed()); });
    EXPECT_EQ(sum, 0x2844C7D2FF207AABU) << std::hex << "light 0x" << sum;
  });
}

}  // namespace
}  // namespace terrapin::test
