#include "process/rulebook.hpp"

#include <fmt/format.h>

namespace terrapin {
namespace process {
namespace {

constexpr int most_steps = 1 << 26;
constexpr int most_reach = 15;

std::vector<BlockId> blocks_named_by(const ProcessRules& rules) {
  std::vector<BlockId> named = rules.falling;
  named.insert(named.end(), rules.fertile.begin(), rules.fertile.end());
  for (const LiquidRule& rule : rules.liquids) {
    named.push_back(rule.source);
  }
  for (const CreepRule& rule : rules.creeping) {
    named.insert(named.end(), {rule.turf, rule.soil});
  }
  for (const SaplingRule& rule : rules.saplings) {
    named.push_back(rule.sapling);
  }
  return named;
}

Result<> check(const BlockTable& blocks, const ProcessRules& rules) {
  for (const BlockId block : blocks_named_by(rules)) {
    if (block == air || block >= blocks.size()) {
      return fail(ErrorKind::invalid,
                  fmt::format("a rule names block id {}, which is air or not in the table", block));
    }
  }
  for (const SaplingRule& rule : rules.saplings) {
    if (!rule.tree) {
      return fail(ErrorKind::invalid,
                  fmt::format("the sapling '{}' has no tree", blocks.name(rule.sapling)));
    }
  }
  const auto is_sound = [](int steps) { return steps >= 1 && steps <= most_steps; };
  if (!std::ranges::all_of(std::array{rules.creep_steps, rules.sapling_steps, rules.effort},
                           is_sound) ||
      !std::ranges::all_of(rules.liquids, is_sound, &LiquidRule::pace_steps)) {
    return fail(ErrorKind::invalid,
                fmt::format("the rules' steps and effort run from 1 to {}", most_steps));
  }
  return {};
}

Result<> add_liquid(Rulebook& book, const LiquidRule& rule) {
  const BlockTable& blocks = *book.blocks;
  std::vector<BlockId> levels;
  while (const Result<BlockId> next =
             blocks.with(rule.source, "level", std::to_string(levels.size()))) {
    levels.push_back(*next);
  }
  const int reach = std::min(static_cast<int>(levels.size()) - 2, most_reach);
  if (reach < 0 || blocks.traits(rule.source).surface != Surface::liquid) {
    return fail(ErrorKind::invalid, fmt::format("'{}' cannot flow: it is not from make_liquid",
                                                blocks.name(rule.source)));
  }
  if (rule.reach < 0 || rule.reach > reach) {
    return fail(ErrorKind::invalid, fmt::format("the reach of '{}' runs from 0 to {}, not {}",
                                                blocks.name(rule.source), reach, rule.reach));
  }
  for (int level = 0; level < std::ssize(levels); ++level) {
    BlockRules& block_rules = book.by_block[levels[level]];
    block_rules.parts |= flows;
    block_rules.liquid = static_cast<int>(book.levels.size());
    block_rules.level = level + 1 == std::ssize(levels) ? 0 : level;
    block_rules.is_source = level == 0;
  }
  book.levels.push_back(std::move(levels));
  return {};
}

}  // namespace

Result<Rulebook> Rulebook::create(std::shared_ptr<const BlockTable> blocks, ProcessRules rules,
                                  std::uint64_t seed) {
  Rulebook book{std::move(blocks), std::move(rules), seed};
  book.by_block.resize(book.wall() + 1);
  Result<> sound = check(*book.blocks, book.rules);
  for (const LiquidRule& rule : book.rules.liquids) {
    sound = sound.and_then([&] { return add_liquid(book, rule); });
  }
  if (!sound) {
    return fail(sound.error());
  }
  for (BlockId block = 0; block < book.wall(); ++block) {
    const BlockTraits& traits = book.blocks->traits(block);
    const BlockId liquid = book.blocks->liquid_in(block);
    if (liquid != air) {
      book.by_block[block] = book.by_block[liquid];  // a shape in a source acts as one
    }
    book.by_block[block].gives_way = traits.gives_way();
    book.by_block[block].is_open =
        traits.gives_way() && liquid == air && (block == air || traits.shape);
  }
  for (const BlockId block : book.rules.falling) {
    book.by_block[block].parts |= falls;
  }
  for (const BlockId block : book.rules.fertile) {
    book.by_block[block].is_fertile = true;
  }
  for (const auto& [turf, soil] : book.rules.creeping) {
    book.by_block[turf].parts |= creeps;
    book.by_block[turf].soil = soil;
    book.by_block[soil].parts |= is_crept_on;
  }
  for (int i = 0; i < std::ssize(book.rules.saplings); ++i) {
    BlockRules& block_rules = book.by_block[book.rules.saplings[i].sapling];
    block_rules.parts |= sprouts;
    block_rules.sapling = i;
  }
  return book;
}

}  // namespace process

ContactRule quench(std::shared_ptr<const BlockTable> blocks, std::vector<Quenching> pairs) {
  return [blocks = std::move(blocks), pairs = std::move(pairs)](BlockId liquid, BlockId other) {
    for (const Quenching& pair : pairs) {
      if (pair.liquid == blocks->default_of(liquid) && pair.by == blocks->default_of(other)) {
        return blocks->traits(liquid).liquid.flowing ? pair.flow_becomes : pair.source_becomes;
      }
    }
    return liquid;
  };
}

}  // namespace terrapin
