// The validator. It goes by the cells alone, and knows nothing of how they were made.
#include "gen/diorama_plot.hpp"

namespace terrapin {
namespace {

using gen::four_ways;
using gen::Role;
using gen::six_ways;
using Rule = DioramaRule;

// From `rock` on, they are ground.
enum class Matter : std::uint8_t {
  unknown,
  outside,
  nothing,
  water,
  lava,
  trunk,
  leaves,
  rock,
  ore,
  soil,
  grass,
  sand,
  snow
};

std::vector<Matter> classify(const gen::Roles& roles) {
  std::vector<Matter> matters(Volume::untouched + 1);
  const auto cast = [&](Matter matter, Role first, Role last) {
    for (int role = static_cast<int>(first); role <= static_cast<int>(last); ++role) {
      matters[roles[static_cast<Role>(role)]] = matter;
    }
  };
  // The later win, as they stand in for the earlier.
  cast(Matter::ore, Role::coal_ore, Role::diamond_ore);
  cast(Matter::trunk, Role::birch_log, Role::cherry_log);
  cast(Matter::leaves, Role::birch_leaves, Role::aspen_leaves);
  cast(Matter::rock, Role::terracotta, Role::brown_terracotta);
  for (const auto& [role, matter] : {std::pair(Role::cactus, Matter::trunk),
                                     {Role::lava, Matter::lava},
                                     {Role::gravel, Matter::soil},
                                     {Role::sandstone, Matter::soil},
                                     {Role::leaves, Matter::leaves},
                                     {Role::log, Matter::trunk},
                                     {Role::water, Matter::water},
                                     {Role::snow, Matter::snow},
                                     {Role::sand, Matter::sand},
                                     {Role::grass, Matter::grass},
                                     {Role::soil, Matter::soil},
                                     {Role::stone, Matter::rock},
                                     {Role::none, Matter::nothing}}) {
    cast(matter, role, role);
  }
  return matters;
}

class Validator {
 public:
  Validator(const Diorama& diorama, const gen::Roles& roles)
      : diorama_(diorama), matters_(classify(roles)) {}

  std::vector<BrokenRule> run() {
    for_each_cell(box_,
                  [&](BlockPos p) { heights_[p] = at(p) >= Matter::rock ? p.y : heights_[p]; });
    for_each_cell(gen::floor_of(volume_), [&](BlockPos p) { check_column(p); });
    const std::vector<std::uint8_t> connected = gen::find_connected(volume_);
    for_each_cell(box_, [&](BlockPos p) {
      require(Rule::connected, p, volume_[p] == air || connected[volume_.index(p)] != 0);
      check_cell(p);
    });
    require(Rule::cave_share, {}, 50 * hollow_ >= ground_ && 4 * hollow_ <= ground_);
    require(Rule::open_caves, {}, std::ranges::count(opens_, true) >= 2);
    require(Rule::clustered_ores, {}, has_ore_);
    return std::move(broken_);
  }

 private:
  static constexpr BlockPos up{0, 1, 0};

  Matter at(BlockPos p) const { return box_.contains(p) ? matters_[volume_[p]] : Matter::outside; }
  bool is_cave(BlockPos p) const { return at(p) == Matter::nothing && p.y < heights_[p]; }
  bool touches(BlockPos p, Matter matter, std::span<const BlockPos> ways = six_ways) const {
    return std::ranges::any_of(ways, [&](BlockPos way) { return at(p + way) == matter; });
  }
  bool would_spill(BlockPos p) const {
    return touches(p, Matter::nothing, std::span(six_ways).first(5));
  }
  void require(Rule rule, BlockPos p, bool holds) {
    if (!holds && std::ranges::count(broken_, rule, &BrokenRule::rule) == 0) {
      broken_.push_back({rule, p});
    }
  }

  void check_column(BlockPos p) {
    p.y = heights_[p];
    ground_ += p.y + 1;
    int highest = 0;
    for (const BlockPos way : four_ways) {
      if (box_.contains(p + way)) {
        highest = std::max(highest, heights_[p + way]);
        require(Rule::gentle_slopes, p, heights_[p + way] - p.y <= 2);
      }
    }
    require(Rule::gentle_slopes, p, p.y <= highest);
    require(Rule::one_water_level, p,
            (at(p + up) == Matter::water) == (p.y < diorama_.water_level));
    require(Rule::soil_layers, p, at(p) >= Matter::grass && at(p - up) == Matter::soil);
    for (--p.y; at(p) == Matter::soil;) {
      --p.y;
    }
    require(Rule::soil_layers, p, at(p) == Matter::rock || is_cave(p));
  }

  void check_tree(BlockPos p) {
    const Matter ground = at({p.x, heights_[p], p.z});
    const bool is_foot = at(p) == Matter::trunk && p.y == heights_[p] + 1;
    require(Rule::rooted_trees, p,
            ground != Matter::snow && p.y > std::max(heights_[p], diorama_.water_level) &&
                (!is_foot || ground == Matter::grass || ground == Matter::sand));
    require(Rule::whole_crowns, p, !touches(p, Matter::outside));
  }

  void check_cave(BlockPos p) {
    ++hollow_;
    for (int side = 0; side < 4; ++side) {
      opens_[side] |= at(p + four_ways[side]) == Matter::outside;
    }
    for (const BlockPos way : six_ways) {
      require(Rule::no_thin_rock, p + way, at(p + way) < Matter::rock || !is_cave(p + way + way));
    }
  }

  void check_cell(BlockPos p) {
    switch (at(p)) {
      case Matter::nothing:
        if (is_cave(p)) {
          check_cave(p);
        }
        break;
      case Matter::water:
        require(Rule::one_water_level, p,
                p.y <= diorama_.water_level && p.y > heights_[p] &&
                    (p.y == diorama_.water_level || at(p + up) == Matter::water));
        require(Rule::held_water, p, !would_spill(p));
        require(Rule::no_puddles, p,
                p.y < diorama_.water_level || touches(p, Matter::water, four_ways));
        break;
      case Matter::lava:
        require(
            Rule::deep_lava, p,
            p.y <= std::min(diorama_.lava_level, heights_[p] - DioramaRecipe::least_lava_depth));
        require(Rule::held_lava, p, !would_spill(p) && touches(p, Matter::lava));
        break;
      case Matter::snow:
        require(Rule::snow_above_line, p, p.y >= diorama_.snow_line);
        require(Rule::bare_snow, p, at(p + up) == Matter::nothing || at(p + up) == Matter::outside);
        break;
      case Matter::trunk:
      case Matter::leaves:
        check_tree(p);
        break;
      case Matter::ore:
        has_ore_ = true;
        require(
            Rule::clustered_ores, p,
            touches(p, Matter::ore) && !touches(p, Matter::soil) && !touches(p, Matter::nothing));
        break;
      default:
        require(Rule::known_blocks, p, at(p) != Matter::unknown);
        break;
    }
  }

  const Diorama& diorama_;
  const Volume& volume_ = diorama_.volume;
  Box box_ = volume_.box();
  std::vector<Matter> matters_;
  gen::Columns<int> heights_{volume_.size};
  std::vector<BrokenRule> broken_;
  std::int64_t ground_ = 0;
  std::int64_t hollow_ = 0;
  std::array<bool, 4> opens_{};
  bool has_ore_ = false;
};

}  // namespace

Result<std::vector<BrokenRule>> validate_diorama(const Diorama& diorama, const BlockRoles& roles) {
  return gen::Roles::cast(roles, Role::leaves).map([&](const gen::Roles& cast) {
    return Validator(diorama, cast).run();
  });
}

}  // namespace terrapin
