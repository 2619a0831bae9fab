// Commands that move the player, or tell of them.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "rules/moving.hpp"
#include "server/commands/command.hpp"
#include "server/focus.hpp"
#include "server/server.hpp"
#include "server/travel.hpp"

namespace terrapin::game {
namespace {

std::string position_text(const glm::dvec3& position) {
  return fmt::format("{:.1f} {:.1f} {:.1f}", position.x, position.y, position.z);
}

Result<Reply> tp_to_player(Caller& caller, std::string_view name) {
  return caller.server.find_player(name).and_then([&](const Player* other) -> Result<Reply> {
    const glm::dvec3 position = other->body.position;
    if (const std::shared_ptr<Level> level = other->level; level != caller.player.level) {
      enter_level(caller.player, level, position);
    } else {
      drop_focus(caller.player);
      teleport(caller.player, position);
    }
    return Reply{fmt::format("Moved to {}", shown_name(other->name))};
  });
}

// A lone number is taken for a position with too few words, unless a player has that name.
Result<Reply> tp(Caller& caller, Arguments& arguments) {
  if (Arguments ahead = arguments; !ahead.empty()) {
    const std::string_view word = ahead.word();
    if (ahead.empty() && (!is_coordinate(word) || caller.server.find_player(word))) {
      return tp_to_player(caller, arguments.word());
    }
  }
  const glm::dvec3 position = arguments.position();
  return arguments.done().map([&] {
    drop_focus(caller.player);
    teleport(caller.player, position);
    return Reply{"Moved to " + position_text(position)};
  });
}

// Anyone may ask where they are.
Result<Reply> dimension(Caller& caller, Arguments& arguments) {
  if (arguments.empty()) {
    const std::string& here = caller.level().dimension().name;
    return Reply{"You are in the " + here, {{"dimension", here}}};
  }
  const std::string name = lower_case(arguments.word());
  return arguments.done()
      .and_then([&] { return check_role(caller.player.role, Role::builder); })
      .and_then([&] { return travel(caller.player, caller.levels, caller.loader, name); })
      .map([&] { return Reply{"You are in the " + name}; });
}

Result<Reply> look(Caller& caller, Arguments& arguments) {
  const double yaw = arguments.number("yaw", -1e6, 1e6);
  const double pitch = arguments.number("pitch", -90, 90);
  return arguments.done().map([&] {
    turn(caller.player, yaw, pitch);
    return Reply{"Turned"};
  });
}

Result<Reply> fly(Caller& caller, Arguments& arguments) {
  const bool on = arguments.take(parse_switch(arguments.word(), "fly"));
  return arguments.done().map([&] {
    set_flying(caller.player, on);
    return Reply{on ? "Flying" : "Walking"};
  });
}

Result<Reply> select(Caller& caller, Arguments& arguments) {
  const Item item = arguments.item();
  arguments.note(item == Item() ? fail("air cannot be held; dig to make it") : Result<>());
  return arguments.done().map([&] {
    select_item(caller.player, item);
    return Reply{fmt::format("Holding {}", caller.level().content().name_of(item))};
  });
}

Result<Reply> describe_player(Caller& caller, Arguments& arguments) {
  const Player& player = caller.player;
  const EntityId mount = player.focus.mount();
  const glm::dvec3& at = player.body.position;
  return arguments.done().map([&] {
    const std::string& here = caller.level().dimension().name;
    return Reply{fmt::format("You are at {} in the {}, facing {:.0f}°", position_text(at), here,
                             player.yaw_degrees),
                 {{"position", at},
                  {"grounded", player.body.grounded},
                  {"riding", mount != 0 ? Value(mount) : Value()},
                  {"look", Value::List{player.yaw_degrees, player.pitch_degrees}},
                  {"flying", player.flying},
                  {"selected", caller.level().content().name_of(player.selected())},
                  {"dimension", here}}};
  });
}

}  // namespace

std::span<const ServerCommand> player_commands() {
  static constexpr std::array commands{
      ServerCommand{"tp", "X Y Z|PLAYER", Role::builder, tp, "moves you"},
      ServerCommand{"dimension", "[NAME]", Role::guest, dimension,
                    "names this dimension, or goes to another"},
      ServerCommand{"look", "YAW PITCH", Role::guest, look,
                    "turns you; yaw 0 is north, pitch 90 is up"},
      ServerCommand{"fly", "on|off", Role::builder, fly, "starts or stops flying"},
      ServerCommand{"select", "BLOCK", Role::guest, select,
                    "takes a block or another item in hand"},
      ServerCommand{"player", "", Role::guest, describe_player, "where you are"},
  };
  return commands;
}

}  // namespace terrapin::game
