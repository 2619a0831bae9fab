#include "client/app/window_quality.hpp"

#include <algorithm>
#include <utility>

#include "client/scene/view.hpp"

namespace terrapin::game {
namespace {

constexpr double usual_hertz = 60;
// With fewer, the world is hard to make out, and little time is saved.
constexpr double least_rows = 360;
// How long before what did not fit in memory is tried again. Each try is a stall.
constexpr std::array<double, 3> retry_seconds{20, 120, 600};

}  // namespace

WindowQuality::WindowQuality(bool on_software_driver)
    : first_(on_software_driver ? Quality::low : Quality::medium), governor_(first_) {}

void WindowQuality::choose(Preferences& preferences, glm::ivec2 window_pixels) {
  if (const Demand demand{window_pixels, preferences.quality, preferences.effects_quality};
      std::exchange(demand_, demand) != demand) {
    memory_ = {};
    retries_ = 0;
    governor_.forget_recent_frames();
  }
  const QualityStep& step = governor_.step();
  preferences.automatic_detail = step.detail;
  preferences.automatic_effects = step.effects;
  const double least_resolution = std::min(least_rows / std::max(window_pixels.y, 1), 1.0);
  chosen_ = memory_.apply({preferences.detail(), preferences.effects(),
                           preferences.quality == Quality::automatic
                               ? std::max(step.resolution, least_resolution)
                               : 1});
}

void WindowQuality::choose_for_shot(Preferences& preferences) const {
  preferences.automatic_detail = first_;
  preferences.automatic_effects = first_;
}

void WindowQuality::apply(Frame& frame) const {
  frame.effects = effects_of(chosen_.effects);
  frame.resolution = chosen_.resolution;
}

void WindowQuality::note_frame(const Preferences& preferences, const FrameTimes& times,
                               int display_hertz) {
  if (preferences.quality == Quality::automatic) {
    const double hertz = display_hertz > 0 ? display_hertz : usual_hertz;
    governor_.note(
        times, 1 / (preferences.frame_cap > 0 ? std::min(preferences.frame_cap, hertz) : hertz));
  }
}

bool WindowQuality::note_lack_of_memory() {
  const bool is_news = !memory_.is_lowered() && retries_ == 0;
  is_out_of_memory_ = !memory_.lower(chosen_);
  seconds_limited_ = 0;
  governor_.forget_recent_frames();
  return is_news;
}

void WindowQuality::note_picture(double seconds) {
  seconds_limited_ += memory_.is_lowered() ? seconds : 0;
  if (std::exchange(is_out_of_memory_, false) ||
      seconds_limited_ > retry_seconds[std::min<std::size_t>(retries_, retry_seconds.size() - 1)]) {
    memory_ = {};
    seconds_limited_ = 0;
    ++retries_;
  }
}

}  // namespace terrapin::game
