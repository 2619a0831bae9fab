// The shape of the caverns: at each point of the map, one gap between a floor and a roof.
#pragma once

#include "gen/fields.hpp"
#include "gen/roles.hpp"

namespace terrapin::gen {

inline constexpr Box cavern_limits{{-max_coordinate, -64, -max_coordinate},
                                   {max_coordinate, 191, max_coordinate}};

enum class HallBiome : std::uint8_t {
  ash_plain,
  lava_sea,
  basalt_steps,
  crystal_garden,
  glowing_grove
};

struct Hall {
  int floor = 0;  ///< The top cell of the ground.
  int roof = 0;   ///< The lowest cell of the rock above; one more than `floor` where they meet.
  int dip = 0;    ///< Of the beds of rock.
  Role floor_role = Role::basalt;
  int floor_depth = 1;
  Role roof_role = Role::basalt;
  int roof_depth = 0;
  HallBiome biome = HallBiome::ash_plain;
  bool has_fall = false;  ///< Lava pours from the roof into the sea.

  int height() const { return roof - floor - 1; }
  bool is_flooded() const { return floor < sea_top; }
};

/// Each point stands for a cell `stride` wide, which shows no spike much thinner than itself.
std::vector<Hall> survey_halls(const Fields& world, const MapPoints& points, int stride = 1);

}  // namespace terrapin::gen
