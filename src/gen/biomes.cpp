#include "gen/biomes.hpp"

#include "gen/fields.hpp"

namespace terrapin::gen {
namespace {

// In the order of Biome.
constexpr std::array<Cover, biome_count> covers{{
    {"plains",
     Role::grass,
     Role::flowering_grass,
     0.4F,
     Role::soil,
     0.06F,
     {{{Species::oak, 40},
       {Species::great_oak, 15},
       {Species::bush, 100},
       {Species::boulder, 25}}}},
    {"meadow",
     Role::grass,
     Role::flowering_grass,
     -0.3F,
     Role::soil,
     0.06F,
     {{{Species::birch, 30}, {Species::bush, 30}, {Species::pine, 10}, {Species::boulder, 20}}}},
    {"forest",
     Role::grass,
     Role::leaf_litter,
     0.3F,
     Role::soil,
     0.72F,
     {{{Species::oak, 120}, {Species::great_oak, 10}, {Species::birch, 15}, {Species::bush, 25}}}},
    {"birch_wood",
     Role::grass,
     Role::flowering_grass,
     0.35F,
     Role::soil,
     0.7F,
     {{{Species::birch, 140}, {Species::bush, 15}, {Species::oak, 10}}}},
    {"autumn_wood",
     Role::leaf_litter,
     Role::grass,
     0,
     Role::soil,
     0.62F,
     {{{Species::maple, 70}, {Species::aspen, 60}, {Species::oak, 15}, {Species::pine, 15}}}},
    {"cherry_grove",
     Role::grass,
     Role::flowering_grass,
     0.05F,
     Role::soil,
     0.26F,
     {{{Species::cherry, 100}, {Species::bush, 20}, {Species::birch, 10}}}},
    {"taiga",
     Role::grass,
     Role::podzol,
     0.12F,
     Role::soil,
     0.68F,
     {{{Species::pine, 180},
       {Species::giant_pine, 12},
       {Species::boulder, 10},
       {Species::aspen, 4}}}},
    {"tundra",
     Role::lichen,
     Role::snow,
     0.1F,
     Role::coarse_dirt,
     0.06F,
     {{{Species::frosted_pine, 50}, {Species::boulder, 20}}}},
    {"snowy_taiga",
     Role::snow,
     Role::podzol,
     0.55F,
     Role::soil,
     0.5F,
     {{{Species::frosted_pine, 200}, {Species::boulder, 10}}}},
    {"glacier",
     Role::glacier_ice,
     Role::snow,
     0.05F,
     Role::glacier_ice,
     0.035F,
     {{{Species::serac, 10}}}},
    {"mountains",
     Role::lichen,
     Role::gravel,
     0.4F,
     Role::gravel,
     0.03F,
     {{{Species::boulder, 30}, {Species::pine, 20}}}},
    {"snowy_peaks", Role::snow, Role::snow, 1, Role::snow, 0},
    {"desert",
     Role::sand,
     Role::sand,
     1,
     Role::sand,
     0.018F,
     {{{Species::cactus, 90}, {Species::dead_tree, 10}}}},
    {"badlands",
     Role::red_sand,
     Role::coarse_dirt,
     0.45F,
     Role::red_sand,
     0.028F,
     {{{Species::cactus, 30}, {Species::dead_tree, 20}, {Species::hoodoo, 30}}}},
    {"savanna",
     Role::grass,
     Role::coarse_dirt,
     0.52F,
     Role::soil,
     0.06F,
     {{{Species::acacia, 80}, {Species::bush, 30}, {Species::boulder, 7}}}},
    {"jungle",
     Role::grass,
     Role::moss,
     0,
     Role::soil,
     0.92F,
     {{{Species::jungle_tree, 80},
       {Species::jungle_giant, 15},
       {Species::jungle_bush, 50},
       {Species::palm, 10}}}},
    {"swamp",
     Role::moss,
     Role::mud,
     0.2F,
     Role::mud,
     0.26F,
     {{{Species::willow, 90}, {Species::bush, 20}, {Species::dead_tree, 10}}}},
    {"mushroom_fields",
     Role::mycelium,
     Role::moss,
     0.45F,
     Role::soil,
     0.13F,
     {{{Species::red_mushroom, 50}, {Species::glow_mushroom, 30}}}},
    {"beach", Role::sand, Role::sand, 1, Role::sand, 0},
    {"palm_beach", Role::sand, Role::sand, 1, Role::sand, 0.09F, {{{Species::palm, 10}}}},
    {"stony_shore", Role::gravel, Role::gravel, 1, Role::gravel, 0.04F, {{{Species::boulder, 10}}}},
    {"river", Role::sand, Role::gravel, 0.05F, Role::clay, 0},
    {"lake", Role::sand, Role::clay, 0.2F, Role::clay, 0},
    {"ocean", Role::sand, Role::gravel, 0.3F, Role::sand, 0.012F, {{{Species::boulder, 10}}}},
    {"reef",
     Role::sand,
     Role::sand,
     1,
     Role::sand,
     0.6F,
     {{{Species::coral, 140}, {Species::boulder, 10}}}},
    {"frozen_ocean", Role::gravel, Role::clay, 0.3F, Role::gravel, 0},
}};

Biome temperate(float moisture, float variety) {
  if (moisture < -0.22F) {
    return Biome::plains;
  }
  if (moisture < 0.03F) {
    return variety > 0.36F ? Biome::cherry_grove : Biome::meadow;
  }
  if (moisture > 0.4F && variety > 0.3F) {
    return Biome::mushroom_fields;
  }
  if (variety < -0.24F) {
    return Biome::birch_wood;
  }
  return variety > 0.28F ? Biome::autumn_wood : Biome::forest;
}

}  // namespace

const Cover& cover_of(Biome biome) {
  return covers.at(static_cast<std::size_t>(biome));
}

Species Cover::pick(float chance) const {
  int total = 0;
  for (const Share& share : flora) {
    total += share.weight;
  }
  int left = static_cast<int>(chance * static_cast<float>(total));
  for (const Share& share : flora) {
    left -= share.weight;
    if (left < 0) {
      return share.species;
    }
  }
  return flora[0].species;
}

Role undergrowth(Biome biome, Role ground, float lushness, float bed, float chance) {
  const float thickness = 0.05F + 0.28F * ease(-0.25F, 0.6F, lushness);
  if (chance >= thickness) {
    return Role::none;
  }
  const float pick = chance / thickness;
  constexpr std::array flowers{Role::cornflower, Role::daisy, Role::buttercup, Role::poppy};
  const Role flower = flowers[std::clamp(floor_of(2 + 2.5F * bed + 4 * (pick - 0.2F)), 0, 3)];
  const bool is_shady = cover_of(biome).density > 0.45F;
  switch (ground) {
    case Role::flowering_grass:
      return pick < 0.4F ? flower : Role::grass_tuft;
    case Role::grass:
    case Role::moss:
      if (biome == Biome::savanna) {
        return Role::dry_tuft;
      }
      return is_shady && pick < 0.3F ? Role::fern : Role::grass_tuft;
    case Role::podzol:
    case Role::leaf_litter:
      return pick < 0.45F ? Role::fern : Role::none;
    case Role::lichen:
    case Role::coarse_dirt:
      return pick < 0.25F ? Role::dry_tuft : Role::none;
    case Role::sand:
    case Role::red_sand:
      return pick < 0.03F && (biome == Biome::desert || biome == Biome::badlands) ? Role::dead_bush
                                                                                  : Role::none;
    default:
      return Role::none;
  }
}

Biome biome_of_climate(float heat, float moisture, float variety) {
  constexpr float polar_below = -0.56F;
  constexpr float boreal_below = -0.24F;
  constexpr float temperate_below = 0.26F;
  if (heat < polar_below) {
    return moisture > 0.05F ? Biome::snowy_taiga : Biome::tundra;
  }
  if (heat < boreal_below) {
    return moisture > -0.2F ? Biome::taiga : Biome::meadow;
  }
  if (heat < temperate_below) {
    return temperate(moisture, variety);
  }
  if (moisture < -0.16F) {
    return Biome::desert;
  }
  return moisture < 0.12F ? Biome::savanna : Biome::jungle;
}

}  // namespace terrapin::gen
