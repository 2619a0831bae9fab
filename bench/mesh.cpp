// The mesher against stb_voxel_render, on the same chunks. Ours gathers and meshes them as a world
// does; stb is handed all of the padded cells, and making those is not timed.
#include <deque>
#include <map>

#include "bench.hpp"
#include "peers.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

constexpr int rounds = 9;

// Chunks with their neighbours, copied out of worlds.
struct Samples {
  void add(const World& world, ChunkPos pos,
           std::map<ChunkPos, std::pair<const Chunk*, const LightField*>>& copied) {
    auto& [blocks, light] = scenes.emplace_back();
    for_each_cell(Neighbourhood::offsets, [&](BlockPos offset) {
      const ChunkPos other{pos.x + offset.x, pos.y + offset.y, pos.z + offset.z};
      if (!copied.contains(other)) {
        DenseCells levels;
        for_each_cell(box_of(other), [&](BlockPos p) {
          levels[local_of(p).index()] = world.light_at(p)->packed();
        });
        copied[other] = {&cubes.emplace_back(*world.chunk_at(other)), &cubes.emplace_back(levels)};
      }
      std::tie(blocks[offset], light[offset]) = copied[other];
    });
  }

  std::deque<PaletteCube> cubes;
  std::vector<std::pair<Neighbourhood, Neighbourhood>> scenes;
};

// Around the spawns of four seeds. A surface chunk holds some of the ground's top cells; a cave
// chunk lies below them all, and is not solid.
void collect(Samples& surface, Samples& caves) {
  for (const char* seed : {"1", "2", "3", "4"}) {
    const auto game = must(game::SinglePlayer::open({.seed = seed}));
    const ChunkPos spawn = chunk_of(cell_of(game.player().body.position));
    const Box area{origin_of({spawn.x - 4, -4, spawn.z - 4}),
                   origin_of({spawn.x + 4, 16, spawn.z + 4}) - BlockPos{1, 1, 1}};
    must(world_of(game).load(area.grown(chunk_size)));
    std::array<std::map<ChunkPos, std::pair<const Chunk*, const LightField*>>, 2> copied;
    for_each_chunk(area, [&](ChunkPos pos) {
      const auto [lowest, highest] =
          std::ranges::minmax(world_of(game).ground_at(column_of(pos))->height);
      if (box_of(pos).max.y >= lowest && box_of(pos).min.y <= highest) {
        surface.add(world_of(game), pos, copied[0]);
      } else if (pos.y == -4 && !world_of(game).chunk_at(pos)->is_uniform()) {
        caves.add(world_of(game), pos, copied[1]);
      }
    });
  }
}

Samples checkerboard(BlockId block) {
  DenseCells cells;
  for_each_cell(whole_chunk, [&](BlockPos p) {
    cells[local_of(p).index()] = (p.x + p.y + p.z) % 2 == 0 ? block : air;
  });
  Samples samples;
  Neighbourhood blocks;
  blocks.cubes.fill(&samples.cubes.emplace_back(cells));
  samples.scenes.assign(8, {blocks, {}});
  return samples;
}

// In microseconds a chunk.
struct MeshFigures {
  double packed = 0;  // ours, with its gathering
  double padded = 0;  // ours, from the cells that stb starts from
  double stb = 0;
};

// Each round goes through all the chunks, so that no branch predictor learns one by heart, and
// the two meshers take turns, so that they share the machine's noise.
MeshFigures measure(std::string_view name, const BlockTable& blocks, const Samples& samples) {
  const auto padded = std::make_unique<PaddedChunk>();
  StbMesher stb(blocks);
  ChunkMesh mesh;
  std::array<std::vector<double>, 3> times;
  std::array<std::size_t, 2> quads{};
  for (int round = 0; round < rounds; ++round) {
    MeshFigures sum;
    quads = {};
    for (const auto& scene : samples.scenes) {
      sum.packed +=
          seconds_for([&] { mesh_packed_chunk(blocks, scene.first, scene.second, mesh); });
      quads[0] += mesh.quads.size();
      gather(blocks, scene.first, scene.second, Border::open, *padded);
      stb.set_input(*padded);
      sum.stb += seconds_for([&] { quads[1] += stb.mesh(); });
    }
    for (const auto& scene : samples.scenes) {
      gather(blocks, scene.first, scene.second, Border::open, *padded);
      sum.padded += seconds_for([&] { mesh_chunk(blocks, *padded, mesh); });
    }
    times[0].push_back(sum.packed);
    times[1].push_back(sum.padded);
    times[2].push_back(sum.stb);
  }
  const std::size_t count = samples.scenes.size();
  const auto each = [&](int which) {
    return percentile(times[which], 0.5) * 1e6 / static_cast<double>(count);
  };
  const MeshFigures figures{each(0), each(1), each(2)};
  fmt::print("{:<13}{:>7}{:>9.1f}{:>9.1f}{:>9.1f}{:>8.2f}{:>11}{:>11}\n", name, count,
             figures.packed, figures.padded, figures.stb, figures.stb / figures.packed,
             quads[0] / count, quads[1] / count);
  return figures;
}

}  // namespace

void mesh() {
  const Content content = must(Content::load());
  Samples surface_chunks;
  Samples cave_chunks;
  collect(surface_chunks, cave_chunks);
  fmt::print("Meshing, microseconds a chunk\n{:<13}{:>7}{:>9}{:>9}{:>9}{:>8}{:>11}{:>11}\n", "",
             "chunks", "packed", "padded", "stb", "ratio", "our quads", "stb quads");
  const MeshFigures surface = measure("surface", *content.blocks, surface_chunks);
  const MeshFigures caves = measure("caves", *content.blocks, cave_chunks);
  const MeshFigures board =
      measure("checkerboard", *content.blocks, checkerboard(content.roles.at("stone")));
  fmt::print(
      R"({{"benchmark": "mesh", "ratio": {:.2f}, "ratio_with_gather": {:.2f}, "cave_ratio": {:.2f}, "checkerboard_ratio": {:.2f}, "ns_per_cell": {:.2f}, "peer_ns_per_cell": {:.2f}}})"
      "\n",
      surface.stb / surface.padded, surface.stb / surface.packed, caves.stb / caves.padded,
      board.stb / board.padded, surface.padded * 1000 / chunk_cells,
      surface.stb * 1000 / chunk_cells);
}

}  // namespace terrapin::bench
