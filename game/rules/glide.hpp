// Smooth motion from news that comes a few times a second. What is shown is a little in the past.
#pragma once

#include "protocol/snapshot.hpp"

namespace terrapin::game {

class Glide {
 public:
  struct Pose {
    glm::dvec3 position{0};
    double yaw_degrees = 0;
    double pitch_degrees = 0;
  };

  /// It gets there in a little more than the time since the last news, so it is still moving if the
  /// next is late. The first news, and a leap, are taken at once.
  void aim(const Pose& target);
  /// One tick. Returns how far it has moved.
  glm::dvec3 advance();
  const Pose& now() const { return now_; }

 private:
  Pose now_;
  std::optional<Pose> target_;
  int ticks_left_ = 0;
  int ticks_since_news_ = 0;
};

/// Another player, as they are drawn.
class ShownPlayer {
 public:
  /// Only what others can see of them is read.
  void see(const PlayerState& player);
  void tick(const BlockQuery& world);
  const PlayerState& state() const { return state_; }

 private:
  void follow_glide();

  PlayerState state_;
  Glide glide_;
};

}  // namespace terrapin::game
