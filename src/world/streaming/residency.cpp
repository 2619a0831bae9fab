#include "world/streaming/residency.hpp"

#include <fmt/format.h>

#include "terrapin/store/world_file.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::streaming {
namespace {

// Meshes need light one column further out, and that needs blocks one further, diagonals included.
// The rest keeps a viewer who paces over a border from loading the same columns again and again.
constexpr double block_slack_metres = 112;
constexpr double mesh_slack_metres = 32;

class Nothing final : public Generator, public EditStore {
 public:
  explicit Nothing(const Box& limits) : limits_(limits) {}

  Box limits() const override { return limits_; }
  void generate(ChunkPos, std::span<Chunk>) const override {}
  Result<std::vector<ChunkEdits>> read(ColumnPos) const override { return {}; }
  void write(std::span<const ChunkEdits>) override {}

 private:
  Box limits_;
};

WorldConfig with_defaults(WorldConfig config) {
  if (const Result<> sound = config.check(); !sound) {
    throw std::invalid_argument(sound.error().message);
  }
  if (!config.generator) {
    const auto nothing = std::make_shared<Nothing>(config.limits);
    config.generator = nothing;
    config.store = nothing;
  } else if (!config.store) {
    config.store = WorldFile::open({}, config.blocks, {}).value();
  }
  if (!config.jobs) {
    config.jobs = make_thread_pool();
  }
  return config;
}

}  // namespace

Residency::Residency(WorldConfig world_config)
    : is_callers(!world_config.generator),
      config(with_defaults(std::move(world_config))),
      extent(config.generator->limits()),
      no_ground_(is_callers ? std::make_shared<const GroundMap>(config.generator->ground({}))
                            : nullptr) {
  if (!config.store->attach_world()) {
    throw std::invalid_argument("another World took the store just now");
  }
  if (config.processes) {
    config.processes->has_world_ = true;
  }
}

Residency::~Residency() {
  config.store->detach_world();
  if (config.processes) {
    config.processes->has_world_ = false;
  }
}

// Drops the meshes that nobody needs, and says whether the rest goes too.
bool Residency::shed(Column& column) {
  const auto is_near = [&](double slack_metres) {
    return std::ranges::any_of(
        views, [&](const Detail& view) { return view.is_near(column.pos, slack_metres); });
  };
  if (column.wanted.mesh == 0 && !is_near(mesh_slack_metres)) {
    drop_meshes(column);
  }
  const bool leaves = column.wants.empty() && column.given == 0 && !is_near(block_slack_metres);
  for (int layer = column.floor; leaves && !is_callers && layer < extent.layer_count(); ++layer) {
    listeners(extent.chunk(column.pos, layer), Presence::unloaded);
  }
  return leaves;
}

void Residency::trim() {
  evict_if([this](Column& column) { return shed(column); });
}

void Residency::trim(Column& column) {
  // Without a viewer, all of the caller's own world is wanted.
  const bool is_kept = column.was_loaded || (column.given != 0 && views.empty());
  if (!is_kept && shed(column)) {
    const ColumnPos pos = column.pos;
    vacate(column);
    columns_.erase(pos);
  }
}

void Residency::queue(Column& column, int rank) {
  if (rank < column.queued_rank) {
    column.queued_rank = rank;
    unready.emplace(rank, Stamp{column.pos, column.incarnation});
  }
}

void Residency::give(ChunkPos pos, std::shared_ptr<const Chunk> chunk) {
  Column& column = *obtain(column_of(pos));
  const int layer = extent.layer_of(pos);
  if (has_layer(column.given, layer)) {
    listeners(pos, Presence::unloaded);
    --chunk_count;
    if (config.processes) {
      config.processes->forget(pos);
    }
  }
  Slot& own = column.slots[layer];
  column.given = (column.given & ~layer_bit(layer)) | (chunk ? layer_bit(layer) : 0);
  if (!chunk) {
    chunk = empty_;
  }
  own.blocks = std::move(chunk);
  own.edits.reset();
  own.entities.reset();
  ++revision;
  invalidate_meshes(box_of(pos));
  invalidate_light(box_of(pos));
  invalidate_light(resurvey_sky(column, std::make_shared<SkyHeights>()));
  if (has_layer(column.given, layer)) {
    ++chunk_count;
    listeners(pos, Presence::loaded);
  }
}

void Residency::furnish(Column& column) const {
  column.wants.reserve(1);
  column.slots.resize(extent.layer_count());
  column.exits.resize(extent.layer_count());
}

