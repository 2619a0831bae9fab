#include "sim/travel.hpp"

#include <fmt/format.h>

#include <sstream>

namespace terrapin::game {
namespace {

// How far around a remembered place room is looked for, and how far apart one portal's cells may
// be.
constexpr int nearby_cells = 6;
constexpr BlockPos up{0, 1, 0};

std::optional<BlockPos> parse_cell(std::string_view text) {
  std::istringstream words{std::string(text)};
  BlockPos cell;
  return words >> cell.x >> cell.y >> cell.z ? std::optional(cell) : std::nullopt;
}

glm::dvec3 feet_in(BlockPos cell) {
  return corner_of(cell) + glm::dvec3(0.5, 0, 0.5);
}

Box nearby(BlockPos middle) {
  return Box{middle, middle}.grown(nearby_cells);
}

// The nearest cell that passes a test.
template <class Test>
std::optional<BlockPos> find_nearest(BlockPos middle, Test test) {
  std::optional<BlockPos> best;
  const auto distance = [&](BlockPos p) {
    const BlockPos offset = p - middle;
    return offset.x * offset.x + 2 * offset.y * offset.y + offset.z * offset.z;
  };
  for_each_cell(nearby(middle), [&](BlockPos p) {
    best = (!best || distance(p) < distance(*best)) && test(p) ? p : best;
  });
  return best;
}

// The same, after loading what it looks at.
template <class Test>
Result<std::optional<BlockPos>> find_near(World& world, std::optional<BlockPos> middle, Test test) {
  if (!middle || !world.limits().contains(*middle)) {
    return std::nullopt;
  }
  return world.load(nearby(*middle).grown(3) & world.limits(), Readiness::blocks).map([&] {
    BlockCursor cursor(world);
    return find_nearest(*middle, [&](BlockPos p) { return test(cursor, p); });
  });
}

Result<std::optional<BlockPos>> find_footing(World& world, const GameContent& content,
                                             std::optional<BlockPos> near) {
  return find_near(world, near, [&](BlockCursor& cursor, BlockPos p) {
    return is_safe_to_stand(cursor, p) && cursor.at(p).block != content.portal &&
           cursor.at(p + up).block != content.portal;
  });
}

void build_where_free(World& world, const Box& box, BlockId block) {
  Edit edit = world.edit(Cause::process);
  for_each_cell(box & world.limits(), [&](BlockPos p) {
    if (world.blocks().traits(world.cell_at(p).block).gives_way()) {
      std::ignore = edit.set(p, block);  // what is not loaded is left out
    }
  });
}

// Where there is no land at all: a raft on the sea, or a room in the rock.
Result<BlockPos> make_landing(World& world, const GameContent& content, BlockPos from) {
  const Box inside = world.limits().grown(-3);
  BlockPos feet{std::clamp(from.x, inside.min.x, inside.max.x), 0,
                std::clamp(from.z, inside.min.z, inside.max.z)};
  feet.y = std::clamp(world.generator().ground(column_of(feet)).height[local_of(feet).index()] + 1,
                      inside.min.y, inside.max.y);
  return world.load(Box{feet, feet}.grown(3), Readiness::blocks).and_then([&] {
    while (feet.y < inside.max.y &&
           world.blocks().traits(world.cell_at(feet).block).surface == Surface::liquid) {
      ++feet.y;
    }
    Edit edit = world.edit(Cause::process);
    build_where_free(world, {feet - BlockPos{2, 1, 2}, feet + BlockPos{2, -1, 2}},
                     content.portal_frame);
    return edit.fill({feet - BlockPos{1, 0, 1}, feet + BlockPos{1, 1, 1}}, air)
        .map([&](std::int64_t) { return feet; });
  });
}

Result<BlockPos> land(World& world, const GameContent& content, BlockPos from) {
  return find_arrival(world, from.x, from.z).and_then([&](std::optional<BlockPos> feet) {
    return feet ? *feet : make_landing(world, content, from);
  });
}

// On whatever the sky meets: a roof, a tree top or the sea.
Result<BlockPos> alight(World& world, BlockPos place) {
  const Box limits = world.limits();
  BlockPos feet{place.x, limits.max.y, place.z};
  return world.load({{place.x, limits.min.y, place.z}, feet}, Readiness::blocks)
      .and_then([&]() -> Result<BlockPos> {
        const auto below = [&]() -> const BlockTraits& {
          return world.blocks().traits(world.cell_at(feet - up).block);
        };
        while (feet.y > limits.min.y && !below().solid && below().surface != Surface::liquid) {
          --feet.y;
        }
        if (feet.y == limits.max.y || (below().surface == Surface::liquid && below().emitter())) {
          return fail("there is nowhere to stand near there");
        }
        return feet;
      });
}

Result<> join_to_twin(World& world, BlockPos portal, BlockPos twin) {
  return world.edit(Cause::process).set_entity(portal, to_string(twin));
}

// It takes the place of nothing solid.
Result<BlockPos> build_portal(World& world, const GameContent& content, BlockPos from) {
  return land(world, content, from).and_then([&](BlockPos foot) {
    return world.load(Box{foot, foot}.grown(2) & world.limits(), Readiness::blocks).and_then([&] {
      Edit edit = world.edit(Cause::process);
      return edit.fill({foot, foot + up}, content.portal).map([&](std::int64_t) {
        build_where_free(world, {foot - BlockPos{1, 1, 0}, foot + BlockPos{1, 2, 0}},
                         content.portal_frame);
        return foot;
      });
    });
  });
}

// Straight away from the nearest cell of a portal; or, if another lies that way, as nearly so as
// can be.
std::optional<double> find_yaw_away(const World& world, BlockId portal, BlockPos feet) {
  BlockCursor cursor(world);
  const auto is_portal = [&](BlockPos p) { return cursor.at(p).block == portal; };
  const std::optional<BlockPos> nearest = find_nearest(feet, is_portal);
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

Result<> travel(Game& game, std::string_view dimension) {
  if (dimension == game.dimension().name) {
    return {};
  }
  const auto key_of = [](std::string_view name) { return fmt::format("left/{}", name); };
  const std::string own_key = key_of(game.dimension().name);
  const BlockPos from = cell_of(game.player.body.position);
  const auto arrive = [&](World& world) {
    return game.file->get(key_of(dimension))
        .and_then([&](const std::optional<std::string>& left) {
          const std::optional<BlockPos> last = parse_cell(left.value_or(""));
          return find_footing(world, game.content, last)
              .and_then([&](std::optional<BlockPos> room) {
                return room ? *room : land(world, game.content, last.value_or(from));
              });
        })
        .map(feet_in);
  };
  return game.enter(dimension, arrive).map([&] {
    game.file->put(own_key, to_string(from));
    game.remember_player();
  });
}

Result<> travel(Game& game, const Place& place) {
  using Found = std::optional<BlockPos>;
  constexpr int reach_metres = 48;
  const auto arrive = [&](World& world) {
    return find_footing(world, game.content, place.is_exact ? Found(place.cell) : std::nullopt)
        .and_then([&](Found exact) {
          return exact ? exact : find_arrival(world, place.cell.x, place.cell.z, reach_metres);
        })
        .and_then([&](Found safe) { return safe ? *safe : alight(world, place.cell); })
        .map(feet_in);
  };
  if (place.dimension != game.dimension().name) {
    return game.enter(place.dimension, arrive);
  }
  return arrive(game.world()).map([&](const glm::dvec3& feet) {
    game.attention.drop(game);
    game.player.teleport(feet);
  });
}

std::optional<BlockPos> find_touched_portal(const Game& game) {
  const Body& body = game.player.body;
  for (const double share : {0.0, 0.5, 0.9}) {
    const BlockPos cell = cell_of(body.position + glm::dvec3(0, share * body.height_metres, 0));
    if (game.content.portal != air && game.world().cell_at(cell).block == game.content.portal) {
      return cell;
    }
  }
  return std::nullopt;
}

Result<> pass_through_portal(Game& game, BlockPos portal) {
  const GameContent& content = game.content;
  World& here = game.world();
  const auto is_portal = [&](BlockCursor& cursor, BlockPos p) {
    return cursor.at(p).block == content.portal;
  };
  const auto linked = find_near(here, portal, [&](BlockCursor& cursor, BlockPos p) {
    return is_portal(cursor, p) && !here.entity_at(p).empty();
  });
  if (!linked) {
    return fail(linked.error());
  }
  const BlockPos entrance = linked->value_or(portal);
  const auto arrive = [&](World& there) {
    return find_near(there, parse_cell(here.entity_at(entrance)), is_portal)
        .and_then([&](std::optional<BlockPos> known) {
          return known ? *known : build_portal(there, content, portal);
        })
        .and_then([&](BlockPos exit) {
          return join_to_twin(here, entrance, exit)
              .and_then([&] { return join_to_twin(there, exit, entrance); })
              .and_then([&] { return find_footing(there, content, exit); })
              .and_then([&](std::optional<BlockPos> room) {
                return room ? *room : land(there, content, exit);
              });
        })
        .map(feet_in);
  };
  const bool is_home = game.dimension().name == WorldFile::first_dimension;
  return game.enter(is_home ? caverns : WorldFile::first_dimension, arrive).map([&] {
    Player& player = game.player;
    player.look(find_yaw_away(game.world(), content.portal, cell_of(player.body.position))
                    .value_or(player.yaw_degrees),
                player.pitch_degrees);
    game.remember_player();
  });
}

}  // namespace terrapin::game
