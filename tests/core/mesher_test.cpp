#include "terrapin/mesh/mesher.hpp"

#include "core/every_simd.hpp"
#include "mesh/gather.hpp"
#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

struct Corner {
  int occlusion = 0;
  int light = 0;
  bool operator==(const Corner&) const = default;
};

struct UnitFace {
  BlockId block = air;
  std::array<Corner, 4> corners;
  bool operator==(const UnitFace&) const = default;
};

// By cell and face; air where there is none.
using Faces = std::vector<UnitFace>;

int slot_of(BlockPos p, Face face) {
  return local_of(p).index() * face_count + index_of(face);
}

BlockPos along(int axis, int cells) {
  BlockPos step;
  step[axis] = cells;
  return step;
}

// 27 chunks and their light, read one cell at a time.
struct Scene {
  explicit Scene(BlockId everywhere = air) {
    chunks.fill(Chunk(everywhere));
    light.fill(LightField(open_sky.packed()));
  }

  static int cube_of(BlockPos p) {
    return Neighbourhood::slot({chunk_of(p).x, chunk_of(p).y, chunk_of(p).z});
  }
  static void paint(std::array<PaletteCube, 27>& cubes, const Box& box, int value) {
    for_each_cell(box, [&](BlockPos p) {
      cubes[cube_of(p)].set(local_of(p), static_cast<std::uint16_t>(value));
    });
  }
  BlockId block_at(BlockPos p) const { return chunks[cube_of(p)].get(local_of(p)); }
  bool opaque(BlockPos p) const { return table->traits(block_at(p)).opaque(); }

  Corner shade(BlockPos before, BlockPos u, BlockPos v) const {
    std::vector<BlockPos> open{before};
    for (const BlockPos side : {before + u, before + v}) {
      if (!opaque(side)) {
        open.push_back(side);
      }
    }
    if (open.size() > 1 && !opaque(before + u + v)) {
      open.push_back(before + u + v);
    }
    const int count = static_cast<int>(open.size());
    Corner corner{4 - count};
    for (int shift = 0; shift < 16; shift += 4) {
      int sum = 0;
      for (const BlockPos p : open) {
        sum += light[cube_of(p)].get(local_of(p)) >> shift & 15;
      }
      corner.light |= (2 * sum + count) / (2 * count) << shift;
    }
    return corner;
  }

  // Of the top corner that four cells share. The table's one liquid has one state.
  int sinking(BlockPos p, int east, int south) const {
    bool is_full = false;
    for_each_cell(
        {p + BlockPos{east - 1, 0, south - 1}, p + BlockPos{east, 0, south}}, [&](BlockPos q) {
          is_full |= block_at(q) == block_at(p) &&
                     (opaque(q + along(1, 1)) || block_at(q + along(1, 1)) == block_at(p));
        });
    return is_full ? 0 : 2;
  }
  Corner corner_of(BlockPos p, Face face, int i) const {
    Corner corner = shade(p + normal_of(face), along(u_axis_of(face), i % 2 * 2 - 1),
                          along(v_axis_of(face), i / 2 * 2 - 1));
    if (table->traits(block_at(p)).surface == Surface::liquid) {
      const BlockPos at = along(axis_of(face), is_positive(face) ? 1 : 0) +
                          along(u_axis_of(face), i % 2) + along(v_axis_of(face), i / 2);
      corner.occlusion = at.y == 1 ? sinking(p, at.x, at.z) : 0;
    }
    return corner;
  }

  Faces mesh_plainly() const {
    Faces faces(chunk_cells * face_count);
    for_each_cell(whole_chunk, [&](BlockPos p) {
      for (const Face face : all_faces) {
        const BlockPos before = p + normal_of(face);
        if (table->traits(block_at(p)).surface == Surface::none || opaque(before) ||
            block_at(before) == block_at(p)) {
          continue;
        }
        faces[slot_of(p, face)].block = block_at(p);
        for (int i = 0; i < 4; ++i) {
          faces[slot_of(p, face)].corners[i] = corner_of(p, face, i);
        }
      }
    });
    return faces;
  }

  static Neighbourhood all_of(const std::array<PaletteCube, 27>& cubes) {
    Neighbourhood around;
    std::ranges::transform(cubes, around.cubes.begin(), [](const auto& cube) { return &cube; });
    return around;
  }

  ChunkMesh mesh(Simd simd = Simd::best) const {
    const auto padded = std::make_unique<PaddedChunk>();
    gather(*table, all_of(chunks), all_of(light), Border::open, *padded, simd);
    ChunkMesh made;
    mesh_chunk(*table, *padded, made, simd);
    return made;
  }

  std::shared_ptr<const BlockTable> table = blocks();
  std::array<Chunk, 27> chunks;
  std::array<LightField, 27> light;
};

// Cuts a quad into its cells. That is right only if its shading is constant along each merge.
void unmerge(const Quad& quad, Faces& faces) {
  UnitFace unit{quad.block};
  for (int i = 0; i < 4; ++i) {
    unit.corners[i] = {
        quad.block == block("water") ? quad.occlusion >> 4 * i & 15 : quad.occlusion >> 2 * i & 3,
        quad.light[i]};
  }
  const auto& c = unit.corners;
  ASSERT_TRUE(quad.width() == 1 || (c[0] == c[1] && c[2] == c[3]));
  ASSERT_TRUE(quad.height() == 1 || (c[0] == c[2] && c[1] == c[3]));
  const BlockPos first{quad.cell().x, quad.cell().y, quad.cell().z};
  const Box cells{first, first + along(u_axis_of(quad.face()), quad.width() - 1) +
                             along(v_axis_of(quad.face()), quad.height() - 1)};
  ASSERT_TRUE(whole_chunk.contains(cells));
  for_each_cell(cells, [&](BlockPos p) {
    ASSERT_EQ(faces[slot_of(p, quad.face())].block, air) << "drawn twice: " << p;
    faces[slot_of(p, quad.face())] = unit;
  });
}

