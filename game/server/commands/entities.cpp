// Commands for creatures and balls.
#include <fmt/format.h>
#include <map>
#include "platform/text.hpp"
#include "rules/aiming.hpp"
#include "server/commands/command.hpp"
#include "server/focus.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr int spawning_margin_cells = 16;
constexpr int most_at_once = 500;

glm::dvec3 in_front_of(const Player& player) {
  const RayResult hit = aim_at_block(player.level->world(), player);
  return hit.hit() ? corner_of(hit.cell + normal_of(hit.face)) + glm::dvec3(0.5, 0, 0.5)
                   : player.body.position + look_direction(player.yaw_degrees, 0) * 3.0;
}

Result<> check_unclaimed(const Caller& caller, const glm::dvec3& position) {
  const BlockPos cell = cell_of(position);
  return caller.levels.claims.check(author_of(caller.player.name),
                                    {caller.level().dimension().name, {cell, cell}});
}

std::optional<glm::dvec3> find_position(Entities& entities, EntityId id) {
  if (const Creature* creature = entities.find_creature(id)) {
    return creature->body.position;
  }
  const auto toy = std::ranges::find(entities.toys.all(), id, &Toy::id);
  return toy != entities.toys.all().end() ? std::optional(toy->sphere.position) : std::nullopt;
}

Result<Reply> spawn(Caller& caller, Arguments& arguments) {
  const std::string kind = lower_case(arguments.word());
  const glm::dvec3 position = arguments.empty() ? in_front_of(caller.player) : arguments.position();
  const int count = arguments.empty()
                        ? 1
                        : arguments.take(parse_integer(arguments.word(), "count", 1, most_at_once));
  return arguments.done()
      .and_then([&] { return check_unclaimed(caller, position); })
      .and_then([&] {
        return caller.load(Box{cell_of(position), cell_of(position)}.grown(spawning_margin_cells));
      })
      .and_then([&] { return caller.level().entities().spawn(kind, position, count); })
      .map([&](EntityId id) {
        return Reply{count == 1 ? fmt::format("Spawned {} number {}", kind, id)
                                : fmt::format("Spawned {}, from number {}", count, id),
                     {{"id", id}}};
      });
}

Result<Reply> remove(Caller& caller, Arguments& arguments) {
  const auto id = static_cast<EntityId>(
      arguments.take(parse_integer(arguments.word(), "id", 1, std::numeric_limits<int>::max())));
  const std::optional<glm::dvec3> position = find_position(caller.level().entities(), id);
  return arguments.done()
      .and_then([&] { return position ? check_unclaimed(caller, *position) : Result<>(); })
      .and_then([&]() -> Result<Reply> {
        for (Player* player : caller.level().players()) {
          if (player->focus.mount() == id) {
            drop_focus(*player);
          }
        }
        return caller.level().entities().remove(id)
                   ? Result<Reply>(Reply{fmt::format("Removed number {}", id)})
                   : fail(fmt::format("there is no entity {}; `entities` lists them", id));
      });
}

Result<Reply> list_entities(Caller& caller, Arguments& arguments) {
  std::map<EntityId, Value::Fields> found;
  std::map<EntityId, std::string_view> kinds;
  const auto add = [&](EntityId id, std::string_view kind, const glm::dvec3& at,
                       const Value::Fields& more) {
    Value::Fields& fields = found[id] = {{"id", id}, {"kind", kind}, {"position", at}};
    fields.insert(fields.end(), more.begin(), more.end());
    kinds[id] = kind;
  };
  for (const Creature& creature : caller.level().entities().creatures()) {
    add(creature.id, creature.species->name, creature.body.position,
        {{"doing", activity_names[static_cast<int>(creature.behaviour.activity)]},
         {"kept", creature.is_kept}});
  }
  for (const Toy& toy : caller.level().entities().toys.all()) {
    if (toy.id != 0) {
      add(toy.id, traits_of(toy.kind).name, toy.underside(), {{"asleep", toy.sphere.asleep}});
    }
  }
  // A player needs the numbers for `remove`, and has room for only so many.
  constexpr std::size_t most_named = 12;
  std::vector<std::string> names;
  for (const auto& [id, kind] : kinds) {
    if (names.size() < most_named) {
      names.push_back(fmt::format("{} {}", kind, id));
    }
  }
  if (kinds.size() > most_named) {
    names.push_back(fmt::format("and {} more", kinds.size() - most_named));
  }
  return arguments.done().map([&] {
    return Reply{
        names.empty() ? "There are no creatures or balls" : "By number: " + join(names),
        {{"entities", Value::list_of(found, [](const auto& entry) { return entry.second; })}}};
  });
}

}  // namespace

std::span<const ServerCommand> entities_commands() {
  static constexpr std::array commands{
      ServerCommand{"spawn", "KIND [X Y Z [COUNT]]", Role::builder, spawn,
                    "makes a creature or a ball"},
      ServerCommand{"remove", "ID", Role::builder, remove, "removes a creature or a ball"},
      ServerCommand{"entities", "", Role::guest, list_entities, "lists creatures and balls"},
  };
  return commands;
}

}  // namespace terrapin::game
