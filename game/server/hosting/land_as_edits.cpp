#include "server/hosting/land_as_edits.hpp"

#include <cassert>
#include "terrapin/world/far_land.hpp"

namespace terrapin::game {
namespace {

struct NoEdits final : EditStore {
  Result<std::vector<ChunkEdits>> read(ColumnPos /*column*/) const override { return {}; }
  void write(std::span<const ChunkEdits> /*chunks*/) override {}
};

Chunk with_edits(const Chunk& land, const PaletteCube& edits) {
  DenseCells cells;
  DenseCells edited;
  land.read(cells);
  edits.read(edited);
  std::ranges::transform(cells, edited, cells.begin(),
                         [](BlockId own, BlockId edit) { return edit == unedited ? own : edit; });
  return Chunk(cells);
}

// The block at a height, and how far up that lasts. It drops the runs that lie below.
std::pair<BlockId, int> follow_runs(std::span<const FarRun>& runs, int y) {
  while (!runs.empty() && runs.front().top < y) {
    runs = runs.subspan(1);
  }
  if (runs.empty()) {
    return {air, most_y};
  }
  return runs.front().bottom > y ? std::pair(air, runs.front().bottom - 1)
                                 : std::pair<BlockId, int>(runs.front().block, runs.front().top);
}

void add_differences(std::span<const FarRun> real, std::span<const FarRun> open, int floor_y,
                     int cell, EditSummary& summary) {
  constexpr std::uint8_t whole = 255;
  constexpr std::uint8_t none = 0;
  for (int y = floor_y; !real.empty() || !open.empty();) {
    const auto [block, own_top] = follow_runs(real, y);
    const auto [open_block, open_top] = follow_runs(open, y);
    const auto top = static_cast<std::int16_t>(std::min(own_top, open_top));
    if (block != open_block && !summary.empty() && summary.back().cell == cell &&
        summary.back().top + 1 == y && summary.back().block == block) {
      summary.back().top = top;
    } else if (block != open_block) {
      summary.push_back({static_cast<std::uint16_t>(cell), static_cast<std::int16_t>(y), top, block,
                         block != air ? whole : none, block != air ? none : whole});
    }
    y = top + 1;
  }
}

}  // namespace

LandAsEdits::LandAsEdits(const World& world)
    : blocks_(world.blocks()),
      land_(world.generator()),
      edits_(world.store()),
      open_land_(wire::make_open_land(wire::OpenLand::of(land_))) {}

Result<std::vector<ChunkEdits>> LandAsEdits::read(ColumnPos column) const {
  const Result<std::vector<ChunkEdits>> stored = edits_.read(column);
  if (!stored) {
    return fail(stored.error());
  }
  const int lowest = chunk_of(land_.limits().min).y;
  std::vector<Chunk> stack(chunk_of(land_.limits().max).y - lowest + 1);
  std::vector<PlacedEntity> signs;
  land_.generate_with_entities({column.x, lowest, column.z}, stack, signs);
  std::vector<ChunkEdits> chunks;
  for (int i = 0; i < std::ssize(stack); ++i) {
    const ChunkPos pos{column.x, lowest + i, column.z};
    const auto found = std::ranges::find(*stored, pos, &ChunkEdits::pos);
    const ChunkEdits edits = found != stored->end() ? *found : ChunkEdits();
    const auto cells =
        std::make_shared<const Chunk>(edits.cells ? with_edits(stack[i], *edits.cells) : stack[i]);
    BlockEntities own;
    for (const auto& [cell, text] : signs) {
      if (chunk_of(cell) == pos && (!edits.cells || edits.cells->get(local_of(cell)) == unedited)) {
        own.emplace(local_of(cell).index(), text);
      }
    }
    if (!cells->is_uniform() || cells->get({}) != air) {
      chunks.push_back({pos, cells,
                        edits.entities ? edits.entities
                                       : std::make_shared<const BlockEntities>(std::move(own))});
    }
  }
  return chunks;
}

Result<EditSummary> LandAsEdits::summarize(TilePos tile) const {
  const FarLand open = must(survey_tile(blocks_, *open_land_, NoEdits(), tile));
  return survey_tile(blocks_, land_, edits_, tile).map([&](const FarLand& real) {
    EditSummary summary;
    for (int cell = 0; cell < chunk_area; ++cell) {
      const int index = FarLand::index(cell % chunk_size, cell / chunk_size);
      add_differences(real.at(index), open.at(index), real.floor_y, cell, summary);
    }
    return summary;
  });
}

Result<std::vector<ColumnPos>> LandAsEdits::list_columns(const Box& region) const {
  std::vector<ColumnPos> columns;
  for_each_chunk({region.min, {region.max.x, region.min.y, region.max.z}},
                 [&](ChunkPos pos) { columns.push_back(column_of(pos)); });
  std::ranges::sort(columns);
  return columns;
}

void LandAsEdits::write(std::span<const ChunkEdits> /*chunks*/) {
  assert(false && "it is only read");
}

}  // namespace terrapin::game
