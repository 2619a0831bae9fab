// Starts the jobs that a column needs next. Each `ensure` is asked again and again: it returns true
// once the column is ready, and otherwise starts what can start now, so requests coalesce by
// nature.
#pragma once

#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {

class Pipeline {
 public:
  Pipeline(Residency& world, TaskQueue& queue)
      : world_(world), queue_(queue), generate_(world), light_(world), mesh_(world) {}

  bool ensure_blocks(Column& column, int floor, Urgency urgency);
  bool ensure_light(Column& column, LayerMask layers, Urgency urgency);
  bool ensure_light_around(Column& column, LayerMask layers, Urgency urgency);
  bool ensure_mesh(Column& column, LayerMask layers, Urgency urgency);
  /// Only as deep as its ground, however deep that turns out to be.
  bool ensure_surface(Column& column, Urgency urgency);

 private:
  template <class Ensure>
  bool all_around(Column& column, Ensure ensure);
  void generate(Column& column, int floor, bool to_surface, Urgency urgency);

  Residency& world_;
  TaskQueue& queue_;
  TaskPool<GenerateTask> generate_;
  TaskPool<LightTask> light_;
  TaskPool<MeshTask> mesh_;
};

}  // namespace terrapin::streaming
