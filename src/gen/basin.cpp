#include "gen/basin.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <queue>

#include "base/widened.hpp"

namespace terrapin::gen {
namespace {

constexpr int across = Basin::nodes_across;
constexpr int node_count = across * across;
// Nodes this near the border carry nothing, so that no valley reaches it.
constexpr int border_nodes = 2;

constexpr float sea_bed_y = -7;
constexpr std::size_t least_sea_nodes = 50;
// Rivers are level with the sea, so they keep out of ground that they would have to cut too deep.
constexpr float highest_river_ground = 150;
constexpr int least_river_catchment = 12;
constexpr float spring_half_width = -230;

template <class Visit>
void for_each_neighbour(int node, Visit visit) {
  for (int i = 0; i < 9; ++i) {
    const int x = node % across + i % 3 - 1;
    const int z = node / across + i / 3 - 1;
    if (i != 4 && std::min(x, z) >= border_nodes && std::max(x, z) < across - border_nodes) {
      visit(x + z * across, i % 2 == 0);
    }
  }
}

// The nodes of deep water, without pools too small to be the sea.
std::vector<int> find_sea(std::span<const TerrainSample> samples) {
  std::vector<int> sea;
  std::vector<bool> seen(node_count);
  for (int start = 0; start < node_count; ++start) {
    const std::size_t first = sea.size();
    const auto spread = [&](int node, bool diagonal) {
      if (!diagonal && !seen[node] && samples[node].height < sea_bed_y) {
        seen[node] = true;
        sea.push_back(node);
      }
    };
    if (std::min(start % across, start / across) >= border_nodes &&
        std::max(start % across, start / across) < across - border_nodes) {
      spread(start, false);
    }
    for (std::size_t i = first; i < sea.size(); ++i) {
      for_each_neighbour(sea[i], spread);
    }
    sea.resize(sea.size() - first < least_sea_nodes ? first : sea.size());
  }
  return sea;
}

struct Drain {
  int into = -1;
  int catchment = 1;     // nodes
  int main_source = -1;  // the node upstream that brings the most
};

// Every node drains along its cheapest way to the sea. High ground is dear.
std::vector<Drain> find_drains(std::uint64_t seed, std::span<const TerrainSample> samples) {
  std::vector<Drain> drains(node_count);
  std::vector<int> costs(node_count, std::numeric_limits<int>::max());
  using Entry = std::pair<int, int>;  // cost and node, so that no two tie
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const int node : find_sea(samples)) {
    costs[node] = 0;
    open.emplace(0, node);
  }
  std::vector<int> order;
  while (!open.empty()) {
    const int cost = open.top().first;
    const int node = open.top().second;
    open.pop();
    if (cost != costs[node]) {
      continue;
    }
    order.push_back(node);
    for_each_neighbour(node, [&](int next, bool diagonal) {
      const float height = std::max(samples[next].height, 0.0F);
      const int toll = static_cast<int>((12 + height) * (0.3F + unit_float(hash(seed, next))) *
                                        (diagonal ? 14.0F : 10.0F));
      if (cost + toll < costs[next]) {
        costs[next] = cost + toll;
        drains[next].into = node;
        open.emplace(cost + toll, next);
      }
    });
  }
  std::ranges::reverse(order);
  for (const int node : order) {
    Drain& drain = drains[node];
    if (drain.into >= 0) {
      Drain& below = drains[drain.into];
      below.catchment += drain.catchment;
      below.main_source =
          below.main_source < 0 || drain.catchment > drains[below.main_source].catchment
              ? node
              : below.main_source;
    }
  }
  return drains;
}

bool carries_river(std::span<const Drain> drains, std::span<const TerrainSample> samples,
                   int node) {
  if (node < 0 || drains[node].into < 0 || drains[node].catchment < least_river_catchment) {
    return false;
  }
  for (; node >= 0; node = drains[node].into) {
    if (samples[node].height > highest_river_ground) {
      return false;
    }
  }
  return true;
}

float half_width(const Drain& drain) {
  return std::min(1 + 1.1F * std::sqrt(static_cast<float>(drain.catchment)), 22.0F);
}

}  // namespace

