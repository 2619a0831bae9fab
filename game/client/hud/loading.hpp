#pragma once

#include "client/client.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// A curtain until there is ground to see, and then a bar until the view reaches the horizon.
class Loading {
 public:
  void begin(std::string world_name);
  /// It begins again by itself after a leap.
  void follow(const Client& client, const DrawList& drawn, double seconds);
  void draw(Canvas& canvas) const;
  bool is_showing() const { return bar_ > 0; }

 private:
  std::string name_;
  glm::dvec3 position_{0};
  double curtain_ = 0;  // opacities
  double bar_ = 0;
  double share_ = 1;
  double seconds_ = 0;
  int most_pending_ = 0;
};

}  // namespace terrapin::game
