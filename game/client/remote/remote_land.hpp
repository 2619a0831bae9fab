// A client's own copy of one level: it generates the land, and watches the server's edits in the
// regions and far tiles that it needs.
#pragma once

#include <deque>
#include "client/remote/remote_store.hpp"
#include "protocol/wire/network.hpp"

namespace terrapin::game {

class RemoteLand {
 public:
  /// That `require` can keep watched.
  static constexpr std::size_t most_required_regions = 400;

  /// The configuration needs no store.
  explicit RemoteLand(WorldConfig config);

  World& world() { return world_; }
  std::uint64_t summary_revision() const { return summary_revision_; }

  /// These three say what is needed. `send_watches` tells the server.
  void follow_player(const Box& body);
  void follow_viewer(const Viewer& viewer);
  [[nodiscard]] Result<> require(const Box& box);
  void send_watches(wire::Link& link, int arrivals);
  /// The server knows nothing of what was watched.
  void start_over();
  /// For a cell whose edit here may be wrong: its region is fetched again.
  void distrust(BlockPos cell);

  /// Whether the edits of all of it are here.
  bool has_edits_of(const Box& box) const;
  /// Whether anything that is needed has not been asked for, or has not come.
  bool lacks_any() const;

  [[nodiscard]] Result<> take(const wire::RegionEdits& edits);
  void take(wire::TileSummary tile);

 private:
  enum class State : std::uint8_t { unasked, asked, here };

  void choose_regions();
  void forget_far_tiles(wire::Watch& watch);

  std::shared_ptr<RemoteStore> store_ = std::make_shared<RemoteStore>();
  World world_;
  std::optional<AreaId> area_;
  Box around_player_;  // these two are of regions, in x and z
  Box around_viewer_;
  glm::dvec3 eye_{0};
  std::deque<TilePos> required_;  // the latest last
  bool must_choose_ = false;
  std::map<TilePos, State> regions_;
  std::vector<TilePos> dropped_;
  std::uint64_t summary_revision_ = 0;
};

}  // namespace terrapin::game