void Residency::reserve(const Detail& view) {
  const int across = 2 * view.reach_columns(block_slack_metres);
  columns_.reserve(across * across, [this](Column& column) { furnish(column); });
}

Column* Residency::find(const Stamp& stamp) {
  Column* column = find(stamp.pos);
  return column != nullptr && column->incarnation == stamp.incarnation ? column : nullptr;
}

Column* Residency::obtain(ColumnPos pos) {
  if (Column* known = find(pos); known != nullptr || !extent.contains(pos)) {
    return known;
  }
  Column& column = columns_.add(pos);
  furnish(column);
  column.pos = pos;
  column.incarnation = ++incarnations_;
  if (is_callers) {
    for (Slot& each : column.slots) {
      each.blocks = empty_;
    }
    const auto open = std::make_shared<SkyHeights>();
    open->fill(static_cast<std::int16_t>(extent.bottom_y(0) - 1));
    column.floor = 0;
    column.ground = no_ground_;
    column.sky = open;
  }
  for (int i = 0; i < 9; ++i) {
    column.around[i] = find(ColumnPos{pos.x + i % 3 - 1, pos.z + i / 3 - 1});
    if (column.around[i] != nullptr) {
      column.around[i]->around[8 - i] = &column;
    }
  }
  return &column;
}

// With how long each cell has waited, so that it goes on exactly when the chunk is loaded again.
void Residency::put_work_away(ChunkPos pos) const {
  if (config.processes->has_unstored_work(pos)) {
    config.store->write(std::array{ChunkEdits{
        .pos = pos, .work = std::make_shared<const std::vector<std::uint32_t>>(take_work(pos))}});
  }
  config.processes->forget(pos);
}

void Residency::vacate(Column& column) {
  column.wants.clear();
  drop_meshes(column);
  for (int i = 0; i < 9; ++i) {
    if (column.around[i] != nullptr) {
      column.around[i]->around[8 - i] = nullptr;
    }
  }
  for (int layer = column.floor; layer < extent.layer_count(); ++layer) {
    column.slots[layer] = {};
    chunk_count -= is_callers ? 0 : 1;
    if (config.processes) {
      put_work_away(extent.chunk(column.pos, layer));
    }
  }
  static_cast<ColumnState&>(column) = {};
}

const Slot* Residency::slot(ChunkPos pos) const {
  const Column* column = find(column_of(pos));
  const int layer = extent.layer_of(pos);
  return column != nullptr && layer >= column->floor && layer < extent.layer_count() &&
                 (!is_callers || has_layer(column->given, layer))
             ? &column->slots[layer]
             : nullptr;
}

std::string_view Residency::entity_at(BlockPos pos) const {
  const Slot* holder = slot(chunk_of(pos));
  if (holder == nullptr || !holder->entities) {
    return {};
  }
  const auto found = holder->entities->find(local_of(pos).index());
  return found != holder->entities->end() ? found->second : std::string_view();
}

Result<> Residency::check_loaded(const Box& box) const {
  Result<> allowed = check_inside(extent.limits(), box);
  // Unless they were given one by one, a column that has its lowest chunk has them all.
  Box looked_at = allowed ? box : Box();
  looked_at.max.y = is_callers ? looked_at.max.y : looked_at.min.y;
  const ChunkPos low = chunk_of(looked_at.min);
  const ChunkPos high = chunk_of(looked_at.max);
  for (ChunkPos pos = low; allowed && pos.y <= high.y; ++pos.y) {
    for (pos.z = low.z; allowed && pos.z <= high.z; ++pos.z) {
      for (pos.x = low.x; allowed && pos.x <= high.x; ++pos.x) {
        if (slot(pos) == nullptr) {
          allowed =
              fail(ErrorKind::not_loaded, fmt::format("{} is not loaded; load it before editing it",
                                                      to_string((box & box_of(pos)).min)));
        }
      }
    }
  }
  return allowed;
}

Result<> Residency::check_size(const Box& box) {
  constexpr std::int64_t most_chunks = 1 << 16;  // about 4 GiB at worst
  const ChunkPos low = chunk_of(box.min);
  const ChunkPos high = chunk_of(box.max);
  const std::int64_t chunks =
      std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1) * (high.y - low.y + 1);
  if (box.empty() || chunks <= most_chunks) {
    return {};
  }
  return fail(
      ErrorKind::too_large,
      fmt::format("the box from {} to {} touches {} chunks; at most {} can be loaded at once",
                  to_string(box.min), to_string(box.max), chunks, most_chunks));
}

