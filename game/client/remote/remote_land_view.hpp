// A view of a client's own copy of the land. What waits for land also waits for its edits.
#pragma once

#include "client/remote/remote_connection.hpp"

namespace terrapin::game {

class RemoteLandView final : public LandView {
 public:
  /// The connection must outlive it.
  RemoteLandView(RemoteConnection& connection, const std::shared_ptr<RemoteLand>& land)
      : LandView({land, &land->world()}, 0), connection_(connection), land_(*land) {}

  std::uint64_t summary_revision() const override { return land_.summary_revision(); }

  void set_viewer(const Viewer& viewer) override {
    land_.follow_viewer(viewer);
    LandView::set_viewer(viewer);
  }

  // Meshing shows which far tiles are needed, and their edits may show more.
  [[nodiscard]] Result<> settle() override {
    constexpr int most_rounds = 8;
    Result<> settled;
    for (int round = 0; settled && round < most_rounds && (round == 0 || land_.lacks_any());
         ++round) {
      settled = connection_.wait_for_edits(land_).and_then([&] { return LandView::settle(); });
    }
    return settled;
  }

  [[nodiscard]] Result<> load(const Box& box, Readiness readiness) override {
    const Box needed =
        readiness == Readiness::blocks ? box : box.grown(chunk_size);  // light comes from beside
    return land_.require(needed)
        .and_then([&] {
          return land_.has_edits_of(needed) ? Result<>() : connection_.wait_for_edits(land_);
        })
        .and_then([&] { return LandView::load(box, readiness); });
  }

 private:
  RemoteConnection& connection_;
  RemoteLand& land_;
};

}  // namespace terrapin::game
