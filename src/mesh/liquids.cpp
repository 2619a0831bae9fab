// Each corner of a surface is as high as the highest of the four cells that share it, so surfaces
// meet without a gap. A merged quad stays whole if all of it sinks alike, as a sea's does.
#include "mesh/liquids.hpp"

#include <bit>

#include "base/scratch.hpp"
#include "terrapin/voxel/liquid.hpp"
#include "voxel/brim.hpp"

namespace terrapin::meshing {
namespace {

static_assert(QuadGroups::group(Surface::liquid, Face::north) == QuadGroups::count - 1);

class LiquidShaper {
 public:
  LiquidShaper(const BlockTable& blocks, const PaddedChunk& cells, std::vector<Quad>& out)
      : blocks_(blocks), cells_(cells), out_(out) {}

  void add(Quad whole) {
    const Face face = whole.face();
    const LocalPos first = whole.cell();
    Box covered{{first.x, first.y, first.z}, {first.x, first.y, first.z}};
    covered.max[u_axis_of(face)] += whole.width() - 1;
    covered.max[v_axis_of(face)] += whole.height() - 1;
    if (face == Face::up && is_calm(covered, whole.block)) {
      whole.occlusion =
          static_cast<std::uint16_t>(0x1111 * (16 - blocks_.traits(whole.block).liquid.sixteenths));
      out_.push_back(whole);
      return;
    }
    const std::size_t start = out_.size();
    bool is_plain = true;
    for_each_cell(covered, [&](BlockPos p) {
      is_plain = add_cell(p, face, whole.light) && out_.back().occlusion == 0 && is_plain;
    });
    if (is_plain) {
      whole.occlusion = 0;
      out_.resize(start);
      out_.push_back(whole);
    }
  }

  // Flow does not fill its cell, so it has a surface even under a roof.
  void add_roofed(const CellMasks& masks) {
    for (int row = masks.first_row(); row < masks.end_row(); ++row) {
      const int first = PaddedChunk::index({0, row / chunk_size, row % chunk_size});
      for (std::uint32_t left = masks.visible.row(first) & ~masks.opaque.row(first) &
                                masks.opaque.row(first + axis_steps[1]);
           left != 0; left &= left - 1) {
        const int x = std::countr_zero(left);
        if (const std::uint16_t light = cells_.light[first + x];
            blocks_.traits(cells_.blocks[first + x]).liquid.flowing) {
          add_cell({x, row / chunk_size, row % chunk_size}, Face::up, {light, light, light, light});
        }
      }
    }
  }

 private:
  BlockId at(BlockPos p) const { return cells_.blocks[PaddedChunk::index(p)]; }
  bool is_alike(BlockId a, BlockId b) const {
    return blocks_.default_of(a) == blocks_.default_of(b);
  }

  // In sixteenths; 0 if the cell does not hold this liquid.
  int height(BlockPos p, BlockId liquid) const {
    const BlockId block = at(p);
    if (block != liquid && !is_alike(block, liquid)) {
      return 0;
    }
    const BlockId above = at(p + normal_of(Face::up));
    return above != air && is_brimful(blocks_, block, above)
               ? 16
               : blocks_.traits(block).liquid.sixteenths;
  }

  // Whether no cell of a level box, or beside it, stands higher than its own state does.
  bool is_calm(const Box& box, BlockId liquid) const {
    const int own = blocks_.traits(liquid).liquid.sixteenths;
    bool calm = true;
    for_each_cell({box.min - BlockPos{1, 0, 1}, box.max + BlockPos{1, 0, 1}},
                  [&](BlockPos p) { calm = calm && height(p, liquid) <= own; });
    return calm;
  }

  // False if more of the liquid hides that face.
  bool add_cell(BlockPos p, Face face, const std::array<std::uint16_t, 4>& light) {
    Quad quad{Quad::make_shape(LocalPos{p.x, p.y, p.z}.index(), 1, 1, face), at(p), 0, light};
    if (is_alike(at(p + normal_of(face)), quad.block)) {
      return false;
    }
    for (int corner = 0; corner < 4; ++corner) {
      BlockPos lift = is_positive(face) ? normal_of(face) : BlockPos{};
      lift[u_axis_of(face)] = corner & 1;
      lift[v_axis_of(face)] = corner >> 1;
      int top = lift.y == 1 ? 0 : 16;
      for (int i = 0; i < 4; ++i) {
        top =
            std::max(top, height(p + BlockPos{lift.x - (i & 1), 0, lift.z - (i >> 1)}, quad.block));
      }
      quad.occlusion |= static_cast<std::uint16_t>((16 - top) << 4 * corner);
    }
    out_.push_back(quad);
    return true;
  }

  const BlockTable& blocks_;
  const PaddedChunk& cells_;
  std::vector<Quad>& out_;
};

struct Flooded {
  PaddedChunk cells;
};

}  // namespace

const PaddedChunk* flood_wet_shapes(const BlockTable& blocks, const PaddedChunk& cells,
                                    const CellMasks& masks) {
  const int end = blocks.first_visible() == blocks.first_cube() ? 0 : masks.end_cell();
  PaddedChunk* flooded = nullptr;
  for (int first = masks.first_cell() & ~63; first < end; first += 64) {
    for (std::uint64_t left = masks.drawn.load(first / 8) & ~masks.visible.load(first / 8);
         left != 0; left &= left - 1) {
      const int cell = first + std::countr_zero(left);
      const BlockId liquid =
          cell >= masks.first_cell() && cell < end ? blocks.liquid_in(cells.blocks[cell]) : air;
      if (liquid != air) {
        flooded = flooded != nullptr ? flooded : &(scratch<Flooded>().cells = cells);
        flooded->blocks[cell] = liquid;
      }
    }
  }
  return flooded;
}

void shape_liquids(const BlockTable& blocks, const PaddedChunk& cells, const CellMasks& masks,
                   ChunkMesh& mesh) {
  const QuadGroups before = mesh.groups;
  const std::uint32_t first = before.starts[QuadGroups::group(Surface::liquid, Face::east)];
  auto& cubes = scratch<std::vector<Quad>>();
  cubes.assign(mesh.quads.begin() + first, mesh.quads.end());
  mesh.quads.resize(first);
  LiquidShaper shaper(blocks, cells, mesh.quads);
  for (const Face face : all_faces) {
    const int group = QuadGroups::group(Surface::liquid, face);
    for (std::uint32_t i = before.starts[group]; i < before.starts[group + 1]; ++i) {
      shaper.add(cubes[i - first]);
    }
    // Flow always has a face towards what feeds it, or towards air.
    if (face == Face::up && std::ranges::any_of(cubes, [&](const Quad& quad) {
          return blocks.traits(quad.block).liquid.flowing;
        })) {
      shaper.add_roofed(masks);
    }
    mesh.groups.starts[group + 1] = static_cast<std::uint32_t>(mesh.quads.size());
  }
}

}  // namespace terrapin::meshing