void Residency::drop_mesh(Column& column, int layer) {
  if (auto& meshed = column.slots[layer].meshed) {
    meshes.remove(meshed->mesh);
    meshed.reset();
  }
  column.has_quads &= ~layer_bit(layer);
  column.clear &= ~layer_bit(layer);
}

void Residency::drop_meshes(Column& column) {
  for_each_layer(column.mesh.built, [&](int layer) { drop_mesh(column, layer); });
  column.mesh.built = 0;
  column.mesh.stale &= column.mesh.running;
  if (column.wanted.mesh != 0) {
    queue(column, 0);
  }
}

Box Residency::resurvey_sky(Column& column, std::shared_ptr<SkyHeights> memory) const {
  std::array<const Chunk*, max_layers> stack{};
  for (int layer = column.floor; layer < extent.layer_count(); ++layer) {
    stack[layer] = column.slots[layer].blocks.get();
  }
  const SkyHeights& heights = *memory = find_sky_heights(
      *config.blocks, std::span(stack).first(extent.layer_count()).subspan(column.floor),
      extent.bottom_y(column.floor), config.simd);
  Box changed;
  for (int i = 0; i < chunk_area; ++i) {
    if (const auto [low, high] = std::minmax(heights[i], (*column.sky)[i]); low != high) {
      const int x = column.pos.x * chunk_size + i % chunk_size;
      const int z = column.pos.z * chunk_size + i / chunk_size;
      changed = changed | Box{{x, low + 1, z}, {x, high, z}};
    }
  }
  if (!changed.empty()) {
    column.sky = std::move(memory);
  }
  return changed;
}

// The y of the first cell from there down that shades; just under the resident chunks if none does.
int Residency::find_shade(const Column& column, BlockPos from) const {
  while (from.y >= extent.bottom_y(column.floor)) {
    const Chunk& chunk = *column.slots[extent.layer_at(from.y)].blocks;
    if (config.blocks->stops_sky(chunk.get(local_of(from)))) {
      break;
    }
    from.y = (chunk.is_uniform() ? origin_of(chunk_of(from)).y : from.y) - 1;
  }
  return from.y;
}

Box Residency::resurvey_sky(Column& column, const Box& edited) const {
  constexpr int most_cells_one_by_one = 8192;  // beyond which the vector kernel is quicker
  const BlockPos size = size_of(edited);
  if (size.x * size.y * size.z > most_cells_one_by_one) {
    return resurvey_sky(column, std::make_shared<SkyHeights>());
  }
  std::shared_ptr<SkyHeights> heights;
  Box changed;
  for_each_cell({{edited.min.x, edited.max.y, edited.min.z}, edited.max}, [&](BlockPos top) {
    const int index = local_of({top.x, 0, top.z}).index();
    const int before = (*column.sky)[index];
    if (const int after = before > top.y ? before : find_shade(column, top); after != before) {
      heights = heights ? heights : std::make_shared<SkyHeights>(*column.sky);
      (*heights)[index] = static_cast<std::int16_t>(after);
      changed = changed | Box{{top.x, std::min(before, after) + 1, top.z},
                              {top.x, std::max(before, after), top.z}};
    }
  });
  if (heights) {
    column.sky = std::move(heights);
  }
  return changed;
}

void Residency::invalidate_light(const Box& changed) {
  if (!has_light) {
    return;
  }
  const Box reached = changed.grown(light_reach);
  for_each_chunk(reached & extent.limits(), [&](ChunkPos pos) {
    const Box part = reached & box_of(pos);
    const int layer = extent.layer_of(pos);
    Column* column = find(column_of(pos));
    if (column != nullptr && has_layer(column->light.built | column->light.running, layer)) {
      column->light.invalidate(layer_bit(layer));
      column->slots[layer].stale_light = column->slots[layer].stale_light | (part - origin_of(pos));
      if (has_layer(column->wanted.light, layer)) {
        queue(*column, 0);
      }
    } else {
      invalidate_meshes(part);  // no light is kept to compare with, so suppose that it changed
    }
  });
}

void Residency::invalidate_meshes(const Box& changed) {
  if (!has_light) {
    return;
  }
  for_each_chunk(changed.grown(1) & extent.limits(), [&](ChunkPos pos) {
    if (Column* column = find(column_of(pos))) {
      column->mesh.invalidate(layer_bit(extent.layer_of(pos)));
      if (has_layer(column->wanted.mesh, extent.layer_of(pos))) {
        queue(*column, 0);
      }
    }
  });
}

}  // namespace terrapin::streaming
