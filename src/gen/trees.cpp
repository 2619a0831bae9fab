// How each kind of tree grows. No call here has two arguments that throw dice: compilers differ in
// which they would throw first.
#include <cmath>

#include "gen/fields.hpp"
#include "gen/sculpture.hpp"

namespace terrapin::gen {
namespace {

using glm::vec3;

vec3 up(float metres) {
  return {0, static_cast<float>(floor_of(metres)), 0};
}

// Calls `grow(degrees, share)` for boughs spread round the trunk; `share` runs from 0 to 1.
template <class Grow>
void all_round(Sculpture& tree, int count, Grow grow) {
  const float first = tree.any(0, 360);
  for (int i = 0; i < count; ++i) {
    const float degrees =
        first + 360 * (static_cast<float>(i) + tree.any(-0.2F, 0.2F)) / static_cast<float>(count);
    grow(degrees, static_cast<float>(i * 2 % count) / static_cast<float>(std::max(count - 1, 1)));
  }
}

// Two cells a side, flaring into roots.
void thick_trunk(Sculpture& tree, float height, Role wood) {
  tree.fill({{0, -3, 0}, {1, floor_of(height), 1}}, wood);
  for (const BlockPos root :
       {BlockPos{-1, 0, 0}, BlockPos{2, 0, 1}, BlockPos{1, 0, -1}, BlockPos{0, 0, 2}}) {
    tree.fill({root - BlockPos{0, 3, 0}, root + BlockPos{0, tree.dice.between(-1, 1), 0}}, wood);
  }
}

struct Crown {
  float height;  // of its top tier
  float spread;  // of the boughs
  float pad;     // the radius of the foliage on each
  float depth;   // from the top tier to the lowest
  int boughs;
};

// Flat-bottomed pads of foliage at several heights, under a domed top.
void tiered_crown(Sculpture& tree, const Crown& crown, Role wood, Role leaves) {
  tree.blob(up(crown.height), crown.pad + 0.4F, 0.55F * crown.pad + 1, 1.3F, leaves);
  all_round(tree, crown.boughs, [&](float degrees, float share) {
    const float drop = 1.5F + share * (crown.depth - 1.5F);
    const vec3 tip = up(crown.height - drop + 0.5F) +
                     Sculpture::outward(degrees, crown.spread * (0.8F + 0.3F * share));
    if (crown.spread > 2.4F) {
      tree.limb(up(tip.y - 0.5F * crown.spread), tip, wood);
    }
    tree.blob(tip, crown.pad * tree.any(0.85F, 1.1F), 0.4F * crown.pad + 1.1F, 1.2F, leaves);
  });
}

void sculpt_broadleaf(Sculpture& tree, const Crown& crown, Role wood, Role leaves) {
  tree.limb(up(0), up(crown.height), wood);
  tiered_crown(tree, crown, wood, leaves);
}

void sculpt_slender(Sculpture& tree, Role leaves) {
  const float height = tree.sized(8, 14);
  tree.limb(up(0), up(height), Role::birch_log);
  tree.blob(up(height), 1.9F, 2.8F, 1.5F, leaves);
  for (int tier = 1; tier <= (height > 10 ? 3 : 2); ++tier) {
    const vec3 middle = up(height - 2.1F * static_cast<float>(tier) + 0.5F) +
                        Sculpture::outward(tree.any(0, 360), 0.8F);
    tree.blob(middle, tree.any(2.4F, 3.1F), 1.7F, 1.1F, leaves);
  }
}

// Whorls that widen downward, each drawn in above so that the next shows.
void sculpt_conifer(Sculpture& tree, float height, float radius, float bare, Role leaves) {
  const bool thick = height > 21;
  const vec3 axis = thick ? vec3(0.5F, 0, 0.5F) : vec3(0);
  const float wood = 0.62F * height;
  thick ? thick_trunk(tree, wood, Role::pine_log) : tree.limb(up(0), up(wood), Role::pine_log);
  tree.limb(up(wood), up(height), leaves, true);
  for (int down = 2; static_cast<float>(down) < height - bare; ++down) {
    const float y = height - static_cast<float>(down);
    const float cone =
        1.15F + (radius - 1.15F) * static_cast<float>(down - 2) / (height - bare - 2);
    const float clothed = y < wood + 1 ? 1.15F + 1.3F * axis.x : 0.5F;
    const float drawn_in = std::max(0.62F * cone - 0.4F, clothed);
    tree.disc(up(y) + (y < wood + 3 ? axis : vec3(0)), down % 2 == 0 ? cone : drawn_in, leaves);
  }
}

void sculpt_acacia(Sculpture& tree) {
  const float fork = tree.sized(2, 4.5F);
  tree.limb(up(0), up(fork), Role::acacia_log);
  all_round(tree, fork > 3 ? 3 : 2, [&](float degrees, float share) {
    const vec3 tip = up(fork + tree.sized(4, 6) - 2.5F * share) +
                     Sculpture::outward(degrees, tree.sized(1.5F, 2.6F) + 1.6F * share);
    tree.limb(up(fork), tip, Role::acacia_log);
    tree.blob(tip + up(1), tree.sized(3.4F, 4.9F) - share, 1.35F, 0.5F, Role::acacia_leaves);
  });
}

void sculpt_palm(Sculpture& tree) {
  const float height = tree.sized(7, 12);
  const vec3 top = up(height) + vec3(tree.dice.between(1, 2), 0, 0);
  tree.limb(up(0), up(height * 0.4F), Role::palm_log);
  tree.limb(up(height * 0.4F), top, Role::palm_log);
  tree.limb(top, top + up(2), Role::palm_leaves, true);
  for (int frond = 0; frond < 8; ++frond) {
    const auto degrees = static_cast<float>(45 * frond);
    const vec3 bend =
        top + up(static_cast<float>(1 - frond % 2)) + Sculpture::outward(degrees, 2.8F);
    tree.limb(top + up(1), bend, Role::palm_leaves, true);
    tree.limb(
        bend,
        bend + Sculpture::outward(degrees, frond % 2 == 0 ? 2.0F : 0.8F) - up(tree.any(1, 2.6F)),
        Role::palm_leaves, true);
  }
}

void sculpt_dead_tree(Sculpture& tree) {
  const float height = tree.sized(3, 7);
  tree.limb(up(0), up(height), Role::acacia_log);
  all_round(tree, 3, [&](float degrees, float share) {
    const vec3 fork = up(height * (0.5F + 0.4F * share));
    tree.limb(fork, fork + up(2) + Sculpture::outward(degrees, tree.sized(1.2F, 2.4F)),
              Role::acacia_log);
  });
}

void sculpt_cactus(Sculpture& tree) {
  const int height = floor_of(tree.sized(2, 6.5F));
  tree.fill({{0, 0, 0}, {0, height, 0}}, Role::cactus);
  for (const int side : {-1, 1}) {
    if (height >= 4 + std::max(side, 0)) {
      const int y = tree.dice.between(2, height - 2);
      tree.put({side, y, 0}, Role::cactus);
      tree.fill({{2 * side, y, 0}, {2 * side, std::min(y + 2, height - 1), 0}}, Role::cactus);
    }
  }
}

void sculpt_mushroom(Sculpture& tree, float height, float radius, float dome, Role cap) {
  tree.blob(up(height), radius, dome, 0.5F, cap, false);
  tree.blob(up(height), radius - 1.3F, 0.5F, 0.5F, Role::none, false);
  tree.limb(up(0), up(height), Role::mushroom_stem);
  tree.blob(up(height + 1), radius - 0.8F, 0.5F, 0.5F, cap, false);
}

}  // namespace

void sculpt_tree(Species species, Sculpture& tree) {
  const auto sized = [&](float least, float most) { return tree.sized(least, most); };
  switch (species) {
    case Species::oak:
    case Species::maple:
      sculpt_broadleaf(tree,
                       {sized(6, 10.5F), sized(1.5F, 2.9F), sized(2.1F, 2.9F), sized(2, 4.5F), 5},
                       Role::log, species == Species::oak ? Role::leaves : Role::maple_leaves);
      break;
    case Species::great_oak:
      thick_trunk(tree, sized(8, 12), Role::log);
      sculpt_broadleaf(tree, {sized(12, 17), sized(3.8F, 5), sized(3.1F, 3.7F), sized(5, 7.5F), 7},
                       Role::log, Role::leaves);
      break;
    case Species::birch:
      sculpt_slender(tree, Role::birch_leaves);
      break;
    case Species::aspen:
      sculpt_slender(tree, Role::aspen_leaves);
      break;
    case Species::cherry:
      sculpt_broadleaf(tree, {sized(6, 9), sized(2.5F, 3.8F), sized(2.2F, 3), sized(2, 3), 5},
                       Role::cherry_log, Role::cherry_leaves);
      break;
    case Species::pine:
      sculpt_conifer(tree, sized(9, 19), sized(3, 4.4F), sized(1.5F, 3), Role::pine_leaves);
      break;
    case Species::giant_pine:
      sculpt_conifer(tree, sized(22, 30), sized(5, 6), sized(5, 8), Role::pine_leaves);
      break;
    case Species::frosted_pine:
      sculpt_conifer(tree, sized(7, 15), sized(2.7F, 3.9F), 1.5F, Role::frosted_leaves);
      break;
    case Species::acacia:
      sculpt_acacia(tree);
      break;
    case Species::jungle_tree:
      sculpt_broadleaf(tree, {sized(9, 16), sized(2, 3), sized(2.6F, 3.3F), 3, 3}, Role::jungle_log,
                       Role::jungle_leaves);
      tree.droop(0.05F, 5, Role::jungle_leaves);
      break;
    case Species::jungle_giant:
      thick_trunk(tree, sized(18, 27), Role::jungle_log);
      sculpt_broadleaf(tree, {sized(21, 30), sized(4, 4.8F), sized(3.4F, 3.9F), sized(5, 8), 5},
                       Role::jungle_log, Role::jungle_leaves);
      tree.droop(0.05F, 9, Role::jungle_leaves);
      break;
    case Species::palm:
      sculpt_palm(tree);
      break;
    case Species::willow:
      sculpt_broadleaf(tree, {sized(7, 10), sized(2, 3), sized(2.4F, 3), 2, 5}, Role::log,
                       Role::willow_leaves);
      tree.droop(0.3F, 4, Role::willow_leaves);
      break;
    case Species::dead_tree:
      sculpt_dead_tree(tree);
      break;
    case Species::bush:
      tree.blob(up(0), sized(1.3F, 2.4F), sized(1.3F, 2.3F), 2, Role::leaves);
      break;
    case Species::jungle_bush:
      tree.blob(up(0), sized(2, 3.3F), sized(2, 3.4F), 2, Role::palm_leaves);
      break;
    case Species::cactus:
      sculpt_cactus(tree);
      break;
    case Species::red_mushroom:
      sculpt_mushroom(tree, sized(4, 11), sized(3, 5.6F), sized(2.6F, 4.2F), Role::red_mushroom);
      break;
    case Species::glow_mushroom:
      sculpt_mushroom(tree, sized(2, 6), sized(2.4F, 4), 1.6F, Role::glow_mushroom);
      break;
    default:
      break;
  }
}

}  // namespace terrapin::gen
