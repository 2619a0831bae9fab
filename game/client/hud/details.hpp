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
  void draw(Canvas& canvas, const Client& client, const DrawList& drawn,
            std::string_view device_name, const QualityStep& quality);

 private:
  void draw_graph(Canvas& canvas, Rect rect) const;
  void draw_cell(Canvas& canvas, const Client& client, Rect room);

  std::array<float, 120> frame_ms_{};
  std::size_t frames_ = 0;
  Inspection inspection_;
};

}  // namespace terrapin::game
