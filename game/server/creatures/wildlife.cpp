#include "server/creatures/wildlife.hpp"

#include "rules/creatures/habits.hpp"
#include "rules/land.hpp"
#include "server/creatures/locomotion.hpp"

namespace terrapin::game {
namespace {

constexpr int square_shift = 6;
constexpr int square_metres = 1 << square_shift;
constexpr float share_with_a_herd = 0.4F;
constexpr int herd_radius = 5;
constexpr int forgetting_metres = 64;
constexpr int largest_pen_cells = 2500;

template <class Visit>
void for_each_herd_square(const Box& box, Visit visit) {
  for_each_cell({{box.min.x >> square_shift, 0, box.min.z >> square_shift},
                 {box.max.x >> square_shift, 0, box.max.z >> square_shift}},
                [&](BlockPos square) {
                  visit(ColumnPos{square.x, square.z});
                });
}

const Species* choose_species(std::string_view biome, Dice& dice) {
  const Species* chosen = nullptr;
  int total = 0;
  for (const Species& species : all_species()) {
    if (std::ranges::find(species.biomes, biome) != species.biomes.end()) {
      total += species.commonness;
      chosen = dice.between(1, total) <= species.commonness ? &species : chosen;
    }
  }
  return chosen;
}

// Over the generated ground. Nothing if that column is not loaded.
std::optional<BlockPos> ground_under(const World& world, BlockPos p) {
  const GroundMap* map = world.ground_at(column_of(p));
  return map != nullptr
             ? std::optional(BlockPos{p.x, map->height[local_of({p.x, 0, p.z}).index()] + 1, p.z})
             : std::nullopt;
}

bool can_live_at(const Creature& creature, const BlockQuery& near) {
  BlockCursor cursor(near);
  const BlockPos feet = cell_of(creature.body.position);
  const auto is_wet = [&](BlockPos p) {
    return near.blocks().liquid_in(cursor.at(p).block) != air;
  };
  return near.blocks().traits(cursor.at(feet - BlockPos{0, 1, 0}).block).solid &&
         has_room(near, creature.body) &&
         (!is_wet(feet) || (creature.species->likes_water && !is_wet(feet + BlockPos{0, 2, 0})));
}

}  // namespace

Wildlife::Wildlife(std::uint64_t seed) : seed_(seed) {
  settled_.reserve(128);
  remembered_.reserve(128);
}

bool Wildlife::settle_square(const World& world, const BlockQuery& near, ColumnPos square,
                             std::ptrdiff_t most, std::vector<Creature>& creatures) const {
  Dice dice(hash(seed_, square.x, square.z));
  if (dice.unit() >= share_with_a_herd) {
    return true;
  }
  BlockPos middle{square.x * square_metres, 0, square.z * square_metres};
  middle.x += dice.between(0, square_metres - 1);
  middle.z += dice.between(0, square_metres - 1);
  const auto is_near = [&](BlockPos offset) {
    const std::optional<BlockPos> feet = ground_under(world, middle + offset);
    return feet && near.chunk_at(chunk_of(*feet - BlockPos{0, 1, 0})) != nullptr;
  };
  constexpr int r = herd_radius + 1;
  if (!std::ranges::all_of(
          std::array<BlockPos, 4>{{{-r, 0, -r}, {r, 0, -r}, {-r, 0, r}, {r, 0, r}}}, is_near)) {
    return false;
  }

  const Species* species = choose_species(biome_at(world, middle), dice);
  for (int member = species != nullptr
                        ? dice.between((species->most_together + 1) / 2, species->most_together)
                        : 0;
       member > 0; --member) {
    const std::uint64_t seed = hash(seed_, square.x, square.z, member);
    const bool has_place = std::ranges::count(creatures, false, &Creature::is_kept) < most;
    const bool is_known = std::ranges::any_of(
        creatures, [&](const Creature& other) { return other.behaviour.seed == seed; });
    Dice own(seed);
    for (int attempt = 0; attempt < 4 && has_place && !is_known; ++attempt) {
      const int east = own.between(-herd_radius, herd_radius);
      const BlockPos feet =
          ground_under(world, middle + BlockPos{east, 0, own.between(-herd_radius, herd_radius)})
              .value();
      if (const Creature creature =
              make_creature(*species, seed, corner_of(feet) + glm::dvec3(0.5, 0, 0.5));
          can_live_at(creature, near)) {
        creatures.push_back(creature);
        break;
      }
    }
  }
  return true;
}

void Wildlife::follow(const World& world, const SimulatedLand& near, std::span<const Box> areas,
                      std::vector<Creature>& creatures) {
  remembered_.clear();
  for (const Box& area : areas) {
    for_each_herd_square(area.grown(forgetting_metres),
                         [&](ColumnPos square) { remembered_.push_back(square); });
  }
  std::ranges::sort(remembered_);
  const auto is_forgotten = [&](ColumnPos square) {
    return !std::ranges::binary_search(remembered_, square);
  };
  std::erase_if(settled_, is_forgotten);
  std::erase_if(creatures, [&](const Creature& creature) {
    const BlockPos home = creature.behaviour.home;
    return !creature.is_kept && is_forgotten({home.x >> square_shift, home.z >> square_shift}) &&
           !near.contains(chunk_of(cell_of(creature.body.position)));
  });
  const std::ptrdiff_t most =
      std::min<std::ptrdiff_t>(most_wild * std::ssize(areas), most_wild_in_all);
  for (const Box& area : areas) {
    for_each_herd_square(area, [&](ColumnPos square) {
      if (const auto place = std::ranges::lower_bound(settled_, square);
          (place == settled_.end() || *place != square) &&
          settle_square(world, near, square, most, creatures)) {
        settled_.insert(place, square);
      }
    });
  }
}

bool is_penned(const Creature& creature, const World& world, const Senses& senses) {
  const BlockPos feet = feet_of(creature.body.position);
  bool is_built_near = false;
  for_each_chunk(Box{feet, feet}.grown(chunk_size),
                 [&](ChunkPos pos) { is_built_near |= world.has_edits(pos); });
  const PathRules rules = walking_rules(
      world.blocks(), static_cast<int>(std::ceil(creature.body.height_metres)), largest_pen_cells);
  return is_built_near && senses.world.chunk_at(chunk_of(feet)) != nullptr &&
         senses.pathfinder.find(senses.world, feet, feet + BlockPos{10'000, 0, 0}, rules).outcome ==
             Path::Outcome::no_way;
}

}  // namespace terrapin::game
