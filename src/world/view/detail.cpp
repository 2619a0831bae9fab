#include "world/view/detail.hpp"

namespace terrapin::streaming {
namespace {

// In a picture 1,080 pixels high with a 70 degree view.
constexpr double pixels_a_radian = 771;

constexpr double least_widths_away = pixels_a_radian / Viewer::most_cell_pixels;
constexpr double cut = 0.75;

// NaN gives the least.
double within(double value, double least, double most) {
  return value > least ? std::min(value, most) : least;
}

}  // namespace

Detail::Detail(const Viewer& viewer, int cuts)
    : eye_(cell_of(viewer.camera.position)),
      view_metres_(within(viewer.view_metres, Viewer::least_metres, Viewer::most_view_metres)),
      full_metres_(within(viewer.full_detail_metres, Viewer::least_metres,
                          std::min(view_metres_, Viewer::most_full_detail_metres))),
      widths_away_(pixels_a_radian / within(viewer.far_cell_pixels, Viewer::least_cell_pixels,
                                            Viewer::most_cell_pixels)) {
  for (; cuts > 0; --cuts) {
    if (widths_away_ > least_widths_away) {
      widths_away_ = std::max(widths_away_ * cut, least_widths_away);
    } else {
      full_metres_ = std::max(full_metres_ * cut, Viewer::least_metres);
    }
  }
}

bool Detail::is_least() const {
  return widths_away_ <= least_widths_away && full_metres_ <= Viewer::least_metres;
}

int Detail::root_level() const {
  int level = 1;
  while (level < max_level && split_metres(level + 1) < view_metres_) {
    ++level;
  }
  return level;
}

}  // namespace terrapin::streaming
