#include "process/growth.hpp"

#include <set>
#include <tuple>

#include "terrapin/base/hash.hpp"

namespace terrapin::process {
namespace {

constexpr int trees_tried = 4;

// It looks beyond the area, since a roof may be at any height.
bool sees_sky(Probe& probe, BlockPos cell) {
  const auto shades = [&](BlockId block) { return probe.book.blocks->stops_sky(block); };
  for (; cell.y <= probe.limits.max.y; ++cell.y, ++probe.effort) {
    const Chunk* chunk = probe.host.chunk_at(chunk_of(cell));
    probe.missed |= chunk == nullptr;
    if (chunk == nullptr || shades(chunk->get(local_of(cell)))) {
      return false;
    }
    cell.y |= chunk->is_uniform() ? chunk_size - 1 : 0;
  }
  return true;
}

bool is_shut(Probe& probe, BlockPos cell, Face side) {
  const auto covers = [&](BlockId block, Face face) {
    return block != probe.book.wall() &&
           (probe.book.blocks->covered_sides(block) & side_bit(face)) != 0;
  };
  return covers(probe.at(cell), side) || covers(probe.at(cell + normal_of(side)), opposite(side));
}

// Leaves and roots go where they can. A trunk needs room, though leaves make way for it.
bool fit_tree(Probe& probe, BlockPos foot, const std::vector<Placing>& tree, Plan& plan) {
  const BlockTable& blocks = *probe.book.blocks;
  for (const auto& [offset, block] : tree) {
    const BlockId there = probe.at(foot + offset);
    const bool needs_room = block < blocks.size() && blocks.traits(block).opaque() && offset.y >= 0;
    const bool is_foliage = there != probe.book.wall() &&
                            blocks.traits(there).surface == Surface::cutout &&
                            !blocks.traits(there).shape;
    if (probe.book.by_block[there].is_open || (needs_room && is_foliage)) {
      plan.push_back({foot + offset, block < blocks.size() ? block : air});
    } else if (needs_room) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool is_unsupported(Probe& probe, BlockPos cell) {
  return probe[cell].has(falls) && probe[cell + below].gives_way;
}

void plan_fall(Probe& probe, BlockPos cell, Plan& plan) {
  const BlockId displaced = probe.at(cell + below);
  for (BlockId under = displaced; probe[cell].has(falls); ++cell.y) {
    if (const BlockId block = probe.at(cell); std::exchange(under, block) != block) {
      plan.push_back({cell + below, block});
    }
  }
  // What sinks leaves no bubble.
  const BlockId source = probe.book.blocks->liquid_in(displaced);
  const bool is_submerged = probe.book.by_block[source].is_source && probe.at(cell) == source;
  plan.push_back({cell + below, is_submerged ? source : air});
}

BlockId turf_for(Probe& probe, BlockPos cell) {
  const BlockId soil = probe.at(cell);
  if (!probe.book.by_block[soil].has(is_crept_on)) {
    return air;
  }
  const BlockId cover = probe.at(cell + above);
  if (cover == probe.book.wall()) {
    return air;
  }
  const BlockTraits& traits = probe.book.blocks->traits(cover);
  if (traits.opaque() || probe.book.blocks->liquid_in(cover) != air ||
      (!probe.host.is_edited(cell) && !probe.host.is_edited(cell + above))) {
    return air;
  }
  BlockId turf = air;
  for_each_cell(Box{cell, cell}.grown(1), [&](BlockPos p) {
    const BlockId block = probe.at(p);
    turf = probe.book.by_block[block].soil == soil ? block : turf;
  });
  return turf;
}

bool is_rooted_sapling(Probe& probe, BlockPos cell) {
  return probe[cell].has(sprouts) && probe[cell + below].is_fertile;
}

void plan_tree(Probe& probe, BlockPos cell, Plan& plan) {
  const SaplingRule& rule = probe.book.rules.saplings[probe[cell].sapling];
  for (int attempt = 0; attempt < trees_tried; ++attempt) {
    plan = {{cell, air}};
    if (fit_tree(probe, cell, rule.tree(hash(probe.book.seed, cell.x, cell.y, cell.z, attempt)),
                 plan)) {
      return;
    }
  }
  plan.clear();
}

// Outward from the cell, in order of what light would pay to come back.
bool is_lit(Probe& probe, BlockPos cell) {
  constexpr int most_cost = max_light - ProcessRules::growing_light;
  std::array<std::vector<BlockPos>, most_cost + 1> by_cost{{{cell}}};
  std::set<std::tuple<int, int, int>> seen;
  for (int cost = 0; cost <= most_cost; ++cost) {
    for (const BlockPos p : by_cost[cost]) {
      const BlockId block = probe.at(p);
      if (block == probe.book.wall() || !seen.emplace(p.x, p.y, p.z).second) {
        continue;
      }
      const BlockTraits& traits = probe.book.blocks->traits(block);
      if (std::ranges::max(traits.emits) - cost >= ProcessRules::growing_light ||
          sees_sky(probe, p)) {
        return true;
      }
      const int onward = cost + 1 + traits.dimming;
      for (const Face face :
           std::span(all_faces).first(traits.opaque() || onward > most_cost ? 0 : face_count)) {
        if (!is_shut(probe, p, face)) {
          by_cost[onward].push_back(p + normal_of(face));
        }
        probe.effort += 2;
      }
    }
  }
  return false;
}

}  // namespace terrapin::process
