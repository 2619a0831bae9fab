#include "process/flow.hpp"

#include <bitset>

#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin::process {
namespace {

// One liquid's view of the cells around.
class Flow {
 public:
  Flow(Probe& probe, int liquid)
      : probe_(probe),
        liquid_(liquid),
        rule_(probe.book.rules.liquids[liquid]),
        levels_(probe.book.levels[liquid]) {}

  // Air if none gets there.
  BlockId into(BlockPos cell, bool is_dry) {
    int sources = 0;
    for (const Face side : side_faces) {
      sources += is_source(probe_[cell + normal_of(side)]) ? 1 : 0;
    }
    if (rule_.renews && sources >= 2 && !can_run_in(probe_[cell + below])) {
      return levels_.front();
    }
    if (probe_[cell + above].liquid == liquid_) {
      return levels_.back();
    }
    int level = rule_.reach + 1;
    for (const Face side : side_faces) {
      const BlockPos from = cell + normal_of(side);
      const BlockRules& feeder = probe_[from];
      // A stream chooses its way once. After that it is fed from wherever is highest.
      if (feeder.liquid == liquid_ && feeder.level + 1 < level && spreads(from, feeder) &&
          (!is_dry || (feeder.level == 0 && falls_from_source(from)) ||
           runs_towards(from, rule_.reach - feeder.level, opposite(side)))) {
        level = feeder.level + 1;
      }
    }
    return level <= rule_.reach ? levels_[level] : air;
  }

 private:
  bool is_source(const BlockRules& cell) const { return cell.liquid == liquid_ && cell.is_source; }
  bool can_run_in(const BlockRules& cell) const {
    return cell.is_open || (cell.liquid == liquid_ && !cell.is_source);
  }
  bool is_drop(const BlockRules& under) const { return under.is_open || under.liquid == liquid_; }

  bool falls_from_source(BlockPos cell) {
    while (probe_.at(cell) == levels_.back()) {
      ++cell.y;
    }
    return is_source(probe_[cell]);
  }

  // Flow that reaches a pool ends in it.
  bool spreads(BlockPos cell, const BlockRules& own) {
    const BlockRules& under = probe_[cell + below];
    return !is_drop(under) || (own.is_source && under.is_source);
  }

  // Breadth first, for the nearest drop. Ties go one way, by a hash, or streams would fan out.
  bool runs_towards(BlockPos from, int reach, Face way) {
    struct Visit {
      BlockPos offset;
      Face first;
    };
    constexpr int width = 32;
    std::bitset<width * width> seen;
    std::array<Visit, width * width / 2> queue;
    std::size_t end = 0;
    const auto visit = [&](BlockPos offset, Face first) {
      const int index = offset.x + width / 2 + width * (offset.z + width / 2);
      if (!seen[index] && offset != BlockPos{} && can_run_in(probe_[from + offset])) {
        queue[end++] = {offset, first};
      }
      seen[index] = true;
    };
    const std::uint64_t turn = hash(0, from.x, from.z) % 4;
    for (std::size_t i = 0; i < side_faces.size(); ++i) {
      const Face side = side_faces[(i + turn) % 4];
      visit(normal_of(side), side);
    }
    std::size_t next = 0;
    for (int distance = 1; distance <= reach; ++distance) {
      for (const std::size_t ring_end = end; next < ring_end; ++next) {
        const auto [offset, first] = queue[next];
        if (is_drop(probe_[from + offset + below])) {
          return first == way;
        }
        for (const Face side : std::span(side_faces).first(distance < reach ? 4 : 0)) {
          visit(offset + normal_of(side), first);
        }
      }
    }
    return true;
  }

  Probe& probe_;
  int liquid_;
  const LiquidRule& rule_;
  const std::vector<BlockId>& levels_;
};

BlockId after_contact(Probe& probe, BlockPos cell, BlockId block) {
  const Rulebook& book = probe.book;
  for (const Face face : std::span(all_faces).first(book.rules.contact ? face_count : 0)) {
    const BlockId other = probe.at(cell + normal_of(face));
    if (book.by_block[other].has(flows) &&
        book.by_block[other].liquid != book.by_block[block].liquid) {
      if (const BlockId result = book.rules.contact(block, book.blocks->liquid_in(other));
          result != block && result < book.wall()) {
        return result;
      }
    }
  }
  return block;
}

}  // namespace

int flow_delay(Probe& probe, BlockPos cell) {
  const BlockRules& own = probe[cell];
  if (!own.is_open && !own.has(flows)) {
    return 0;
  }
  int soonest = 0;
  const auto consider = [&](const BlockRules& block_rules) {
    if (block_rules.has(flows) && (!own.is_source || block_rules.liquid != own.liquid)) {
      const int pace = probe.book.rules.liquids[block_rules.liquid].pace_steps;
      soonest = soonest == 0 ? pace : std::min(soonest, pace);
    }
  };
  consider(own);
  for (const Face face : all_faces) {
    if (face != Face::down || !own.is_open) {
      consider(probe[cell + normal_of(face)]);
    }
  }
  return soonest;
}

BlockId flow_into(Probe& probe, BlockPos cell) {
  const BlockId block = probe.at(cell);
  const BlockRules& own = probe.book.by_block[block];
  if (own.has(flows) && probe.book.blocks->liquid_in(block) != block) {
    return block;
  }
  if (own.has(flows)) {
    const BlockId touched = after_contact(probe, cell, block);
    return touched != block || own.is_source ? touched : Flow(probe, own.liquid).into(cell, false);
  }
  // Of two that reach a dry cell, the quicker takes it.
  const std::vector<LiquidRule>& rules = probe.book.rules.liquids;
  BlockId taken = block;
  int pace = std::numeric_limits<int>::max();
  for (int liquid = 0; own.is_open && liquid < std::ssize(rules); ++liquid) {
    const BlockId flow =
        rules[liquid].pace_steps < pace ? Flow(probe, liquid).into(cell, true) : air;
    if (flow != air) {
      taken = flow;
      pace = rules[liquid].pace_steps;
    }
  }
  return taken;
}

}  // namespace terrapin::process
