#pragma once

#include "client/quality_governor.hpp"
#include "client/ui/canvas.hpp"
#include "sim/game.hpp"
#include "sim/inspection.hpp"

namespace terrapin::game {

/// The inspector's figures: frame times, the world's counts, and the aimed cell.
class Details {
 public:
  void note_frame(double seconds);
  void draw(Canvas& canvas, const Game& game, const DrawList& drawn, std::string_view device_name,
            const QualityStep& quality);

 private:
  void draw_graph(Canvas& canvas, Rect rect) const;
  void draw_cell(Canvas& canvas, const Game& game, Rect room);

  std::array<float, 120> frame_ms_{};
  std::size_t frames_ = 0;
  Inspection inspection_;
};

}  // namespace terrapin::game
