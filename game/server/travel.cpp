#include "server/travel.hpp"

#include <fmt/format.h>
#include <cassert>
#include <sstream>
#include "rules/moving.hpp"
#include "server/arrival.hpp"
#include "server/focus.hpp"
#include "server/hands.hpp"
#include "server/saving/saved_player.hpp"

namespace terrapin::game {
namespace {

using Found = std::optional<BlockPos>;

constexpr BlockPos up{0, 1, 0};
constexpr int waypoint_reach_metres = 48;

Found parse_cell(std::string_view text) {
  std::istringstream words{std::string(text)};
  BlockPos cell;
  return words >> cell.x >> cell.y >> cell.z ? std::optional(cell) : std::nullopt;
}

// Opens the dimension, and takes the player to the cell that `find_feet` gives.
Result<> arrive_in(Player& player, Levels& levels, std::string_view dimension,
                   const std::function<Result<BlockPos>(Level&)>& find_feet) {
  const Result<std::shared_ptr<Level>> level = levels.open(dimension);
  if (!level) {
    return fail(level.error());
  }
  return find_feet(**level).map([&](BlockPos cell) {
    const glm::dvec3 feet = corner_of(cell) + glm::dvec3(0.5, 0, 0.5);
    if (*level == player.level) {
      drop_focus(player);
      teleport(player, feet);
    } else {
      enter_level(player, *level, feet);
      player.body.grounded = true;
    }
  });
}

// Another game's dimensions are explored in different places.
Found find_saves_start(const Level& level) {
  const Result<SaveStart> start =
      level.base() != nullptr ? level.base()->start(level.dimension().name) : fail("it has none");
  return start ? Found(cell_of(start->feet)) : std::nullopt;
}

Result<> join_to_twin(Level& level, BlockPos portal, BlockPos twin, EditOrigin& origin) {
  return build_for(origin, level, "portal",
                   [&](Edit& edit) { return edit.set_entity(portal, to_string(twin)); });
}

// It takes the place of nothing solid.
Result<BlockPos> build_portal(Level& level, Loader& loader, BlockId portal, BlockPos from,
                              EditOrigin& origin) {
  return find_or_make_landing(level, loader, from, origin).and_then([&](BlockPos foot) {
    const auto write = [&](Edit& edit) {
      return edit.fill({foot, foot + up}, portal).map([&](std::int64_t) {
        build_frame(level, {foot - BlockPos{1, 1, 0}, foot + BlockPos{1, 2, 0}});
      });
    };
    return loader.load(level, Box{foot, foot}.grown(2))
        .and_then([&] { return build_for(origin, level, "portal", write); })
        .map([&] { return foot; });
  });
}

// Its twin is a consequence of the step that placed it, if the history knows of one.
EditOrigin find_portal_origin(const Player& player, const History& history, BlockPos portal) {
  const std::vector<CellStep> last =
      history.who(player.level->dimension().name, portal, 1).value_or(std::vector<CellStep>());
  return last.empty() || last.front().step.kind.empty()
             ? EditOrigin{author_of(player.name)}
             : EditOrigin{last.front().step.author, last.front().step.id};
}

// Straight away from the nearest cell of a portal; or, if another lies that way, as nearly so as
// can be.
std::optional<double> find_yaw_away(const World& world, BlockId portal, BlockPos feet) {
  BlockCursor cursor(world);
  const auto is_portal = [&](BlockPos p) { return cursor.at(p).block == portal; };
  const std::optional<BlockPos> nearest =
      find_nearest(world, feet, [&](BlockCursor&, BlockPos p) { return is_portal(p); });
  if (!nearest) {
    return std::nullopt;
  }
  const auto merit = [&](int quarter) {
    constexpr std::array compass{Face::north, Face::east, Face::south, Face::west};
    const BlockPos step = normal_of(compass[quarter]);
    bool leads_back = false;
    BlockPos ahead = feet;
    for (int cells = 0; cells < nearby_cells; ++cells) {
      ahead = ahead + step;
      leads_back = leads_back || is_portal(ahead) || is_portal(ahead + up);
    }
    const BlockPos away = feet - *nearest;
    return std::pair(!leads_back, away.x * step.x + away.z * step.z);
  };
  return 90.0 * std::ranges::max({0, 1, 2, 3}, {}, merit);
}

}  // namespace

void enter_level(Player& player, std::shared_ptr<Level> level, const glm::dvec3& feet) {
  if (player.level) {
    leave_level(player, true);
  }
  player.level = std::move(level);
  player.level->add_player(player);
  teleport(player, feet);
  // One who arrives in a portal must leave it first.
  player.was_in_special_block = find_touched_special_block(player).has_value();
  player.events.emplace_back(
      events::Arrived{player.level->dimension().name, player.level->dimension().vault});
}

void leave_level(Player& player, bool saves) {
  assert(player.level);
  drop_focus(player);
  player.selection.reset();
  player.plane.reset();
  player.typing.reset();
  player.stroke = 0;
  // Among others, the level's own autosave will do, and a crowd may leave at once.
  if (saves && (!player.is_remote() || player.level->players().size() <= 1)) {
    player.level->find_penned(std::array{&player});
    player.level->remember_entities();
  }
  player.level->remove_player(player);
  player.level.reset();
}

Result<> travel(Player& player, Levels& levels, Loader& loader, std::string_view dimension) {
  if (dimension == player.level->dimension().name) {
    return {};
  }
  const auto key_of = [&](std::string_view name) {
    return player_key(fmt::format("left/{}", name), player.name);
  };
  const std::string own_key = key_of(player.level->dimension().name);
  const BlockPos from = cell_of(player.body.position);
  EditOrigin origin{author_of(player.name)};
  const auto find_feet = [&](Level& there) {
    return levels.file()
        .get(key_of(dimension))
        .and_then([&](const std::optional<std::string>& left) {
          const Found last = left ? parse_cell(*left) : find_saves_start(there);
          return find_footing(there, loader, last).and_then([&](Found room) {
            return room ? *room : find_or_make_landing(there, loader, last.value_or(from), origin);
          });
        });
  };
  return arrive_in(player, levels, dimension, find_feet).map([&] {
    if (player.seat != Seat::console) {
      levels.file().put(own_key, to_string(from));
    }
  });
}

Result<> travel(Player& player, Levels& levels, Loader& loader, const Place& place) {
  return arrive_in(player, levels, place.dimension, [&](Level& there) {
    return find_footing(there, loader, place.is_exact ? Found(place.cell) : std::nullopt)
        .and_then([&](Found exact) {
          return exact ? exact
                       : find_arrival(there.world(), loader.in(there), place.cell.x, place.cell.z,
                                      waypoint_reach_metres);
        })
        .and_then([&](Found safe) { return safe ? *safe : find_top(there, loader, place.cell); });
  });
}

// If it has to wait after building the twin, it finds that one when it is run again.
Result<> pass_through_portal(Player& player, Levels& levels, Loader& loader, BlockPos portal) {
  Level& here = *player.level;
  const BlockId portal_block = here.content().block_named("portal");
  const auto is_portal = [&](BlockCursor& cursor, BlockPos p) {
    return cursor.at(p).block == portal_block;
  };
  const Result<Found> linked =
      find_near(here, loader, portal, [&](BlockCursor& cursor, BlockPos p) {
        return is_portal(cursor, p) && !here.world().entity_at(p).empty();
      });
  if (!linked) {
    return fail(linked.error());
  }
  const BlockPos entrance = linked->value_or(portal);
  EditOrigin origin = find_portal_origin(player, levels.history.log, entrance);
  const auto find_feet = [&](Level& there) {
    return find_near(there, loader, parse_cell(here.world().entity_at(entrance)), is_portal)
        .and_then([&](Found known) {
          return known ? *known : build_portal(there, loader, portal_block, portal, origin);
        })
        .and_then([&](BlockPos exit) {
          return join_to_twin(here, entrance, exit, origin)
              .and_then([&] { return join_to_twin(there, exit, entrance, origin); })
              .and_then([&] { return find_footing(there, loader, exit); })
              .and_then([&](Found room) {
                return room ? *room : find_or_make_landing(there, loader, exit, origin);
              });
        });
  };
  const bool is_home = here.dimension().name == WorldFile::first_dimension;
  return arrive_in(player, levels, is_home ? "caverns" : WorldFile::first_dimension, find_feet)
      .map([&] {
        const std::optional<double> yaw =
            find_yaw_away(player.level->world(), portal_block, cell_of(player.body.position));
        turn(player, yaw.value_or(player.yaw_degrees), player.pitch_degrees);
      });
}

}  // namespace terrapin::game
