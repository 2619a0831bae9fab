// Tells remote players of the players, creatures and balls near them: less often the further off,
// and only those that have changed.
#pragma once

#include "protocol/wire/messages.hpp"
#include "server/level.hpp"

namespace terrapin::game {

/// All that can be seen in one level. It is made once a network tick, for everyone there.
class Sights {
 public:
  struct Sight {
    wire::Sighting::Key key;
    glm::dvec3 position;
    wire::Sighting::Pose pose;
    const std::string* name = nullptr;
    int type = 0;
    std::uint64_t seed = 0;
  };

  void rebuild(const Level& level);
  /// Those within so many metres, east or west.
  std::span<const Sight> beside(const glm::dvec3& point, double metres) const;

 private:
  std::vector<Sight> sights_;  // from west to east
};

/// What one client has been told.
class SightFeed {
 public:
  /// The most in one message, which bounds what a crowd costs. The most overdue go first.
  static constexpr std::size_t most_at_once = 24;

  /// Each network tick. Nothing if there is no news.
  std::optional<wire::Sightings> follow(const Sights& sights, const Player& viewer);

 private:
  struct Known {
    wire::Sighting::Key key;
    glm::dvec3 position;
    wire::Sighting::Pose pose;
    std::int64_t told_at = 0;
    std::int64_t seen_at = 0;
  };
  struct Due {
    double lateness = 0;
    const Sights::Sight* sight = nullptr;
  };

  std::vector<Known>::iterator place_of(wire::Sighting::Key key);
  void find_due(const Sights& sights, const Player& viewer);

  std::vector<Known> known_;  // by key
  std::vector<Due> due_;
  std::int64_t ticks_ = 0;
};

}  // namespace terrapin::game