float distance(Basin::Point a, Basin::Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

float Basin::Reach::metres_from_bank(Point p) const {
  const Point run{to.x - from.x, to.z - from.z};
  const float t =
      ramp(0, run.x * run.x + run.z * run.z, (p.x - from.x) * run.x + (p.z - from.z) * run.z);
  // A spring's width falls away slowly at first, so that the river ends as a brook.
  const float taper = half_width_from < 0 ? 1 - (1 - t) * (1 - t) * (1 - t) : t;
  return distance(p, {from.x + t * run.x, from.z + t * run.z}) -
         blend(half_width_from, half_width_to, taper);
}

Basin::Basin(const Fields& fields, int corner_x, int corner_z) : squares_(node_count) {
  const std::uint64_t seed = hash(fields.seed, 16, corner_x, corner_z);
  Dice dice(seed);
  MapPoints nodes = MapPoints::grid(corner_x, corner_z, across, node_metres);
  nodes.side = 0;  // once they are scattered
  for (int node = 0; node < node_count; ++node) {
    nodes.x[node] += dice.between(50, node_metres - 50);
    nodes.z[node] += dice.between(50, node_metres - 50);
  }
  const auto point = [&](int node) {
    return Point{static_cast<float>(nodes.x[node] - corner_x),
                 static_cast<float>(nodes.z[node] - corner_z)};
  };
  const std::vector<TerrainSample> samples = survey_relief(fields, nodes);
  const std::vector<Drain> drains = find_drains(seed, samples);
  for (int node = 0; node < node_count; ++node) {
    if (!carries_river(drains, samples, node)) {
      continue;
    }
    const Drain& drain = drains[node];
    const float width = half_width(drain);
    add_reach({point(node), point(drain.into), width,
               std::min(half_width(drains[drain.into]), 1.4F * width)});
    if (!carries_river(drains, samples, drain.main_source)) {
      add_reach({point(drain.main_source), point(node), spring_half_width, width});
    }
  }
  add_lakes(fields, corner_x, corner_z);
}

// Visits each square, with its middle, that may hold a point within the radius.
template <class Visit>
void Basin::for_each_square(Point middle, float radius, Visit visit) {
  const auto index = [](float at) { return std::clamp(floor_of(at / node_metres), 0, across - 1); };
  for (int z = index(middle.z - radius); z <= index(middle.z + radius); ++z) {
    for (int x = index(middle.x - radius); x <= index(middle.x + radius); ++x) {
      visit(squares_[x + z * across], Point{(static_cast<float>(x) + 0.5F) * node_metres,
                                            (static_cast<float>(z) + 0.5F) * node_metres});
    }
  }
}

void Basin::add_reach(const Reach& reach) {
  const Reach line{reach.from, reach.to};
  const float within = valley_metres + std::max(reach.half_width_from, reach.half_width_to);
  for_each_square(reach.from, distance(reach.from, reach.to) + within,
                  [&](Square& square, Point middle) {
                    if (line.metres_from_bank(middle) < within + 0.71F * node_metres) {
                      square.reaches.push_back(static_cast<std::uint16_t>(reaches_.size()));
                    }
                  });
  reaches_.push_back(reach);
}

// A lake is tried at scattered spots, and stays where the ground around it is nearly level.
void Basin::add_lakes(const Fields& fields, int corner_x, int corner_z) {
  constexpr int tries = 260;
  constexpr int probes_a_lake = 9;
  Dice dice(hash(fields.seed, 17, corner_x, corner_z));
  std::vector<Lake> tried;
  MapPoints probes;
  for (int i = 0; i < tries; ++i) {
    const int x = dice.between(3 * node_metres, metres - 3 * node_metres);
    const int z = dice.between(3 * node_metres, metres - 3 * node_metres);
    const int radius = i < tries / 3 ? dice.between(140, 260) : dice.between(55, 140);
    tried.push_back({{static_cast<float>(x), static_cast<float>(z)}, static_cast<float>(radius)});
    for (int probe = 0; probe < probes_a_lake; ++probe) {
      probes.add(corner_x + x + (probe % 3 - 1) * radius, corner_z + z + (probe / 3 - 1) * radius);
    }
  }
  const std::vector<TerrainSample> samples = survey_relief(fields, probes);
  for (int i = 0; i < tries; ++i) {
    Lake lake = tried[i];
    const auto around = std::span(samples).subspan(i * probes_a_lake, probes_a_lake);
    const auto [low, high] = std::ranges::minmax(around, {}, &TerrainSample::height);
    lake.water_top = floor_of(low.height) - 1;
    const float reach = lake.radius * lake_reach;
    const bool is_dry_land = around[4].warmth > 0.2F && around[4].moisture < -0.1F;
    bool fits = low.height > 7 && high.height - low.height < 32 + 55 * around[4].mountains &&
                !is_dry_land && std::ranges::all_of(reaches_, [&](const Reach& river) {
                  return river.metres_from_bank(lake.middle) > reach + 50;
                });
    for_each_square(lake.middle, reach,
                    [&](const Square& square, Point) { fits = fits && square.lake < 0; });
    if (fits) {
      for_each_square(lake.middle, reach, [&](Square& square, Point) {
        square.lake = static_cast<int>(lakes_.size());
      });
      lakes_.push_back(lake);
    }
  }
}

const Basin::Square& Basin::square_at(Point p) const {
  const auto index = [](float at) {
    return std::clamp(static_cast<int>(at) / node_metres, 0, across - 1);
  };
  return squares_[index(p.x) + index(p.z) * across];
}

void Basin::near_rivers(const float* x, const float* z, std::span<float> least, Simd simd) const {
  widened(simd, [&] {
    for (std::size_t first = 0, end = 0; first < least.size(); first = end) {
      const Square& square = square_at({x[first], z[first]});
      do {
        ++end;
      } while (end < least.size() && &square_at({x[end], z[end]}) == &square);
      for (const std::uint16_t index : square.reaches) {
        const Reach reach = reaches_[index];
        for (std::size_t i = first; i < end; ++i) {
          least[i] = std::min(least[i], reach.metres_from_bank({x[i], z[i]}));
        }
      }
    }
  });
}

const Basin::Lake* Basin::lake_near(Point p) const {
  const int lake = square_at(p).lake;
  return lake >= 0 ? &lakes_[lake] : nullptr;
}

}  // namespace terrapin::gen
