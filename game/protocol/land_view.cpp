#include "protocol/land_view.hpp"

namespace terrapin::game {

LandView::~LandView() {
  world_->stop_listening(listener_);
  world_->remove_viewer(id_);
  if (has_sink_) {
    world_->set_mesh_sink(nullptr);
  }
}

void LandView::listen_to_edits(std::function<void(const Box&)> listener) {
  world_->stop_listening(listener_);
  listener_ = world_->listen_to_edits(
      [listener = std::move(listener)](Cause, std::span<const ChunkChange> changes) {
        for (const ChunkChange& change : changes) {
          listener(change.cells);
        }
      });
}

void LandView::set_mesh_sink(std::shared_ptr<MeshSink> sink) {
  has_sink_ = sink != nullptr;
  world_->set_mesh_sink(std::move(sink));
}

}  // namespace terrapin::game
