#include "terrapin/world/world.hpp"

#include <fmt/format.h>

#include <limits>
#include <list>

#include <numeric>
#include "terrapin/store/edit_codec.hpp"
#include "world/edits/replica.hpp"
#include "world/edits/stepping.hpp"
#include "world/streaming/areas.hpp"
#include "world/view/far_view.hpp"
#include "world/view/near_view.hpp"
#include "world/view/survey_follower.hpp"

namespace terrapin {
namespace {

using namespace streaming;

// New meshes that one update takes in, so that no frame has much to upload.
constexpr std::int64_t upload_bytes_per_update = 4 << 20;
constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

// Jobs that are out refer to it, so one that is no longer wanted waits to be used again.
struct View {
  View(Residency& world, Pipeline& pipeline, TaskQueue& queue)
      : near(world, pipeline, queue), far(world, queue) {
    list.items.reserve(4096);
    list.casters.reserve(8192);
  }

  ViewerId id = 0;
  std::optional<Viewer> viewer;
  NearView near;
  FarView far;
  DrawList list;
};

}  // namespace

struct World::Parts {
  explicit Parts(WorldConfig config) : world(std::move(config)), queue(*world.config.jobs) {}

  /// For the length of a call that is not const.
  OwnerCheck::Call enter() { return OwnerCheck::Call(world.owner); }
  const Residency& read() const {
    world.owner.check_read();
    return world;
  }

  Result<> take_in(std::int64_t upload_bytes) {
    const std::int64_t before = world.meshes.bytes_ever;
    while (world.meshes.bytes_ever - before < upload_bytes) {
      const std::optional<Result<>> outcome = queue.finish_one();
      if (!outcome) {
        break;
      }
      note_change();
      if (!*outcome) {
        return *outcome;
      }
    }
    return world.caught.take();
  }

  template <class Visit>
  void each_view(Visit visit) {
    for (View& view : views) {
      if (view.viewer) {
        visit(view);
      }
    }
  }
  View* find_view(ViewerId id) {
    const auto found =
        std::ranges::find_if(views, [&](const View& view) { return view.viewer && view.id == id; });
    return found != views.end() ? &*found : nullptr;
  }
  void note_change() {
    each_view([](View& view) { view.near.note_change(); });
  }

  void note_edit(const Box& cells) {
    each_view([&](View& view) {
      view.near.note_change();
      view.far.note_edit(cells);
    });
  }

  // The caller's own world has nothing but its chunks to show.
  void aim() {
    world.views.clear();
    each_view([&](View& view) {
      Viewer viewer = *view.viewer;
      if (world.is_callers) {
        viewer.view_metres = viewer.full_detail_metres =
            std::min(viewer.view_metres, viewer.full_detail_metres);
      }
      const Detail& detail = world.views.emplace_back(viewer, detail_cuts);
      view.near.aim(detail, viewer.cull_hidden);
      view.far.aim(detail);
    });
  }

  // The ground underfoot, then areas, a rough cover of all, and detail from the nearest outward.
  // Beside viewers, areas take half of the room for jobs, so that neither starves the other.
  void schedule() {
    each_view([](View& view) { view.near.schedule_closest(); });
    constexpr int all = TaskQueue::normal_capacity;
    pending = areas.schedule(world.views.empty() ? all : std::midpoint(all, queue.out()));
    each_view([](View& view) { view.far.schedule_cover(); });
    each_view([&](View& view) { pending += view.near.schedule_all(); });
    each_view([&](View& view) { pending += view.far.schedule_all(); });
  }

  // Without a viewer, all of the caller's own world is wanted.
  void schedule_given() {
    given.clear();
    world.for_each([&](Column& column) {
      if (column.given != 0) {
        given.push_back(&column);
      }
    });
    for (Column* column : given) {
      const bool is_lit =
          pipeline.ensure_light_around(*column, world.extent.grown(column->given), Urgency::normal);
      pending += is_lit && pipeline.ensure_mesh(*column, column->given, Urgency::normal) ? 0 : 1;
    }
  }

  Result<> give(ChunkPos pos, std::shared_ptr<const Chunk> chunk) {
    if (!world.is_callers) {
      return fail(ErrorKind::invalid,
                  "only a world without a generator takes whole chunks; use Edit::write");
    }
    if (!world.extent.contains(column_of(pos)) || pos.y < world.extent.chunk({}, 0).y ||
        pos.y >= world.extent.chunk({}, world.extent.layer_count()).y) {
      return fail(ErrorKind::outside_world,
                  fmt::format("the chunk {} {} {} is outside the world", pos.x, pos.y, pos.z));
    }
    if (chunk && std::ranges::max(chunk->palette()) >= world.config.blocks->size()) {
      return fail(ErrorKind::invalid,
                  "the chunk holds a block id that is not in this world's table");
    }
    return editor.check_idle().map([&] {
      world.give(pos, std::move(chunk));
      note_change();
    });
  }

