// The quality of the window's picture: the settings, as far as time and memory allow.
#pragma once

#include <glm/vec2.hpp>

#include "client/app/quality_governor.hpp"
#include "terrapin/render/frame.hpp"

namespace terrapin::game {

class WindowQuality {
 public:
  explicit WindowQuality(bool on_software_driver);

  /// Call before each picture. It tells the settings what `auto` stands for now.
  void choose(Preferences& preferences, glm::ivec2 window_pixels);
  /// The same for `shot`, whose picture does not depend on how fast the last frames were.
  void choose_for_shot(Preferences& preferences) const;
  void apply(Frame& frame) const;
  const QualityStep& chosen() const { return chosen_; }

  /// `display_hertz` is 0 if it is not known.
  void note_frame(const Preferences& preferences, const FrameTimes& times, int display_hertz);
  void note_pause() { governor_.forget_recent_frames(); }
  /// There was no memory for the last picture. Returns whether that is news.
  bool note_lack_of_memory();
  /// A picture was drawn, `seconds` after the last.
  void note_picture(double seconds);
  /// Whether even the cheapest picture does not fit.
  bool is_out_of_memory() const { return is_out_of_memory_; }

 private:
  /// When one of these changes, what did not fit in memory is tried again.
  struct Demand {
    glm::ivec2 window_pixels{0};
    Quality quality = Quality::automatic;
    Quality effects = Quality::automatic;

    friend bool operator==(const Demand&, const Demand&) = default;
  };

  Quality first_;
  QualityGovernor governor_;
  MemoryLimit memory_;
  double seconds_limited_ = 0;
  int retries_ = 0;  // of the full quality, for this demand
  bool is_out_of_memory_ = false;
  Demand demand_;
  QualityStep chosen_;
};

}  // namespace terrapin::game
