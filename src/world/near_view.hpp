// The columns around the viewer: which to keep, which to mesh and in what order, which to draw.
#pragma once

#include <vector>

#include "world/pipeline.hpp"

namespace terrapin::streaming {

class NearView {
 public:
  NearView(Residency& world, Pipeline& pipeline, const TaskQueue& queue)
      : world_(world), pipeline_(pipeline), queue_(queue) {}

  void aim(const Viewer& viewer);
  /// Columns were loaded, meshed or edited.
  void note_change() { sight_stale_ = true; }
  /// Columns may have been loaded outside the view.
  void note_strays() { trim_due_ = true; }

  void trim();
  /// Starts jobs. Returns the number of columns that lack a current mesh.
  int schedule();
  void add_to(DrawList& list);

 private:
  bool in_range(ColumnPos pos, int slack_columns) const;
  void refresh();
  void follow_edits(Column& column);
  LayerMask wanted_layers(const Column& column) const;

  Residency& world_;
  Pipeline& pipeline_;
  const TaskQueue& queue_;
  Viewer viewer_{.view_metres = 0};
  BlockPos eye_;
  std::vector<ColumnPos> offsets_;  // from the eye's column, nearest first
  std::vector<Column*> columns_;    // at those offsets; null outside the world
  bool columns_stale_ = true;
  bool sight_stale_ = true;
  bool trim_due_ = false;
};

}  // namespace terrapin::streaming
