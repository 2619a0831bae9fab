// Keeps a world's far view up with land that is surveyed in the background. For other land it does
// nothing.
#pragma once

#include "voxel/surveyed_land.hpp"
#include "world/view/detail.hpp"

namespace terrapin::streaming {

class SurveyFollower {
 public:
  /// It borrows the generator.
  explicit SurveyFollower(const Generator& generator) : land_(SurveyedLand::of(generator)) {}

  /// Calls `renew(Box)` for what has been surveyed since the last call.
  template <class Renew>
  void follow(std::span<const Detail> views, Renew renew) {
    if (land_ == nullptr) {
      return;
    }
    parts_left_ = views.empty() ? 0 : land_->steer_survey(views.front().eye());
    for (; const std::optional<Box> part = land_->surveyed_part(parts_seen_); ++parts_seen_) {
      renew(*part);
    }
  }

  /// Waits for all that they see.
  void finish(std::span<const Detail> views) const {
    for (const Detail& view : land_ != nullptr ? views : std::span<const Detail>()) {
      land_->finish_survey(Box{view.eye(), view.eye()}.grown(static_cast<int>(view.view_metres())));
    }
  }

  /// In the units of WorldStats::pending, where a part is about as much work as so many tiles.
  int pending() const {
    constexpr int tiles_a_part = 32;
    return parts_left_ * tiles_a_part;
  }

 private:
  const SurveyedLand* land_;
  std::size_t parts_seen_ = 0;
  int parts_left_ = 0;
};

}  // namespace terrapin::streaming
