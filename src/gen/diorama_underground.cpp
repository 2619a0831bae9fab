// A diorama's caves, ores and lava, and its clean-up.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gen/diorama_plot.hpp"

namespace terrapin::gen {
namespace {

glm::vec3 jitter(Dice& dice) {
  const std::array values{dice.unit(), dice.unit(), dice.unit()};
  return glm::vec3(values[0], values[1], values[2]) * 2.0F - 1.0F;
}

// From the middle of the ellipsoid that fills a box, in its radii.
glm::dvec3 within(const Box& box, BlockPos p) {
  return (corner_of(p - box.min) + 0.5) / (corner_of(size_of(box)) / 2.0) - 1.0;
}

// South, east, north or west, `along` of the way.
BlockPos on_side(BlockPos size, int side, float along) {
  const int axis = side % 2 == 0 ? 2 : 0;
  BlockPos p;
  p[axis] = side % 4 < 2 ? size[axis] - 1 : 0;
  p[2 - axis] = static_cast<int>(along * static_cast<float>(size[2 - axis]));
  return p;
}

// It is chosen before the caves, which keep clear of it.
void choose_lava_site(Plot& plot) {
  Dice choice = plot.dice("lava");
  const BlockPos size = plot.recipe.size;
  if (choice.unit() < 0.5F && !plot.recipe.lava_depth) {
    return;
  }
  const int side = choice.between(0, 1);
  const BlockPos middle = on_side(size, side, 0.25F + 0.5F * choice.unit());
  const int reach = std::max(std::min({size.x, size.y, size.z}) * choice.between(12, 17) / 100, 2);
  const Box ground = Box{middle, middle}.grown(reach) & floor_of(plot.cells);
  const int half = std::max(reach / 2, 1);
  int level = plot.recipe.lava_depth ? size.y : half + 1 + choice.between(0, size.y / 16);
  for_each_cell(ground, [&](BlockPos p) {
    level = std::min(
        {level, plot.heights[p] - plot.recipe.lava_depth.value_or(DioramaRecipe::least_lava_depth),
         plot.rock_top[p] - half - 1});
  });
  if (level > 0) {
    plot.lava_site = {middle + BlockPos{-reach, level - half + 1, -reach},
                      middle + BlockPos{reach, level + half, reach}};
  }
}

bool may_hollow(const Plot& plot, BlockPos p) {
  if (!plot.has(p) || p.y < (plot.recipe.size.y < 32 ? 1 : 2) || p.y > plot.rock_top[p] ||
      plot.at(p) == Role::none) {
    return false;
  }
  if (!plot.lava_site.grown(2).contains(p)) {
    return true;
  }
  // Two plot.cells of rock stay round the lava.
  for (int axis = 0; axis < 3; ++axis) {
    p[axis] +=
        std::clamp((plot.lava_site.min[axis] + plot.lava_site.max[axis]) / 2 - p[axis], -2, 2);
  }
  return glm::length(within(plot.lava_site, p)) >= 1;
}

void hollow(Plot& plot, const glm::vec3& middle, const glm::vec3& radii,
            std::vector<BlockPos>& dug) {
  for_each_cell({cell_of(middle - radii), cell_of(middle + radii)}, [&](BlockPos p) {
    const glm::vec3 offset = (glm::vec3(p.x, p.y, p.z) + 0.5F - middle) / radii;
    if (glm::dot(offset, offset) < 1 && may_hollow(plot, p)) {
      plot.put(p, Role::none);
      dug.push_back(p);
    }
  });
}

// Rock with cave on both sides of it goes, and so on from there.
void thicken_rock(Plot& plot, std::vector<BlockPos>& dug) {
  for (std::size_t next = 0; next < dug.size();) {
    const BlockPos from = dug[next++];
    for (const BlockPos way : six_ways) {
      const BlockPos p = from + way;
      if (may_hollow(plot, p) && (!plot.has(p + way) || plot.at(p + way) == Role::none)) {
        plot.put(p, Role::none);
        dug.push_back(p);
      }
    }
  }
}

bool is_buried(const Plot& plot, BlockPos p) {
  return plot.has(p) && p.y <= plot.rock_top[p] && plot.at(p) == Role::stone &&
         !plot.lava_site.grown(1).contains(p) && std::ranges::all_of(six_ways, [&](BlockPos way) {
           return !plot.has(p + way) || plot.at(p + way) == Role::stone;
         });
}

}  // namespace

std::vector<std::uint8_t> find_connected(const Volume& volume) {
  std::vector<std::uint8_t> reached(volume.cells.size());
  const Box box = volume.box();
  // Most stand on one that is reached already, so only the rest need a search.
  std::vector<BlockPos> hanging;
  for_each_cell(box, [&](BlockPos p) {
    if (volume[p] != air) {
      reached[volume.index(p)] = p.y == 0 ? 1 : reached[volume.index(p - BlockPos{0, 1, 0})];
      if (reached[volume.index(p)] == 0) {
        hanging.push_back(p);
      }
    }
  });
  const auto is_reached = [&](BlockPos p) {
    return box.contains(p) && reached[volume.index(p)] != 0;
  };
  while (!hanging.empty()) {
    const BlockPos p = hanging.back();
    hanging.pop_back();
    if (is_reached(p) ||
        std::ranges::none_of(six_ways, [&](BlockPos way) { return is_reached(p + way); })) {
      continue;
    }
    reached[volume.index(p)] = 1;
    for (const BlockPos way : six_ways) {
      if (box.contains(p + way) && volume[p + way] != air && !is_reached(p + way)) {
        hanging.push_back(p + way);
      }
    }
  }
  return reached;
}

// Each starts in a cut side and runs along it for a while, where it shows best, before it turns in.
void dig_caves(Plot& plot) {
  choose_lava_site(plot);
  Dice choice = plot.dice("caves");
  const BlockPos size = plot.recipe.size;
  double ground = 0;
  std::ranges::for_each(plot.heights.values, [&](int height) { ground += height + 1; });
  const auto wanted =
      static_cast<std::size_t>(ground * plot.recipe.caves * (0.8 + 0.3 * choice.unit()));
  const float girth = 0.6F + 0.046F * static_cast<float>(std::min({size.x, size.y, size.z}));
  std::vector<BlockPos> dug;
  int opened = 0;
  for (int tries = 0; tries < 4000 && (dug.size() < wanted || opened < 2); ++tries) {
    const int side = opened + (opened < 2 ? 2 * (tries / 50) : tries - opened);
    BlockPos start = on_side(size, side, 0.08F + 0.84F * choice.unit());
    start.y = choice.between(std::min(size.y / 8, plot.rock_top[start]), plot.rock_top[start]);
    if (!may_hollow(plot, start)) {
      continue;
    }
    glm::vec3 place = glm::vec3(corner_of(start)) + 0.5F;
    glm::vec3 inward(0);
    glm::vec3 heading(0);
    const int along = side % 2 == 0 ? 0 : 2;
    inward[2 - along] = side % 4 < 2 ? -1 : 1;
    heading[along] = 2 * start[along] < size[along] ? 1 : -1;
    const std::size_t enough = dug.size() + wanted / 4;
    const int shown_steps = choice.between(size[along] / 4, size[along] / 2);
    float swell = 0;
    for (int step = 0; step < 3 * size[along] && dug.size() <= enough && plot.has(cell_of(place));
         ++step) {
      swell = std::clamp(swell + (choice.unit() - 0.48F) * 0.35F, -0.25F, 0.55F);
      hollow(plot, place, girth * (1 + swell) * glm::vec3(1.1F, 0.85F, 1.1F), dug);
      heading += jitter(choice) * 0.3F + inward * (step < shown_steps ? 0 : 0.12F);
      heading[2 - along] *= step < shown_steps ? 0 : 1;
      heading.y = std::clamp(
          heading.y + (place.y < girth + 3 ? 0.2F : 0) -
              (place.y + girth > static_cast<float>(plot.rock_top[cell_of(place)]) ? 0.2F : 0),
          -0.6F, 0.6F);
      heading = glm::normalize(heading + 1e-4F);
      place += heading;
    }
    ++opened;
  }
  thicken_rock(plot, dug);
}

void seed_ores(Plot& plot) {
  constexpr std::array ores{Role::diamond_ore, Role::gold_ore,   Role::gold_ore,   Role::iron_ore,
                            Role::iron_ore,    Role::copper_ore, Role::copper_ore, Role::coal_ore};
  Dice choice = plot.dice("ores");
  const BlockPos size = plot.recipe.size;
  const int on_sides = 2 + (size.x + size.z) * size.y / 190;
  const auto count = static_cast<int>(
      std::ceil(plot.recipe.ores * (on_sides + size.x * size.y * size.z / 3000.0)));
  for (int placed = 0, tries = 200 * count; placed < count && tries > 0; --tries) {
    BlockPos start = on_side(size, placed, choice.unit());
    if (placed >= plot.recipe.ores * on_sides) {
      start = {choice.between(0, size.x - 1), 0, choice.between(0, size.z - 1)};
    }
    const float depth = std::sqrt(choice.unit());
    start.y = static_cast<int>((1 - depth) * static_cast<float>(plot.rock_top[start] + 1));
    const Role ore =
        ores[std::clamp(static_cast<int>(9 * (1 - depth)) + choice.between(-1, 2), 0, 7)];
    std::vector<BlockPos> cluster;
    const std::size_t most = choice.between(6, 13);
    for (int step = 0; step < 30 && cluster.size() < most; ++step) {
      const BlockPos from =
          step == 0 ? start : cluster[choice.between(0, static_cast<int>(cluster.size()) - 1)];
      const BlockPos p = step == 0 ? start : from + six_ways[choice.between(0, 5)];
      if (is_buried(plot, p) && std::ranges::count(cluster, p) == 0) {
        cluster.push_back(p);
      }
      if (cluster.empty()) {
        break;
      }
    }
    if (cluster.size() >= 3) {
      std::ranges::for_each(cluster, [&](BlockPos p) { plot.put(p, ore); });
      ++placed;
    }
  }
}

// A lens, whose lower half is full.
void pool_lava(Plot& plot) {
  Box site = plot.lava_site;
  site.min.y = std::max(site.min.y, 1);
  for_each_cell(site & plot.box, [&](BlockPos p) {
    if (const glm::dvec3 offset = within(plot.lava_site, p); glm::dot(offset, offset) < 1) {
      plot.put(p, offset.y < 0 ? Role::lava : Role::none);
    }
  });
}

void clean_up(Plot& plot) {
  const std::vector<std::uint8_t> connected = find_connected(plot.cells);
  for (std::size_t i = 0; i < connected.size(); ++i) {
    plot.cells.cells[i] = connected[i] != 0 ? plot.cells.cells[i] : air;
  }
}

}  // namespace terrapin::gen
