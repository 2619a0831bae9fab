// A world without a window: generate it, build on it, save, reopen, cast a ray and find a path.
//
//   headless [WORLD_FILE]
#include <iostream>
#include <terrapin/gen/generators.hpp>
#include <terrapin/nav/path.hpp>
#include <terrapin/store/world_file.hpp>
#include <terrapin/voxel/ray.hpp>
#include <terrapin/world/world.hpp>

namespace {

using namespace terrapin;

// The engine knows no block by name: the game brings its own, and casts them for the generator.
struct Land {
  explicit Land(const char* path)
      : file(must(WorldFile::open(path, blocks, {.seed = 7, .generator = "flat"}))) {}

  BlockId block(std::string_view name) const { return must(blocks->find(name)); }

  std::shared_ptr<const BlockTable> blocks = std::make_shared<BlockTable>(must(
      BlockTable::create({{"rock"}, {"loam"}, {"moss"}, {"beacon", {{.emits = {15, 9, 0}}}}})));
  std::shared_ptr<WorldFile> file;
  World world{{.blocks = blocks,
               .generator = must(make_generator(
                   file->recipe(),
                   {{"stone", block("rock")}, {"soil", block("loam")}, {"grass", block("moss")}})),
               .store = file}};
};

const Box site{{-8, -8, -8}, {8, 16, 8}};

void build(const char* path) {
  Land land(path);
  must(land.world.load(site));
  {
    Edit edit = land.world.edit();  // one transaction, until the end of this scope
    must(edit.fill({{0, 0, 0}, {0, 4, 0}}, land.block("rock")));
    must(edit.set({0, 5, 0}, land.block("beacon")));
  }
  must(land.file->save());
}

void visit(const char* path) {
  Land land(path);
  must(land.world.load(site));

  const RayResult ray = cast_ray(land.world, {0.5, 12, 0.5}, {0, -1, 0}, 100);
  std::cout << "the ray hit " << land.blocks->name(ray.block) << " after " << ray.distance_metres
            << " m\n";
  std::cout << "red light three cells away: " << int{land.world.light_at({3, 5, 0})->block[0]}
            << '\n';

  Pathfinder pathfinder;
  const Path& way = pathfinder.find(land.world, {-3, 0, 0}, {3, 0, 0});
  std::cout << "the way round the pillar has " << way.cells.size() << " cells\n";
}

}  // namespace

int main(int argc, char** argv) try {
  const char* path = argc > 1 ? argv[1] : "headless.terrapin";
  build(path);
  visit(path);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
