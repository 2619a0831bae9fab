#include "world/streaming/pipeline.hpp"

namespace terrapin::streaming {
namespace {

// A stale mesh waits for its light, so that an edit is meshed once. But where blocks change every
// tick the light is never current, so it waits through at most this many transactions.
constexpr std::uint64_t patience_revisions = 4;

}  // namespace

template <class Ensure>
bool Pipeline::all_around(Column& column, Ensure ensure) {
  bool all = true;
  for (int i = 0; i < 9; ++i) {
    Column* other = column.around[i];
    other = other != nullptr ? other
                             : world_.obtain({column.pos.x + i % 3 - 1, column.pos.z + i / 3 - 1});
    all &= other == nullptr || ensure(*other);
  }
  return all;
}

void Pipeline::generate(Column& column, int floor, bool to_surface, Urgency urgency) {
  const bool may_try = urgency == Urgency::urgent || world_.updates >= column.retry_at;
  if (!column.generating && may_try && queue_.has_room(urgency)) {
    GenerateTask& task = generate_.take();
    task.prepare(column, floor, to_surface);
    queue_.submit(task, urgency);
  }
}

bool Pipeline::ensure_blocks(Column& column, int floor, Urgency urgency) {
  if (column.floor > floor) {
    generate(column, floor, false, urgency);
  }
  return column.floor <= floor;
}

bool Pipeline::ensure_surface(Column& column, Urgency urgency) {
  if (!column.resident()) {
    generate(column, world_.extent.layer_count() - 1, true, urgency);
  }
  return column.resident();
}

bool Pipeline::ensure_light(Column& column, LayerMask layers, Urgency urgency) {
  const LayerMask missing = layers & ~column.light.current();
  if (missing == 0 || column.light.running != 0) {
    return missing == 0;
  }
  const int floor = std::countr_zero(world_.extent.grown(missing));
  const bool ready =
      all_around(column, [&](Column& other) { return ensure_blocks(other, floor, urgency); });
  if (ready && queue_.has_room(urgency)) {
    LightTask& task = light_.take();
    task.prepare(column, missing);
    queue_.submit(task, urgency);
  }
  return false;
}

bool Pipeline::ensure_light_around(Column& column, LayerMask layers, Urgency urgency) {
  return all_around(column, [&](Column& other) { return ensure_light(other, layers, urgency); });
}

bool Pipeline::ensure_mesh(Column& column, LayerMask layers, Urgency urgency) {
  const LayerMask missing = layers & ~column.mesh.current();
  if (missing == 0 || column.mesh.running != 0) {
    return missing == 0;
  }
  if (column.waiting_since == 0) {
    column.waiting_since = world_.revision;
  }
  const bool impatient = world_.revision - column.waiting_since >= patience_revisions;
  const LayerMask lit = world_.extent.grown(missing);
  const bool ready = all_around(column, [&](Column& other) {
    return ensure_light(other, lit, urgency) || (impatient && (lit & ~other.light.built) == 0);
  });
  if (ready && queue_.has_room(urgency)) {
    column.waiting_since = 0;
    MeshTask& task = mesh_.take();
    task.prepare(column, missing);
    queue_.submit(task, urgency);
  }
  return false;
}

}  // namespace terrapin::streaming
