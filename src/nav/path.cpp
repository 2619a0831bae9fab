#include "terrapin/nav/path.hpp"

#include <cstdlib>
#include <tuple>
#include <utility>

#include "nav/moves.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {
namespace {

constexpr int none = -1;
constexpr std::size_t first_buckets = 1 << 10;
constexpr std::size_t reserved_nodes = 1 << 13;

struct Node {
  BlockPos cell;
  int parent = none;
  std::int64_t cost = 0;
  bool expanded = false;
};

// Of equal estimates, the one that has come further goes first.
struct Candidate {
  std::int64_t estimate;
  std::int64_t left;
  int node;

  friend bool operator>(const Candidate& a, const Candidate& b) {
    return std::tie(a.estimate, a.left, a.node) > std::tie(b.estimate, b.left, b.node);
  }
};

// Each move costs 1 at least, and changes the height only so much.
std::int64_t least_cost(BlockPos from, BlockPos to, const PathRules& rules) {
  const std::int64_t level =
      std::abs(std::int64_t{to.x} - from.x) + std::abs(std::int64_t{to.z} - from.z);
  const std::int64_t rise = std::int64_t{to.y} - from.y;
  return std::max({level, rise, -rise / std::max(rules.most_drop_cells, 1)});
}

double distance_squared(BlockPos a, BlockPos b) {
  const glm::dvec3 offset = corner_of(a) - corner_of(b);
  return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

}  // namespace

struct Pathfinder::Search {
  int& bucket_of(BlockPos cell) {
    for (std::size_t i = mix((std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 |
                              static_cast<std::uint32_t>(cell.z)) +
                             0x9E3779B1'00010000U * static_cast<std::uint64_t>(cell.y));
         ; ++i) {
      if (int& bucket = buckets[i & (buckets.size() - 1)];
          bucket == none || nodes[bucket].cell == cell) {
        return bucket;
      }
    }
  }

  void offer(const Node& node, std::int64_t left) {
    if (2 * nodes.size() >= buckets.size()) {
      buckets.assign(2 * buckets.size(), none);
      for (int i = 0; i < std::ssize(nodes); ++i) {
        bucket_of(nodes[i].cell) = i;
      }
    }
    int& bucket = bucket_of(node.cell);
    if (bucket == none) {
      bucket = static_cast<int>(nodes.size());
      nodes.push_back(node);
    } else if (node.cost < nodes[bucket].cost) {
      nodes[bucket] = node;
    } else {
      return;
    }
    open.push_back({node.cost + left, left, bucket});
    std::ranges::push_heap(open, std::greater());
  }

  Path::Outcome run(nav::Moves& moves, BlockPos goal, const PathRules& rules) {
    for (int expansions = 0; !open.empty();) {
      std::ranges::pop_heap(open, std::greater());
      const int index = open.back().node;
      open.pop_back();
      const Node node = nodes[index];
      if (node.cell == goal) {
        return Path::Outcome::complete;
      }
      if (std::exchange(nodes[index].expanded, true)) {
        continue;
      }
      if (expansions++ >= rules.most_expansions) {
        return Path::Outcome::gave_up;
      }
      for (const Face side : side_faces) {
        if (const std::optional<nav::Move> move = moves.towards(node.cell, side)) {
          offer({move->to, index, node.cost + move->cost}, least_cost(move->to, goal, rules));
        }
      }
    }
    return Path::Outcome::no_way;
  }

  std::vector<Node> nodes;
  std::vector<int> buckets;  // open addressing, into `nodes`
  std::vector<Candidate> open;
  Path path;
};

Pathfinder::Pathfinder() : search_(std::make_unique<Search>()) {
  search_->nodes.reserve(reserved_nodes);
  search_->buckets.reserve(2 * reserved_nodes);
  search_->open.reserve(reserved_nodes);
  search_->path.cells.reserve(first_buckets);
}

Pathfinder::~Pathfinder() = default;

const Path& Pathfinder::find(const BlockQuery& world, BlockPos from, BlockPos to,
                             const PathRules& rules) {
  Search& search = *search_;
  search.nodes.clear();
  search.open.clear();
  search.buckets.assign(first_buckets, none);
  search.offer({from}, 0);
  nav::Moves moves(world, rules);
  Path& path = search.path;
  path.outcome =
      world.limits().grown(1).contains(from) ? search.run(moves, to, rules) : Path::Outcome::no_way;

  const auto nearest = std::ranges::min_element(search.nodes, {}, [&](const Node& node) {
    return std::pair(distance_squared(node.cell, to), node.cost);
  });
  // The last expansion may have found the goal, though perhaps not by the cheapest way.
  path.outcome = nearest->cell == to ? Path::Outcome::complete : path.outcome;
  path.cost = nearest->cost;
  path.cells.clear();
  for (auto i = static_cast<int>(nearest - search.nodes.begin()); i != none;
       i = search.nodes[i].parent) {
    path.cells.push_back(search.nodes[i].cell);
  }
  std::ranges::reverse(path.cells);
  return path;
}

}  // namespace terrapin
