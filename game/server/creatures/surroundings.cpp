#include "server/creatures/surroundings.hpp"

#include <glm/geometric.hpp>

namespace terrapin::game {

void SimulatedLand::cover(std::span<const Box> areas) {
  if (std::ranges::equal(areas, areas_)) {
    return;
  }
  areas_.assign(areas.begin(), areas.end());
  floors_.clear();
  for (const Box& area : areas) {
    for_each_chunk({area.min, {area.max.x, std::min(area.min.y, area.max.y), area.max.z}},
                   [&](ChunkPos pos) {
                     floors_.push_back({pos.x, pos.z, pos.y});
                   });
  }
  std::ranges::sort(floors_);
}

bool SimulatedLand::contains(ChunkPos pos) const {
  const auto above = std::ranges::upper_bound(floors_, std::array{pos.x, pos.z, pos.y});
  return above != floors_.begin() && above[-1][0] == pos.x && above[-1][1] == pos.z;
}

const Chunk* SimulatedLand::chunk_at(ChunkPos pos) const {
  return contains(pos) ? world_.chunk_at(pos) : nullptr;
}

void PlayerRow::rebuild(std::span<Player* const> players) {
  entries_.clear();
  for (Player* player : players) {
    entries_.push_back({player->body.position, player});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return entry.position.x; });
}

std::vector<PlayerRow::Entry>::const_iterator PlayerRow::first_from(double x) const {
  return std::ranges::lower_bound(entries_, x, {},
                                  [](const Entry& entry) { return entry.position.x; });
}

// Outward on each side, until even the distance along x is too great.
glm::dvec3 PlayerRow::nearest_position(const glm::dvec3& point) const {
  glm::dvec3 nearest = entries_.front().position;
  double least_square = std::numeric_limits<double>::infinity();
  const auto is_past_reach = [&](const Entry& entry) {
    const glm::dvec3 way = entry.position - point;
    if (glm::dot(way, way) < least_square) {
      least_square = glm::dot(way, way);
      nearest = entry.position;
    }
    return way.x * way.x > least_square;
  };
  const auto middle = first_from(point.x);
  std::ignore = std::find_if(middle, entries_.end(), is_past_reach);
  std::ignore = std::find_if(std::reverse_iterator(middle), entries_.rend(), is_past_reach);
  return nearest;
}

std::span<const PlayerRow::Entry> PlayerRow::beside(const glm::dvec3& point, double metres) const {
  return {first_from(point.x - metres), first_from(point.x + metres)};
}

}  // namespace terrapin::game
