// The parts that blocks play in generated land.
#pragma once

#include <array>

#include "terrapin/gen/generators.hpp"

namespace terrapin::gen {

enum class Role : std::uint8_t {
  none,
  stone,
  soil,
  grass,
  sand,
  snow,
  water,
  log,
  leaves,
  gravel,
  clay,
  mud,
  coarse_dirt,
  moss,
  podzol,
  leaf_litter,
  flowering_grass,
  lichen,
  mycelium,
  red_sand,
  ice,
  glacier_ice,
  sandstone,
  limestone,
  granite,
  slate,
  basalt,
  marble,
  mossy_stone,
  terracotta,
  red_terracotta,
  orange_terracotta,
  yellow_terracotta,
  white_terracotta,
  brown_terracotta,
  coal_ore,
  copper_ore,
  iron_ore,
  gold_ore,
  diamond_ore,
  lava,
  crystal,
  rose_crystal,
  jade_crystal,
  birch_log,
  pine_log,
  acacia_log,
  jungle_log,
  palm_log,
  cherry_log,
  birch_leaves,
  pine_leaves,
  frosted_leaves,
  acacia_leaves,
  jungle_leaves,
  palm_leaves,
  willow_leaves,
  cherry_leaves,
  maple_leaves,
  aspen_leaves,
  cactus,
  mushroom_stem,
  red_mushroom,
  glow_mushroom,
  pink_coral,
  gold_coral,
  violet_coral,
  cobblestone,
  stone_bricks,
  mossy_bricks,
  sandstone_bricks,
  lantern,
  grass_tuft,
  dry_tuft,
  reeds,
  fern,
  dead_bush,
  poppy,
  daisy,
  cornflower,
  buttercup,
  magma,
  falling_lava
};
inline constexpr int role_count = static_cast<int>(Role::falling_lava) + 1;

/// BlockRoles, looked up once.
class Roles {
 public:
  /// Fails on an unknown role, or if one up to `last_needed` is missing.
  [[nodiscard]] static Result<Roles> cast(const BlockRoles& blocks, Role last_needed);

  BlockId operator[](Role role) const { return blocks_[static_cast<int>(role)]; }

 private:
  std::array<BlockId, role_count> blocks_{};
};

std::shared_ptr<const Generator> make_caverns(std::uint64_t seed, const Roles& roles, Simd simd);
std::shared_ptr<const Generator> make_flat(const Roles& roles);
std::shared_ptr<const Generator> make_overworld(std::uint64_t seed, const Roles& roles, Simd simd);

}  // namespace terrapin::gen
