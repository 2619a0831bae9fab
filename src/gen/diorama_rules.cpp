// The validator. It goes by the cells alone, and knows nothing of how they were made.
#include "gen/diorama_plot.hpp"

namespace terrapin {
namespace {

using gen::four_ways;
using gen::Role;
using gen::six_ways;
using Rule = DioramaRule;

// From `rock` on, they are ground.
enum class CellKind : std::uint8_t {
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

std::vector<CellKind> classify(const gen::Roles& roles) {
  std::vector<CellKind> kinds(Volume::untouched + 1);
  const auto cast = [&](CellKind kind, Role first, Role last) {
    for (int role = static_cast<int>(first); role <= static_cast<int>(last); ++role) {
      kinds[roles[static_cast<Role>(role)]] = kind;
    }
  };
  // The later win, as they stand in for the earlier.
  cast(CellKind::ore, Role::coal_ore, Role::diamond_ore);
  cast(CellKind::trunk, Role::birch_log, Role::cherry_log);
  cast(CellKind::leaves, Role::birch_leaves, Role::aspen_leaves);
  cast(CellKind::rock, Role::terracotta, Role::brown_terracotta);
  for (const auto& [role, kind] : {std::pair(Role::cactus, CellKind::trunk),
                                   {Role::lava, CellKind::lava},
                                   {Role::gravel, CellKind::soil},
                                   {Role::sandstone, CellKind::soil},
                                   {Role::leaves, CellKind::leaves},
                                   {Role::log, CellKind::trunk},
                                   {Role::water, CellKind::water},
                                   {Role::snow, CellKind::snow},
                                   {Role::sand, CellKind::sand},
                                   {Role::grass, CellKind::grass},
                                   {Role::soil, CellKind::soil},
                                   {Role::stone, CellKind::rock},
                                   {Role::none, CellKind::nothing}}) {
    cast(kind, role, role);
  }
  return kinds;
}

class Validator {
 public:
  Validator(const Diorama& diorama, const gen::Roles& roles)
      : diorama_(diorama), kinds_(classify(roles)) {}

  std::vector<BrokenRule> run() {
    for_each_cell(box_,
                  [&](BlockPos p) { heights_[p] = at(p) >= CellKind::rock ? p.y : heights_[p]; });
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

  CellKind at(BlockPos p) const {
    return box_.contains(p) ? kinds_[volume_[p]] : CellKind::outside;
  }
  bool is_cave(BlockPos p) const { return at(p) == CellKind::nothing && p.y < heights_[p]; }
  bool touches(BlockPos p, CellKind kind, std::span<const BlockPos> ways = six_ways) const {
    return std::ranges::any_of(ways, [&](BlockPos way) { return at(p + way) == kind; });
  }
  bool would_spill(BlockPos p) const {
    return touches(p, CellKind::nothing, std::span(six_ways).first(5));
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
            (at(p + up) == CellKind::water) == (p.y < diorama_.water_level));
    require(Rule::soil_layers, p, at(p) >= CellKind::grass && at(p - up) == CellKind::soil);
    for (--p.y; at(p) == CellKind::soil;) {
      --p.y;
    }
    require(Rule::soil_layers, p, at(p) == CellKind::rock || is_cave(p));
  }

  void check_tree(BlockPos p) {
    const CellKind ground = at({p.x, heights_[p], p.z});
    const bool is_foot = at(p) == CellKind::trunk && p.y == heights_[p] + 1;
    require(Rule::rooted_trees, p,
            ground != CellKind::snow && p.y > std::max(heights_[p], diorama_.water_level) &&
                (!is_foot || ground == CellKind::grass || ground == CellKind::sand));
    require(Rule::whole_crowns, p, !touches(p, CellKind::outside));
  }

  void check_cave(BlockPos p) {
    ++hollow_;
    for (int side = 0; side < 4; ++side) {
      opens_[side] |= at(p + four_ways[side]) == CellKind::outside;
    }
    for (const BlockPos way : six_ways) {
      require(Rule::no_thin_rock, p + way, at(p + way) < CellKind::rock || !is_cave(p + way + way));
    }
  }

  void check_cell(BlockPos p) {
    switch (at(p)) {
      case CellKind::nothing:
        if (is_cave(p)) {
          check_cave(p);
        }
        break;
      case CellKind::water:
        require(Rule::one_water_level, p,
                p.y <= diorama_.water_level && p.y > heights_[p] &&
                    (p.y == diorama_.water_level || at(p + up) == CellKind::water));
        require(Rule::held_water, p, !would_spill(p));
        require(Rule::no_puddles, p,
                p.y < diorama_.water_level || touches(p, CellKind::water, four_ways));
        break;
      case CellKind::lava:
        require(
            Rule::deep_lava, p,
            p.y <= std::min(diorama_.lava_level, heights_[p] - DioramaRecipe::least_lava_depth));
        require(Rule::held_lava, p, !would_spill(p) && touches(p, CellKind::lava));
        break;
      case CellKind::snow:
        require(Rule::snow_above_line, p, p.y >= diorama_.snow_line);
        require(Rule::bare_snow, p,
                at(p + up) == CellKind::nothing || at(p + up) == CellKind::outside);
        break;
      case CellKind::trunk:
      case CellKind::leaves:
        check_tree(p);
        break;
      case CellKind::ore:
        has_ore_ = true;
        require(Rule::clustered_ores, p,
                touches(p, CellKind::ore) && !touches(p, CellKind::soil) &&
                    !touches(p, CellKind::nothing));
        break;
      default:
        require(Rule::known_blocks, p, at(p) != CellKind::unknown);
        break;
    }
  }

  const Diorama& diorama_;
  const Volume& volume_ = diorama_.volume;
  Box box_ = volume_.box();
  std::vector<CellKind> kinds_;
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
