// The boxes that the caller holds. Each column knows what its areas want of it, and is queued when
// that is more than it has; so an update looks only at what has changed.
#pragma once

#include <map>

#include "world/streaming/pipeline.hpp"

namespace terrapin::streaming {

class Areas {
 public:
  Areas(Residency& world, Pipeline& pipeline, const TaskQueue& queue)
      : world_(world), pipeline_(pipeline), queue_(queue) {}

  // These only take note, so they may be called at any time.
  [[nodiscard]] Result<AreaId> hold(const HeldArea& area);
  [[nodiscard]] Result<> move(AreaId id, const Box& box);
  void release(AreaId id);
  /// Null unless it is held. Its box is inside the world.
  const HeldArea* find(AreaId id) const;
  /// The oldest first. Valid until the next call.
  std::span<const Box> simulated_boxes();

  /// Tells the columns of what was noted.
  void place();
  /// Drops what areas have let go of, unless something else needs it.
  void trim();
  /// Starts jobs until that many are out, and returns how many columns are not ready.
  int schedule(int most_jobs_out);

 private:
  // In chunks, each counted as a cell.
  struct Placement {
    Box wanted;
    Box kept;  // columns, at y = 0: those wanted, those that their light needs, and some left
               // behind

    friend bool operator==(const Placement&, const Placement&) = default;
  };
  struct Held {
    HeldArea area;
    Placement placed;
    bool is_noted = false;
    bool is_released = false;
  };

  void note(AreaId id, Held& held);
  static Placement placement_of(const Held& held);
  std::optional<Want> want_of(const Placement& placement, Readiness readiness,
                              BlockPos column) const;
  void place(Held& held);
  void change_want(ColumnPos pos, std::optional<Want> before, std::optional<Want> after, int rank);
  bool ensure(Column& column);

  Residency& world_;
  Pipeline& pipeline_;
  const TaskQueue& queue_;
  std::map<AreaId, Held> held_;
  AreaId last_id_ = 0;
  std::vector<AreaId> noted_;
  std::vector<Stamp> let_go_;
  std::vector<Box> simulated_;
};

}  // namespace terrapin::streaming