void expect_plain_faces(const Scene& scene) {
  const Faces expected = scene.mesh_plainly();
  on_every_simd([&](Simd simd) {
    const ChunkMesh mesh = scene.mesh(simd);
    ASSERT_EQ(mesh.quads.size(), mesh.groups.total());
    Faces faces(expected.size());
    for (std::uint32_t i = 0; i < mesh.quads.size(); ++i) {
      const int group =
          QuadGroups::group(scene.table->traits(mesh.quads[i].block).surface, mesh.quads[i].face());
      ASSERT_TRUE(mesh.groups.starts[group] <= i && i < mesh.groups.starts[group + 1]);
      unmerge(mesh.quads[i], faces);
    }
    EXPECT_EQ(std::ranges::mismatch(faces, expected).in1 - faces.begin(), std::ssize(faces));
  });
}

TEST(Mesher, EqualsAPlainMesherOnRandomScenes) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scene scene(any_block(dice));
    const Box padded = whole_chunk.grown(1);
    const int size = std::array{1, 3, 12, 40}[seed % 4];
    for (int i = 0, count = dice.between(1, 3000 / size / size + 12); i < count; ++i) {
      Scene::paint(scene.chunks, any_box(dice, padded, size),
                   dice.unit() < 0.3F ? air : any_block(dice));
      Scene::paint(scene.light, any_box(dice, padded, size), dice.between(0, 65535));
    }
    expect_plain_faces(scene);
  }
}

// What the other layers hold from before must not matter.
TEST(Mesher, GatheringOnlyLayersWithFacesChangesNothing) {
  Dice dice(6);
  const auto padded = std::make_unique<PaddedChunk>();
  int layers_left_out = 0;
  for (int round = 0; round < 40; ++round) {
    Scene scene;
    const Box all = whole_chunk.grown(1);
    const int ground_y = dice.between(-2, chunk_size);
    Scene::paint(scene.chunks, {all.min, {chunk_size, ground_y, chunk_size}}, block("stone"));
    for (int count = round % 5; count > 0; --count) {
      Box box = any_box(dice, all, 3);
      const int axis = dice.between(0, 5);
      if (axis < 3) {  // in a neighbour, or just inside
        box.min[axis] = box.max[axis] = std::array{-1, 0, 31, 32}[dice.between(0, 3)];
      }
      Scene::paint(scene.chunks, box, dice.between(0, 1) == 0 ? air : any_block(dice));
      Scene::paint(scene.light, any_box(dice, all, 20), dice.between(0, 65535));
    }
    std::ranges::generate(padded->blocks, [&] { return dice.between(0, 40); });
    std::ranges::generate(padded->light, [&] { return dice.between(0, 65535); });
    const ChunkMesh expected = scene.mesh();
    on_every_simd([&](Simd simd) {
      const FacedLayers layers = gather_faced(*scene.table, Scene::all_of(scene.chunks),
                                              Scene::all_of(scene.light), *padded, simd);
      ChunkMesh made;
      mesh_layers(*scene.table, *padded, layers, made, simd);
      EXPECT_EQ(made.groups.starts, expected.groups.starts) << round;
      EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(made.quads)),
                                     std::as_bytes(std::span(expected.quads))))
          << round;
      layers_left_out += layers.low + chunk_size - 1 - layers.high;
    });
  }
  EXPECT_GT(layers_left_out, 40 * 10);
}

TEST(Mesher, SeesOneBlockInEachOfTheTwentySixNeighbours) {
  for_each_cell(Neighbourhood::offsets, [](BlockPos offset) {
    SCOPED_TRACE(to_string(offset));
    Scene scene;
    scene.chunks[Scene::cube_of({})] = Chunk(block("stone"));
    const std::size_t alone = scene.mesh().quads.size();
    const auto coordinate = [](int side) { return std::array{-1, 16, chunk_size}[side + 1]; };
    const BlockPos p{coordinate(offset.x), coordinate(offset.y), coordinate(offset.z)};
    Scene::paint(scene.chunks, {p, p}, offset == BlockPos{} ? air : block("dirt"));
    EXPECT_GT(scene.mesh().quads.size(), alone);
    expect_plain_faces(scene);
  });
}

TEST(Mesher, AnEvenlyLitCubeIsSixQuads) {
  Scene scene;
  Scene::paint(scene.chunks, whole_chunk, block("stone"));
  EXPECT_EQ(scene.mesh().quads.size(), 6);
}

TEST(Mesher, ACheckerboardOfSeeThroughBlocksShowsEveryFace) {
  Scene scene;
  const std::array pair{block("glass"), block("water")};
  for_each_cell(whole_chunk, [&](BlockPos p) {
    Scene::paint(scene.chunks, {p, p}, pair[(p.x + p.y + p.z) % 2]);
  });
  EXPECT_EQ(scene.mesh().quads.size(), chunk_cells * face_count);
}

TEST(Mesher, AnAbsentNeighbourIsOpenOrClosedAsItIsTold) {
  const Chunk stone(block("stone"));
  Neighbourhood alone;
  alone[{0, 0, 0}] = &stone;
  const auto padded = std::make_unique<PaddedChunk>();
  ChunkMesh mesh;
  for (const Border border : {Border::open, Border::closed}) {
    gather(*blocks(), alone, {}, border, *padded);
    mesh_chunk(*blocks(), *padded, mesh);
    EXPECT_EQ(mesh.quads.size(), border == Border::open ? 6 : 0);
  }
}

}  // namespace
}  // namespace terrapin::test
