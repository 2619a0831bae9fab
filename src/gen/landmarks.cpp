// The shapes of rocks, ice, coral and ruins. As with trees, one call throws dice at most once.
#include <cstdlib>

#include "gen/fields.hpp"
#include "gen/sculpture.hpp"

namespace terrapin::gen {
namespace {

using glm::vec3;

void boulder(Sculpture& mark) {
  const float radius = mark.sized(1.4F, 3.3F);
  const Role rock = mark.dice.unit() < 0.6F ? Role::mossy_stone : Role::stone;
  mark.blob(vec3(0, 0.2F, 0), radius, 0.9F * radius, 3, rock, false);
  mark.blob(Sculpture::outward(mark.any(0, 360), 0.8F * radius), 0.7F * radius, 0.5F * radius, 3,
            rock, false);
}

void hoodoo(Sculpture& mark) {
  constexpr std::array bands{Role::red_terracotta, Role::terracotta, Role::orange_terracotta,
                             Role::white_terracotta};
  const int height = floor_of(mark.sized(5, 13));
  for (int y = -4; y <= height; ++y) {
    const float waist = blend(mark.sized(2.2F, 3), 1.1F,
                              ramp(-1, static_cast<float>(height) - 3, static_cast<float>(y)));
    mark.blob(vec3(0, y, 0), y == height - 1 ? 2.2F : waist, 0.5F, 0.5F,
              y >= height - 1 ? Role::brown_terracotta : bands[(y + 4) / 2 % 4], false);
  }
}

void serac(Sculpture& mark) {
  mark.blob(vec3(0, -1, 0), mark.sized(1.6F, 2.8F), mark.sized(5, 15), 4, Role::glacier_ice, false);
  mark.blob(vec3(2, -1, 1), 1.7F, mark.sized(3, 7), 4, Role::glacier_ice, false);
}

void coral(Sculpture& mark) {
  const Role role =
      std::array{Role::pink_coral, Role::gold_coral, Role::violet_coral}[mark.dice.between(0, 2)];
  if (mark.dice.unit() < 0.35F) {
    mark.blob(vec3(0), mark.sized(1.4F, 2.6F), mark.sized(1.4F, 2.4F), 2, role, false);
    return;
  }
  mark.fill({{0, -1, 0}, {0, 1, 0}}, role);
  for (int arm = 0; arm < 4; ++arm) {
    const vec3 elbow =
        vec3(0, arm % 2, 0) + Sculpture::outward(static_cast<float>(90 * arm), mark.any(1, 2.4F));
    mark.limb(vec3(0, arm % 2, 0), elbow, role);
    mark.limb(elbow, elbow + vec3(0, mark.any(0.6F, 2.4F), 0), role);
  }
}

class Ruin {
 public:
  Ruin(Sculpture& mark, bool in_desert) : mark_(mark), in_desert_(in_desert) {}

  void tower() {
    const float height = mark_.sized(13, 22);
    for_each_cell({{-5, 0, -5}, {5, 0, 5}}, [&](BlockPos p) {
      const int square = p.x * p.x + p.z * p.z;
      // One side has fallen further than the other.
      const int top =
          floor_of(height * (0.78F + 0.055F * static_cast<float>(p.x)) + mark_.any(-1.5F, 1.5F));
      if (square <= 28) {
        pillar(p, square > 12 && square <= 22 ? top : -1);
      }
    });
    mark_.fill({{-1, 0, 3}, {1, 2, 5}}, Role::none);
    mark_.fill({{0, 3, 3}, {0, 3, 5}}, Role::none);
    for (int y = 6; static_cast<float>(y) < 0.7F * height; y += 5) {
      mark_.fill({{-5, y, 0}, {5, y + 1, 0}}, Role::none);
      mark_.fill({{0, y, -5}, {0, y + 1, 5}}, Role::none);
    }
    mark_.put({0, 0, 0}, Role::lantern);
  }

  void temple() {
    for_each_cell({{-8, 0, -6}, {8, 0, 6}},
                  [&](BlockPos p) { pillar(p, std::abs(p.x) < 8 && std::abs(p.z) < 6 ? 0 : -1); });
    for (const int z : {-4, 4}) {
      bool last_stands = false;
      for (int x = -6; x <= 6; x += 3) {
        const bool stands = mark_.dice.unit() < 0.68F;
        mark_.fill({{x, 1, z}, {x, stands ? 6 : mark_.dice.between(1, 3), z}},
                   in_desert_ ? Role::sandstone : Role::marble);
        if (stands && last_stands) {
          mark_.fill({{x - 3, 7, z}, {x, 7, z}}, masonry());
        }
        last_stands = stands;
      }
    }
    mark_.put({0, 1, 0}, masonry());
    mark_.put({0, 2, 0}, Role::crystal);
  }

  void hall() {
    for_each_cell({{-7, 0, -4}, {7, 0, 4}}, [&](BlockPos p) {
      const int gable = p.x == -7
                            ? 11 - std::abs(p.z)
                            : floor_of(4 - 0.4F * static_cast<float>(p.x) + mark_.any(-1.2F, 1.2F));
      pillar(p, std::abs(p.x) == 7 || std::abs(p.z) == 4 ? gable : -1);
    });
    mark_.fill({{-7, 3, -1}, {-7, 6, 1}}, Role::none);
    mark_.put({-7, 7, 0}, Role::none);
    mark_.fill({{7, 0, -1}, {7, 4, 1}}, Role::none);
    for (const int x : {-4, -1}) {
      mark_.fill({{x, 1, -4}, {x, 2, 4}}, Role::none);
    }
    mark_.put({-5, 0, 0}, Role::lantern);
  }

 private:
  Role masonry() {
    const float age = mark_.dice.unit();
    if (in_desert_) {
      return age < 0.75F ? Role::sandstone_bricks : Role::sandstone;
    }
    const Role worn = age < 0.88F ? Role::mossy_bricks : Role::cobblestone;
    return age < 0.5F ? Role::stone_bricks : worn;
  }

  // With its footing, which goes deep enough for a slope.
  void pillar(BlockPos p, int top) {
    for (p.y = Model::space.min.y; p.y <= top; ++p.y) {
      mark_.put(p, masonry());
    }
  }

  Sculpture& mark_;
  bool in_desert_;
};

}  // namespace

void sculpt_landmark(Species species, Sculpture& mark) {
  switch (species) {
    case Species::boulder:
      boulder(mark);
      break;
    case Species::hoodoo:
      hoodoo(mark);
      break;
    case Species::serac:
      serac(mark);
      break;
    case Species::coral:
      coral(mark);
      break;
    case Species::ruin:
    case Species::desert_ruin: {
      Ruin ruin(mark, species == Species::desert_ruin);
      (ruin.*
       std::array{&Ruin::tower, &Ruin::temple, &Ruin::hall}[floor_of(mark.sized(0, 11.5F)) % 3])();
      break;
    }
    default:
      break;
  }
}

}  // namespace terrapin::gen
