// The columns at full detail: which to keep, which to mesh and in what order, which to draw.
#pragma once

#include <vector>

#include "world/streaming/pipeline.hpp"
#include "world/view/detail.hpp"
#include "world/view/draw_items.hpp"

namespace terrapin::streaming {

class NearView {
 public:
  NearView(Residency& world, Pipeline& pipeline, const TaskQueue& queue)
      : world_(world), pipeline_(pipeline), queue_(queue) {}

  void aim(const Detail& detail, bool cull_hidden);
  /// Columns were loaded, meshed or edited.
  void note_change() { sight_stale_ = true; }
  /// Columns may have been loaded outside the view.
  void note_strays() { trim_due_ = true; }
  /// Its columns may be evicted from now until it is aimed again.
  void rest() { detail_ = {}; }

  /// Start jobs: for edits and the ground that the viewer stands on, or for all. The latter returns
  /// how many columns lack a current mesh.
  void schedule_closest();
  int schedule_all();

  /// Adds the columns that have the mark. Returns the lowest y at which sight can get beyond them,
  /// if it can.
  std::optional<int> add_to(const DrawItems& items, std::uint64_t mark, DrawList& list);

 private:
  void refresh();
  void follow_edits(Column& column);
  bool ensure(Column& column);
  LayerMask wanted_layers(const Column& column) const;

  Residency& world_;
  Pipeline& pipeline_;
  const TaskQueue& queue_;
  Detail detail_;
  bool cull_hidden_ = true;
  std::vector<ColumnPos> offsets_;  // all that can be near, from the eye's column, nearest first
  std::vector<Column*> columns_;    // those that are
  bool columns_stale_ = true;
  bool sight_stale_ = true;
  bool trim_due_ = false;
};

}  // namespace terrapin::streaming
