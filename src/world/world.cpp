#include "terrapin/world/world.hpp"

#include <fmt/core.h>

#include <cassert>
#include <limits>

#include "terrapin/store/world_file.hpp"
#include "world/editor.hpp"
#include "world/far_view.hpp"
#include "world/near_view.hpp"

namespace terrapin {
namespace {

using namespace streaming;

// New meshes that one update takes in, so that no frame has much to upload.
constexpr std::int64_t upload_bytes_per_update = 4 << 20;
constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

// About 4 GiB at worst.
constexpr std::int64_t max_load_chunks = 1 << 16;

WorldConfig with_defaults(WorldConfig config) {
  assert(config.blocks && config.generator);
  if (!config.store) {
    config.store = WorldFile::open({}, config.blocks, {}).value();
  }
  if (!config.jobs) {
    config.jobs = make_thread_pool();
  }
  return config;
}

}  // namespace

struct World::Parts {
  explicit Parts(WorldConfig config) : world(std::move(config)), queue(*world.config.jobs) {}

  Result<> check_no_edit() const {
    return editor.is_open()
               ? fail("the world cannot load or update while an Edit is open; end it first")
               : Result<>();
  }

  Result<> take_in(std::int64_t upload_bytes) {
    const std::int64_t before = world.meshes.bytes_ever;
    while (world.meshes.bytes_ever - before < upload_bytes) {
      const std::optional<Result<>> outcome = queue.finish_one();
      if (!outcome) {
        break;
      }
      near.note_change();
      if (!*outcome) {
        return *outcome;
      }
    }
    return {};
  }

  void aim() {
    const Detail detail(*viewer, detail_cuts);
    near.aim(detail, viewer->cull_hidden);
    far.aim(detail);
  }

  // The ground underfoot, then a rough cover of all, then detail from the nearest outward.
  void schedule() {
    near.schedule_closest();
    far.schedule_cover();
    pending = near.schedule_all();
    pending += far.schedule_all();
  }

  Result<> stream(std::int64_t upload_bytes) {
    Result<> taken = check_no_edit().and_then([&] { return take_in(upload_bytes); });
    if (!taken || !viewer) {
      return taken;
    }
    if (std::exchange(world.meshes.refused, false)) {
      if (Detail(*viewer, detail_cuts).is_least()) {
        return fail(
            "there is too little memory for meshes, even at the least detail; shorten the view, or "
            "allow more");
      }
      ++detail_cuts;
      aim();
    }
    schedule();
    return {};
  }