  Result<> make_room_for_meshes() {
    if (world.views.empty()) {
      return fail(ErrorKind::out_of_memory, "the sink has no room for the meshes of this world");
    }
    if (std::ranges::all_of(world.views, &Detail::is_least)) {
      return fail(
          ErrorKind::out_of_memory,
          "there is too little memory for meshes, even at the least detail; shorten the view, or "
          "allow more");
    }
    ++detail_cuts;
    aim();
    return {};
  }

  Result<> stream(std::int64_t upload_bytes) {
    if (Result<> idle = editor.check_idle(); !idle) {
      return idle;
    }
    ++world.updates;
    areas.place();
    areas.trim();
    Result<> outcome = take_in(upload_bytes);
    if (outcome && std::exchange(world.meshes.refused, false)) {
      outcome = make_room_for_meshes();
    }
    survey.follow(world.views, [&](const Box& part) {
      each_view([&](View& view) { view.far.note_edit(part); });
    });
    if (outcome) {
      areas.place();  // chunk listeners may have held some
      schedule();
    }
    if (outcome && world.views.empty() && world.is_callers) {
      schedule_given();
    }
    return outcome;
  }

  Residency world;
  TaskQueue queue;
  Pipeline pipeline{world, queue};
  Editor editor{world, [this](const Box& cells) { note_edit(cells); }};
  Areas areas{world, pipeline, queue};
  SurveyFollower survey{*world.config.generator};
  std::list<View> views;
  std::vector<Column*> given;
  int detail_cuts = 0;
  int pending = 0;
  ListenerId last_listener = 0;
  DrawList nothing;
};

World::World(WorldConfig config) : parts_(std::make_unique<Parts>(std::move(config))) {}

Editor& Editor::of(World& world) {
  return world.parts_->editor;
}

World::~World() {
  const auto call = parts_->enter();
  TERRAPIN_ASSERT(parts_->editor.open_edits() == 0,
                  "a World was destroyed while an Edit of it was open; an Edit must end first");
  TERRAPIN_ASSERT(parts_->world.owner.callbacks == 0,
                  "a World was destroyed by its own listener, veto or sink");
  parts_->world.evict_if([](const Column&) { return true; });
  parts_->each_view([](View& view) { view.far.clear(); });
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
  return parts_->read().chunk_at(pos);
}

std::string_view World::entity_at(BlockPos pos) const {
  return parts_->read().entity_at(pos);
}

const BlockEntities* World::entities_in(ChunkPos pos) const {
  const Slot* slot = parts_->read().slot(pos);
  return slot != nullptr && slot->entities && !slot->entities->empty() ? slot->entities.get()
                                                                       : nullptr;
}

bool World::has_edits(ChunkPos pos) const {
  const Slot* slot = parts_->read().slot(pos);
  return slot != nullptr && slot->edits;
}

std::optional<Light> World::light_at(BlockPos pos) const {
  const Slot* slot = parts_->read().slot(chunk_of(pos));
  if (slot == nullptr || !slot->light) {
    return std::nullopt;
  }
  return Light::unpack(slot->light->get(local_of(pos)));
}

const GroundMap* World::ground_at(ColumnPos column) const {
  const Column* found = parts_->read().find(column);
  return found != nullptr ? found->ground.get() : nullptr;
}

WorldStats World::stats() const {
  const Residency& world = parts_->read();
  return {world.chunk_count,
          world.meshes.quads,
          world.meshes.bytes,
          parts_->queue.out(),
          parts_->pending + parts_->survey.pending(),
          parts_->detail_cuts,
          world.config.processes ? world.config.processes->pending() : 0};
}

std::optional<ChunkReport> World::inspect(ChunkPos pos) const {
  const Residency& world = parts_->read();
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
  return {parts_->editor, Edit::Kind::plain, cause, {}};
}

Edit World::transaction(EditOrigin origin, Cause cause) {
  return {parts_->editor, Edit::Kind::transaction, cause, origin};
}

ListenerId World::listen_to_edits(EditListener listener) {
  const auto call = parts_->enter();
  parts_->editor.listeners.add(++parts_->last_listener, std::move(listener));
  return parts_->last_listener;
}

ListenerId World::listen_to_chunks(ChunkListener listener) {
  const auto call = parts_->enter();
  parts_->world.listeners.add(++parts_->last_listener, std::move(listener));
  return parts_->last_listener;
}

ListenerId World::listen_to_unloaded(std::function<void(const Box&)> listener) {
  const auto call = parts_->enter();
  parts_->editor.unloaded_listeners.add(++parts_->last_listener, std::move(listener));
  return parts_->last_listener;
}

ListenerId World::add_veto(EditVeto veto) {
  const auto call = parts_->enter();
  parts_->editor.vetoes.add(++parts_->last_listener, std::move(veto));
  return parts_->last_listener;
}

void World::stop_listening(ListenerId id) {
  const auto call = parts_->enter();
  parts_->editor.vetoes.remove(id);
  parts_->editor.listeners.remove(id);
  parts_->editor.unloaded_listeners.remove(id);
  parts_->world.listeners.remove(id);
}

Result<AreaId> World::hold_area(const HeldArea& area) {
  const auto call = parts_->enter();
  return parts_->areas.hold(area);
}

Result<> World::move_area(AreaId id, const Box& box) {
  const auto call = parts_->enter();
  return parts_->areas.move(id, box);
}

void World::release_area(AreaId id) {
  const auto call = parts_->enter();
  parts_->areas.release(id);
}

bool World::is_area_ready(AreaId id) const {
  const HeldArea* area = parts_->areas.find(id);
  return area != nullptr && is_ready(area->box, area->readiness);
}

Result<std::string> World::snapshot(const Box& region) const {
  if (parts_->read().is_callers) {
    return fail(ErrorKind::invalid,
                "a world without a generator has no store to take a snapshot of");
  }
  return encode_snapshot(blocks(), store(), region & limits());
}

Result<> World::put(ChunkPos pos, Chunk chunk) {
  const auto call = parts_->enter();
  return parts_->give(pos, std::make_shared<const Chunk>(std::move(chunk)));
}

Result<> World::erase(ChunkPos pos) {
  const auto call = parts_->enter();
  return parts_->give(pos, nullptr);
}

bool World::is_ready(const Box& box, Readiness readiness) const {
  const Box inside = box & limits();
  const Residency& world = parts_->read();
  if (inside.empty() || !world.check_loaded(inside)) {
    return inside.empty();
  }
  const LayerMask layers =
      world.extent.layers(world.extent.layer_at(inside.min.y), world.extent.layer_at(inside.max.y));
  bool ready = true;
  for_each_chunk({inside.min, {inside.max.x, inside.min.y, inside.max.z}}, [&](ChunkPos pos) {
    const Column& column = *world.find(column_of(pos));
    ready &= (readiness < Readiness::lit || (layers & ~column.light.current()) == 0) &&
             (readiness < Readiness::meshed || (layers & ~column.mesh.current()) == 0);
  });
  return ready;
}

void World::step(const Box& area) {
  const auto call = parts_->enter();
  step_processes(parts_->editor, std::span(&area, 1));
}

void World::step_areas() {
  const auto call = parts_->enter();
  if (parts_->editor.check_idle()) {
    step_processes(parts_->editor, parts_->areas.simulated_boxes());
  }
}

Result<std::int64_t> World::apply(std::string_view changes) {
  const auto call = parts_->enter();
  const Result<store::EditFrame> frame = read_frame(parts_->world, changes, false);
  if (!frame) {
    return fail(frame.error());
  }
  EditOrigin origin = frame->entries.empty() ? EditOrigin() : frame->entries.front().origin;
  for (const auto& [chunk, runs, its_origin] : frame->entries) {
    origin = its_origin == origin ? origin : EditOrigin();
    if (const Result<> loaded = load(box_of(chunk.pos), Readiness::blocks); !loaded) {
      return fail(loaded.error());
    }
  }
  Edit edit(parts_->editor, Edit::Kind::relayed, Cause::remote, origin);
  return edit.apply(changes).and_then(
      [&](std::int64_t count) { return edit.commit().map([&](StepId) { return count; }); });
}

Result<> World::replicate(std::string_view bytes) {
  const auto call = parts_->enter();
  return streaming::replicate(parts_->editor, bytes);
}

void World::notice_summary(TilePos tile) {
  const auto call = parts_->enter();
  parts_->each_view([&](View& view) { view.far.note_summary(tile); });
}

Result<> World::load(const Box& box, Readiness readiness) {
  const auto call = parts_->enter();
  Parts& parts = *parts_;
  if (box.empty()) {
    return {};
  }
  const Box inside = box & limits();
  if (Result<> allowed = parts.editor.check_idle().and_then([&] {
        return inside.empty() ? check_inside(limits(), box) : Residency::check_size(inside);
      });
      !allowed) {
    return allowed;
  }
  parts.areas.place();
  const ChunkPos low = chunk_of(inside.min);
  const ChunkPos high = chunk_of(inside.max);
  const std::int64_t width = high.x - low.x + 1;
  const std::int64_t count = width * (high.z - low.z + 1);

  if (parts.world.is_callers && !is_ready(box, Readiness::blocks)) {
    return fail(ErrorKind::not_loaded, fmt::format("not every chunk from {} to {} has been put",
                                                   to_string(box.min), to_string(box.max)));
  }
  const int floor = parts.world.extent.layer_of(low);
  const LayerMask layers = parts.world.extent.layers(floor, parts.world.extent.layer_of(high));
  const auto ensure = [&](std::int64_t i) {
    Column& column = *parts.world.obtain(
        {low.x + static_cast<int>(i % width), low.z + static_cast<int>(i / width)});
    column.was_loaded = true;
    if (readiness == Readiness::blocks) {
      return parts.pipeline.ensure_blocks(column, floor, Urgency::urgent);
    }
    // New light shows which meshes are stale, and that may be the light next door.
    bool is_lit = parts.pipeline.ensure_light(column, layers, Urgency::urgent);
    if (readiness == Readiness::meshed) {
      is_lit &= parts.pipeline.ensure_light_around(column, parts.world.extent.grown(layers),
                                                   Urgency::urgent);
    }
    return is_lit && (readiness == Readiness::lit ||
                      parts.pipeline.ensure_mesh(column, layers, Urgency::urgent));
  };
  for (std::int64_t done = 0;;) {
    for (std::int64_t i = done; i < count && (i == done || parts.queue.has_room(Urgency::urgent));
         ++i) {
      done += ensure(i) && i == done ? 1 : 0;
    }
    if (done == count) {
      return parts.world.caught.take();
    }
    parts.each_view([](View& view) { view.near.note_strays(); });
    parts.queue.wait_for_several();
    if (Result<> taken = parts.take_in(unlimited); !taken) {
      return taken;
    }
    if (readiness == Readiness::meshed && std::exchange(parts.world.meshes.refused, false)) {
      return fail(ErrorKind::out_of_memory, "the sink has no room for the meshes of that box");
    }
  }
}

void World::trim() {
  const auto call = parts_->enter();
  if (parts_->editor.check_idle()) {
    parts_->areas.place();
    parts_->world.trim();
    parts_->each_view([](View& view) { view.far.trim(); });
  }
}

void World::set_viewer(const Viewer& viewer, ViewerId id) {
  const auto call = parts_->enter();
  Parts& parts = *parts_;
  View* view = parts.find_view(id);
  if (view == nullptr) {
    const auto idle =
        std::ranges::find_if(parts.views, [](const View& other) { return !other.viewer; });
    view = idle != parts.views.end()
               ? &*idle
               : &parts.views.emplace_back(parts.world, parts.pipeline, parts.queue);
  } else if (!Detail(viewer, 0).same_ranges(Detail(*view->viewer, 0))) {
    parts.detail_cuts = 0;
  }
  view->id = id;
  view->viewer = viewer;
  parts.aim();
}

void World::remove_viewer(ViewerId id) {
  const auto call = parts_->enter();
  if (View* view = parts_->find_view(id)) {
    view->viewer.reset();
    view->near.rest();
    view->far.clear();
    parts_->pending = 0;
    parts_->aim();
    trim();
  }
}

void World::set_mesh_sink(std::shared_ptr<MeshSink> sink) {
  const auto call = parts_->enter();
  parts_->world.for_each([&](Column& column) { parts_->world.drop_meshes(column); });
  parts_->each_view([](View& view) { view.far.clear(); });
  parts_->world.meshes.takes_smooth_land = sink && sink->takes_smooth_land();
  parts_->world.meshes.sink = std::move(sink);
  parts_->detail_cuts = 0;
  parts_->aim();
  parts_->note_change();
}

Result<> World::update(std::chrono::microseconds patience) {
  const auto call = parts_->enter();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  Result<> result = parts_->stream(upload_bytes_per_update);
  while (result && parts_->queue.wait_for_urgent(deadline)) {
    result = parts_->stream(upload_bytes_per_update);
  }
  return result;
}

Result<> World::settle() {
  const auto call = parts_->enter();
  parts_->survey.finish(parts_->world.views);
  Result<> result = parts_->stream(unlimited);
  while (result && (parts_->pending > 0 || parts_->queue.out() > 0)) {
    parts_->queue.wait_for_several();
    result = parts_->stream(unlimited);
  }
  return result;
}

const DrawList& World::draw_list(ViewerId id) {
  const auto call = parts_->enter();
  View* view = parts_->find_view(id);
  if (view == nullptr) {
    return parts_->nothing;
  }
  DrawList& list = view->list;
  list.items.clear();
  list.casters.clear();
  list.outside_frustum = 0;
  list.out_of_sight = 0;
  list.drawn = {};
  const DrawItems items(*view->viewer, list);
  const std::optional<int> lowest_exit_y = view->near.add_to(items, view->far.choose(), list);
  view->far.add_to(items, lowest_exit_y);
  list.out_of_sight += lowest_exit_y ? 0 : view->far.chosen_count();
  return list;
}

}  // namespace terrapin
