// Small saves of other games, written for tests.
#pragma once

#include <fmt/format.h>

#include <mutex>

#include "support/anvil_writer.hpp"
#include "support/files.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::test {

/// Minecraft's name for a cell; empty for air.
using NameAt = std::function<std::string(BlockPos)>;

/// Between two heights, which are those of whole sections.
inline AnvilChunkRecipe make_anvil_chunk(int x, int z, const NameAt& name_at, int low = 48,
                                         int high = 79,
                                         AnvilVersion version = AnvilVersion::v1_21) {
  AnvilChunkRecipe chunk{x, z, version, {version == AnvilVersion::v1_2 ? "0:0" : "air"}};
  std::map<std::string, std::uint16_t> indices{{"", 0}};
  for_each_cell({{16 * x, low, 16 * z}, {16 * x + 15, high, 16 * z + 15}}, [&](BlockPos p) {
    const auto [entry, is_new] = indices.try_emplace(name_at(p), chunk.palette.size());
    if (is_new) {
      chunk.palette.push_back(entry->first);
    }
    chunk.sections[p.y >> 4].push_back(entry->second);
  });
  return chunk;
}

/// Grass on stone, at heights from 66 to 69 that are not those of a flat world.
inline int hill_height(int x, int z) {
  return 66 + ((x >> 4) & 1) + ((z >> 4) & 1) * 2;
}
inline std::string hill_at(BlockPos p) {
  if (p.y > hill_height(p.x, p.z)) {
    return "";
  }
  return p.y == hill_height(p.x, p.z) ? "grass_block" : "stone";
}

inline void write_region(const std::filesystem::path& folder,
                         const std::vector<AnvilChunkRecipe>& chunks) {
  std::map<std::string, RegionWriter> regions;
  for (const AnvilChunkRecipe& chunk : chunks) {
    regions[fmt::format("r.{}.{}.mca", chunk.x >> 5, chunk.z >> 5)].add(chunk);
  }
  std::filesystem::create_directories(folder);
  for (const auto& [name, region] : regions) {
    write_file(folder / name, region.bytes);
  }
}

inline void write_level_dat(const std::filesystem::path& save, const std::string& entries) {
  write_file(save / "level.dat", gzip_of(nbt::compound("", nbt::compound("Data", entries))));
}

inline std::string player_entries(const glm::dvec3& feet,
                                  const std::string& dimension = "minecraft:overworld") {
  return nbt::doubles("Pos", {feet.x, feet.y, feet.z}) + nbt::floats("Rotation", {-90, 20}) +
         nbt::text("Dimension", dimension);
}

/// 2 x 2 chunks of hills from the origin, with a sign at 3 67 4 and a brick tower at 20 20, up to
/// y = 95. The player is at 5.5 67 6.5. The Nether has one chunk, at 160 160.
inline void write_home_save(const std::filesystem::path& save) {
  const auto name_at = [](BlockPos p) -> std::string {
    if (p == BlockPos{3, 67, 4}) {
      return "oak_sign[rotation=4]";
    }
    return Box{{20, 70, 20}, {27, 95, 27}}.contains(p) ? "bricks" : hill_at(p);
  };
  std::vector<AnvilChunkRecipe> chunks(4);
  for (int i = 0; i < 4; ++i) {
    chunks[i] = make_anvil_chunk(i % 2, i / 2, name_at, 48, 95);
    chunks[i].biome = "desert";
  }
  chunks[0].block_entities = {
      nbt::integer("x", 3) + nbt::integer("y", 67) + nbt::integer("z", 4) +
      nbt::compound("front_text", nbt::texts("messages", {R"({"text":"§cHome"})", R"("é <b>")"}))};
  write_region(save / "region", chunks);
  write_region(
      save / "DIM-1/region",
      {make_anvil_chunk(
          10, 10, [](BlockPos p) { return p.y < 34 || p.y > 60 ? "netherrack" : ""; }, 0, 127)});
  write_level_dat(save, nbt::text("LevelName", "Home") + nbt::integer("RandomSeed", 7) +
                            nbt::compound("Player", player_entries({5.5, 67, 6.5})));
}

/// What a save has told.
struct SaveListener {
  SaveOptions options() {
    return {.threads = 1, .tell = [this](const Error& note) {
              const std::scoped_lock lock(mutex);
              heard += note.message + "\n";
            }};
  }
  std::string take() {
    const std::scoped_lock lock(mutex);
    return std::exchange(heard, {});
  }

  std::mutex mutex;
  std::string heard;
};

}  // namespace terrapin::test