  Residency world;
  TaskQueue queue;
  Pipeline pipeline{world, queue};
  Editor editor{world};
  NearView near{world, pipeline, queue};
  FarView far{world, queue};
  std::optional<Viewer> viewer;
  int detail_cuts = 0;
  int pending = 0;
  DrawList draw_list;
};

World::World(WorldConfig config)
    : parts_(std::make_unique<Parts>(with_defaults(std::move(config)))) {
  parts_->draw_list.items.reserve(4096);
  parts_->draw_list.casters.reserve(8192);
  listen([this](Cause, std::span<const ChunkChange> changes) {
    parts_->near.note_change();
    for (const ChunkChange& change : changes) {
      parts_->far.note_edit(change.cells);
    }
  });
}

World::~World() {
  parts_->world.evict_if([](const Column&) { return true; });
  parts_->far.clear();
  parts_->queue.drain();
}

const BlockTable& World::blocks() const {
  return *parts_->world.config.blocks;
}

Box World::limits() const {
  return parts_->world.extent.limits();
}

const Generator& World::generator() const {
  return *parts_->world.config.generator;
}

const EditStore& World::store() const {
  return *parts_->world.config.store;
}

const Chunk* World::chunk_at(ChunkPos pos) const {
  return parts_->world.chunk_at(pos);
}

std::string_view World::entity_at(BlockPos pos) const {
  return parts_->world.entity_at(pos);
}

const BlockEntities* World::entities_in(ChunkPos pos) const {
  const Slot* slot = parts_->world.slot(pos);
  return slot != nullptr && slot->entities && !slot->entities->empty() ? slot->entities.get()
                                                                       : nullptr;
}

bool World::has_edits(ChunkPos pos) const {
  const Slot* slot = parts_->world.slot(pos);
  return slot != nullptr && slot->edits;
}

std::optional<Light> World::light_at(BlockPos pos) const {
  const Slot* slot = parts_->world.slot(chunk_of(pos));
  if (slot == nullptr || !slot->light) {
    return std::nullopt;
  }
  return Light::unpack(slot->light->get(local_of(pos)));
}

const GroundMap* World::ground_at(ColumnPos column) const {
  const Column* found = parts_->world.find(column);
  return found != nullptr ? found->ground.get() : nullptr;
}

WorldStats World::stats() const {
  const Residency& world = parts_->world;
  return {world.chunk_count,
          world.meshes.quads,
          world.meshes.bytes,
          parts_->queue.out(),
          parts_->pending,
          parts_->detail_cuts,
          world.config.processes ? world.config.processes->pending() : 0};
}

std::optional<ChunkReport> World::inspect(ChunkPos pos) const {
  const Residency& world = parts_->world;
  const Slot* slot = world.slot(pos);
  if (slot == nullptr) {
    return std::nullopt;
  }
  const Column& column = *world.find(column_of(pos));
  const auto stage = [layer = world.extent.layer_of(pos)](const Progress& progress) {
    using enum ChunkReport::Stage;
    const auto once_built = has_layer(progress.current(), layer) ? current : stale;
    return has_layer(progress.built, layer) ? once_built : missing;
  };
  const HeldMesh mesh = slot->meshed ? slot->meshed->mesh : HeldMesh();
  return ChunkReport{slot->edits,         world.revision,     slot->revision, column.incarnation,
                     stage(column.light), stage(column.mesh), mesh.quads,     mesh.bytes};
}

Edit World::edit(Cause cause) {
  return {parts_->editor, cause};
}

void World::listen(EditListener listener) {
  parts_->editor.listen(std::move(listener));
}

void World::step(const Box& area) {
  parts_->editor.step(area);
}

Result<> World::load(const Box& box, Readiness readiness) {
  Parts& parts = *parts_;
  if (box.empty()) {
    return {};
  }
  if (Result<> allowed =
          parts.check_no_edit().and_then([&] { return check_inside(limits(), box); });
      !allowed) {
    return allowed;
  }
  const ChunkPos low = chunk_of(box.min);
  const ChunkPos high = chunk_of(box.max);
  const std::int64_t width = high.x - low.x + 1;
  const std::int64_t count = width * (high.z - low.z + 1);
  if (const std::int64_t chunks = count * (high.y - low.y + 1); chunks > max_load_chunks) {
    return fail(
        fmt::format("the box from {} to {} touches {} chunks; at most {} can be loaded at once",
                    to_string(box.min), to_string(box.max), chunks, max_load_chunks));
  }

  const int floor = parts.world.extent.layer_of(low);
  const LayerMask layers = parts.world.extent.layers(floor, parts.world.extent.layer_of(high));
  const auto ensure = [&](std::int64_t i) {
    Column& column = *parts.world.obtain(
        {low.x + static_cast<int>(i % width), low.z + static_cast<int>(i / width)});
    return readiness == Readiness::lit
               ? parts.pipeline.ensure_light(column, layers, Urgency::urgent)
               : parts.pipeline.ensure_blocks(column, floor, Urgency::urgent);
  };
  for (std::int64_t done = 0;;) {
    for (std::int64_t i = done; i < count && (i == done || parts.queue.has_room(Urgency::urgent));
         ++i) {
      done += ensure(i) && i == done ? 1 : 0;
    }
    if (done == count) {
      return {};
    }
    parts.near.note_strays();
    parts.queue.wait();
    if (Result<> taken = parts.take_in(unlimited); !taken) {
      return taken;
    }
  }
}

void World::trim() {
  if (!parts_->editor.is_open()) {
    parts_->near.trim();
    parts_->far.trim();
  }
}

void World::set_viewer(const Viewer& viewer) {
  if (parts_->viewer && !Detail(viewer, 0).same_ranges(Detail(*parts_->viewer, 0))) {
    parts_->detail_cuts = 0;
  }
  parts_->viewer = viewer;
  parts_->aim();
}

void World::set_mesh_sink(std::shared_ptr<MeshSink> sink) {
  parts_->world.for_each([&](Column& column) { parts_->world.drop_meshes(column); });
  parts_->far.clear();
  parts_->world.meshes.sink = std::move(sink);
  parts_->detail_cuts = 0;
  if (parts_->viewer) {
    parts_->aim();
  }
  parts_->near.note_change();
}

Result<> World::update(std::chrono::microseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  Result<> result = parts_->stream(upload_bytes_per_update);
  while (result && parts_->queue.wait_for_urgent(deadline)) {
    result = parts_->stream(upload_bytes_per_update);
  }
  return result;
}

Result<> World::settle() {
  Result<> result = parts_->stream(unlimited);
  while (result && (parts_->pending > 0 || parts_->queue.out() > 0)) {
    parts_->queue.wait();
    result = parts_->stream(unlimited);
  }
  return result;
}

const DrawList& World::draw_list() {
  DrawList& list = parts_->draw_list;
  list.items.clear();
  list.casters.clear();
  list.outside_frustum = 0;
  list.out_of_sight = 0;
  list.drawn = {};
  if (parts_->viewer) {
    const DrawItems items(*parts_->viewer, list);
    const std::optional<int> lowest_exit_y = parts_->near.add_to(items, parts_->far.choose(), list);
    parts_->far.add_to(items, lowest_exit_y);
    list.out_of_sight += lowest_exit_y ? 0 : parts_->far.chosen_count();
  }
  return list;
}

}  // namespace terrapin
