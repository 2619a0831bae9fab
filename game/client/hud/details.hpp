#pragma once

#include "client/app/quality_governor.hpp"
#include "client/client.hpp"
#include "client/inspection.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// The inspector's figures: frame times, the world's counts, and the aimed cell.
class Details {
 public:
  void note_frame(double seconds);
  /// Asks the server who changed the aimed cell, whenever that may have a new answer.
  void follow_aim(Client& client);
  void draw(Canvas& canvas, const Client& client, const DrawList& drawn,
            std::string_view device_name, const QualityStep& quality);

 private:
  void draw_graph(Canvas& canvas, Rect rect) const;
  void draw_cell(Canvas& canvas, const Client& client, Rect room);

  std::array<float, 120> frame_ms_{};
  std::size_t frames_ = 0;
  Inspection inspection_;
  std::optional<std::pair<BlockPos, std::uint64_t>> asked_;  // a cell, and its chunk's revision
  /// Shared with the answer, which may outlive this.
  std::shared_ptr<std::vector<NamedStep>> last_steps_ = std::make_shared<std::vector<NamedStep>>();
};

}  // namespace terrapin::game
