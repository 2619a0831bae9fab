#include "own_save.hpp"

#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <numeric>
#include <thread>

#include "support/anvil_writer.hpp"
#include "terrapin/content/translator.hpp"
#include "tools/single_player.hpp"

namespace terrapin::bench {
namespace {

// Our layers -4 to 7 become Minecraft's heights -64 to 319.
constexpr int lowest_layer = -4;
constexpr int layer_count = 12;
constexpr int raised_metres = 64;

struct OwnLand {
  std::shared_ptr<const Generator> generator;
  std::vector<std::string> names;  // Minecraft's, by BlockId
  ColumnPos offset;                // of the save's origin in our land
};

std::vector<std::string> list_minecraft_names(const Content& content) {
  Volume all({1, content.blocks->size(), 1});
  std::iota(all.cells.begin(), all.cells.end(), air);
  const Build build = must(Translator::create(content)).to_minecraft(all);
  std::vector<std::string> names(all.cells.size());
  std::ranges::transform(build.volume.cells, names.begin(), [&](BlockId index) {
    return build.palette[index].substr(build.palette[index].find(':') + 1);
  });
  return names;
}

std::string write_region(const OwnLand& land, int region_x, int region_z, const Box& chunks) {
  test::RegionWriter region;
  test::AnvilChunkRecipe chunk{.palette = land.names};
  for_each_cell(
      Box{{0, 0, 0}, {15, 0, 15}} + BlockPos{16 * region_x, 0, 16 * region_z},
      [&](BlockPos column) {
        const Box quarters =
            Box{{2 * column.x, 0, 2 * column.z}, {2 * column.x + 1, 0, 2 * column.z + 1}} & chunks;
        std::vector<Chunk> stack(layer_count);
        if (!quarters.empty()) {
          land.generator->generate(
              {column.x + land.offset.x, lowest_layer, column.z + land.offset.z}, stack);
        }
        for_each_cell(quarters, [&](BlockPos place) {
          chunk.x = place.x;
          chunk.z = place.z;
          for (int section = 0; section < 2 * layer_count; ++section) {
            std::vector<std::uint16_t>& cells = chunk.sections[section - raised_metres / 16];
            const BlockPos corner{16 * (place.x & 1), 16 * (section & 1), 16 * (place.z & 1)};
            cells.resize(4096);
            stack[section / 2].read(Box{{0, 0, 0}, {15, 15, 15}} + corner, cells, {16, 256});
          }
          region.add(chunk);
        });
      });
  return region.bytes;
}

}  // namespace

void write_own_save(const Content& content, const std::filesystem::path& folder, int chunks) {
  const glm::dvec3 spawn = must(game::SinglePlayer::open({})).player().body.position;
  const OwnLand land{must(make_generator({.seed = 1}, content.roles)),
                     list_minecraft_names(content), column_of(cell_of(spawn))};
  const Box all = Box{{0, 0, 0}, {chunks - 1, 0, chunks - 1}} - BlockPos{chunks / 2, 0, chunks / 2};
  std::vector<BlockPos> regions;
  for_each_cell({{all.min.x >> 5, 0, all.min.z >> 5}, {all.max.x >> 5, 0, all.max.z >> 5}},
                [&](BlockPos region) { regions.push_back(region); });
  std::filesystem::create_directories(folder / "region");
  std::atomic<std::size_t> taken = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  std::ranges::generate(threads, [&] {
    return std::jthread([&] {
      for (std::size_t i = taken++; i < regions.size(); i = taken++) {
        std::ofstream(folder / "region" / fmt::format("r.{}.{}.mca", regions[i].x, regions[i].z),
                      std::ios::binary)
            << write_region(land, regions[i].x, regions[i].z, all);
      }
    });
  });
  const glm::dvec3 feet = spawn - corner_of(origin_of({land.offset.x, 0, land.offset.z}));
  namespace nbt = test::nbt;
  const std::string player = nbt::doubles("Pos", {feet.x, feet.y + raised_metres, feet.z}) +
                             nbt::floats("Rotation", {0, 0});
  std::ofstream(folder / "level.dat", std::ios::binary)
      << test::gzip_of(nbt::compound("", nbt::compound("Data", nbt::compound("Player", player))));
}

}  // namespace terrapin::bench
