#include "gen/roles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "terrapin/base/spelling.hpp"

namespace terrapin {
namespace {

using gen::Role;

struct Part {
  std::string_view name;
  Role stand_in = Role::none;  // always an earlier one
};

// In the order of Role.
constexpr std::array<Part, gen::role_count - 1> parts{{
    {"stone"},
    {"soil"},
    {"grass"},
    {"sand"},
    {"snow"},
    {"water"},
    {"log"},
    {"leaves"},
    {"gravel", Role::stone},
    {"clay", Role::soil},
    {"mud", Role::soil},
    {"coarse_dirt", Role::soil},
    {"moss", Role::grass},
    {"podzol", Role::grass},
    {"leaf_litter", Role::grass},
    {"flowering_grass", Role::grass},
    {"lichen", Role::grass},
    {"mycelium", Role::grass},
    {"red_sand", Role::sand},
    {"ice", Role::snow},
    {"glacier_ice", Role::ice},
    {"sandstone", Role::stone},
    {"limestone", Role::stone},
    {"granite", Role::stone},
    {"slate", Role::stone},
    {"basalt", Role::stone},
    {"marble", Role::stone},
    {"mossy_stone", Role::stone},
    {"terracotta", Role::stone},
    {"red_terracotta", Role::terracotta},
    {"orange_terracotta", Role::terracotta},
    {"yellow_terracotta", Role::terracotta},
    {"white_terracotta", Role::terracotta},
    {"brown_terracotta", Role::terracotta},
    {"coal_ore", Role::stone},
    {"copper_ore", Role::stone},
    {"iron_ore", Role::stone},
    {"gold_ore", Role::stone},
    {"diamond_ore", Role::stone},
    {"lava", Role::stone},
    {"crystal", Role::stone},
    {"rose_crystal", Role::crystal},
    {"jade_crystal", Role::crystal},
    {"birch_log", Role::log},
    {"pine_log", Role::log},
    {"acacia_log", Role::log},
    {"jungle_log", Role::log},
    {"palm_log", Role::log},
    {"cherry_log", Role::log},
    {"birch_leaves", Role::leaves},
    {"pine_leaves", Role::leaves},
    {"frosted_leaves", Role::pine_leaves},
    {"acacia_leaves", Role::leaves},
    {"jungle_leaves", Role::leaves},
    {"palm_leaves", Role::leaves},
    {"willow_leaves", Role::leaves},
    {"cherry_leaves", Role::leaves},
    {"maple_leaves", Role::leaves},
    {"aspen_leaves", Role::leaves},
    {"cactus", Role::log},
    {"mushroom_stem", Role::log},
    {"red_mushroom", Role::leaves},
    {"glow_mushroom", Role::red_mushroom},
    {"pink_coral", Role::stone},
    {"gold_coral", Role::pink_coral},
    {"violet_coral", Role::pink_coral},
    {"cobblestone", Role::stone},
    {"stone_bricks", Role::cobblestone},
    {"mossy_bricks", Role::stone_bricks},
    {"sandstone_bricks", Role::stone_bricks},
    {"lantern", Role::crystal},
    {"grass_tuft"},
    {"dry_tuft"},
    {"reeds"},
    {"fern"},
    {"dead_bush"},
    {"poppy"},
    {"daisy"},
    {"cornflower"},
    {"buttercup"},
    {"magma", Role::basalt},
    {"falling_lava"},
}};

}  // namespace

std::vector<std::string_view> role_names() {
  std::vector<std::string_view> names(parts.size());
  std::ranges::transform(parts, names.begin(), &Part::name);
  return names;
}

Result<gen::Roles> gen::Roles::cast(const BlockRoles& blocks, Role last_needed) {
  for (const auto& [name, block] : blocks) {
    if (std::ranges::find(parts, name, &Part::name) == parts.end()) {
      return fail(ErrorKind::invalid,
                  fmt::format("has no role '{}'{}", name, suggest(name, role_names())));
    }
  }
  Roles roles;
  for (int role = 1; role < role_count; ++role) {
    const Part& part = parts[role - 1];
    const auto found = blocks.find(part.name);
    if (found == blocks.end() && role <= static_cast<int>(last_needed)) {
      return fail(ErrorKind::invalid, fmt::format("needs a block for the role '{}'", part.name));
    }
    roles.blocks_[role] = found != blocks.end() ? found->second : roles[part.stand_in];
  }
  return roles;
}

}  // namespace terrapin
