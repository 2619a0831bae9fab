// How a job gets the land that it needs without holding up a tick.
//
// `load` succeeds if the land is there. Otherwise it holds an area and fails; the job returns that
// failure, and its session runs it again from the start once the land has come. So a job asks for
// its land before it changes anything, or else is safe to run twice.
#pragma once

#include "server/level.hpp"

namespace terrapin::game {

class Loader {
 public:
  static constexpr std::int64_t most_chunks = 1 << 16;  ///< In one box.

  /// With `waits`, `load` waits instead, which keeps a local script exact.
  explicit Loader(bool waits) : waits_(waits) {}
  ~Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  /// The blocks of the part of a box that is inside the level. What it had to hold stays until the
  /// job ends.
  [[nodiscard]] Result<> load(Level& level, const Box& box) {
    return load(level, std::span(&box, 1));
  }
  /// It asks for all at once.
  [[nodiscard]] Result<> load(Level& level, std::span<const Box> boxes);
  LoadLand in(Level& level);

  /// Whether `load` has held land that `check_arrival` has not yet found ready.
  bool lacks_land() const { return ready_count_ < held_.size(); }
  /// True once all that it holds is ready.
  bool check_arrival();
  /// From now on `load` waits. For when land may never come, so that the job learns why.
  void start_waiting();

 private:
  struct Held {
    std::shared_ptr<Level> level;
    AreaId area = 0;
  };

  void hold(Level& level, const Box& box);

  bool waits_;
  bool has_loaded_ = false;
  std::vector<Held> held_;
  std::size_t ready_count_ = 0;  // the first so many are
};

}  // namespace terrapin::game
