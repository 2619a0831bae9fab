// A client's hold on the land of one level. It can read, stream and draw it, and cannot edit it.
// In one process this is the server's own World, so the land is generated once. Over a network it
// is a replica, and a subclass asks the server for the edits that each call needs.
#pragma once

#include "terrapin/world/world.hpp"

namespace terrapin::game {

class LandView {
 public:
  /// Each view of one world needs an id of its own.
  LandView(std::shared_ptr<World> world, ViewerId id) : world_(std::move(world)), id_(id) {}
  virtual ~LandView();
  LandView(const LandView&) = delete;
  LandView& operator=(const LandView&) = delete;

  const World& world() const { return *world_; }
  /// For work in the background, which may outlast the view. Let go of it on the owning thread.
  std::shared_ptr<const World> share() const { return world_; }

  /// `listener` gets the cells of each change. A view has one.
  void listen_to_edits(std::function<void(const Box&)> listener);
  /// A world has one sink, so only one of its views can draw.
  void set_mesh_sink(std::shared_ptr<MeshSink> sink);

  /// Rises when a map of the land may have become outdated by what a server has sent.
  virtual std::uint64_t summary_revision() const { return 0; }

  // These are World's own.
  virtual void set_viewer(const Viewer& viewer) { world_->set_viewer(viewer, id_); }
  const DrawList& draw_list() { return world_->draw_list(id_); }
  [[nodiscard]] virtual Result<> settle() { return world_->settle(); }
  [[nodiscard]] virtual Result<> load(const Box& box, Readiness readiness) {
    return world_->load(box, readiness);
  }
  void trim() { world_->trim(); }

 private:
  std::shared_ptr<World> world_;
  ViewerId id_;
  ListenerId listener_ = 0;
  bool has_sink_ = false;
};

}  // namespace terrapin::game
