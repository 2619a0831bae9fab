// Commands that do what the player can.
#include <fmt/core.h>

#include <array>

#include "sim/command.hpp"
#include "sim/hands.hpp"
#include "sim/json.hpp"
#include "sim/text.hpp"
#include "sim/travel.hpp"

namespace terrapin::game {
namespace {

constexpr double most_wait_seconds = 86'400;

template <class Action>
Reply act(const Arguments& arguments, Action action) {
  return arguments.done().map(action).map([] { return std::string("{}"); });
}

Reply tp(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const glm::dvec3 position = arguments.position();
  return act(arguments, [&] {
    game.attention.drop(game);
    game.player.teleport(position);
  });
}

Reply dimension(Console& console, Arguments& arguments) {
  if (arguments.empty()) {
    return fmt::format(R"({{"dimension": {}}})", json_string(console.game.dimension().name));
  }
  const std::string name = lower_case(arguments.word());
  return arguments.done().and_then([&] { return travel(console.game, name); }).map([] {
    return std::string("{}");
  });
}

Reply look(Console& console, Arguments& arguments) {
  const double yaw = arguments.number("yaw", -1e6, 1e6);
  const double pitch = arguments.number("pitch", -90, 90);
  return act(arguments, [&] { console.game.player.look(yaw, pitch); });
}

Reply fly(Console& console, Arguments& arguments) {
  const bool on = arguments.take(parse_switch(arguments.word(), "fly"));
  return act(arguments, [&] { console.game.player.set_flying(on); });
}

Reply hold(Console& console, Arguments& arguments) {
  std::array<bool, 7> keys{};
  while (!arguments.empty()) {
    keys[arguments.choice("control",
                          {"forward", "back", "left", "right", "jump", "sprint", "sneak"})] = true;
  }
  const auto axis = [&](int positive, int negative) {
    return (keys[positive] ? 1.0 : 0.0) - (keys[negative] ? 1.0 : 0.0);
  };
  return act(arguments, [&] {
    console.held = {axis(0, 1), axis(3, 2), keys[4], keys[5], keys[6]};
  });
}

Reply press(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const int button = arguments.choice("button", {"dig", "place", "pick", "focus", "leave"});
  const Box within_reach =
      game.player.body.cells().grown(static_cast<int>(Player::reach.metres) + 1) &
      game.world().limits();
  return arguments.done()
      .and_then([&] { return game.world().load(within_reach, Readiness::blocks); })
      .and_then([&] { return button == 4 ? game.attention.leave(game) : Result<>(); })
      .map([&] {
        if (button >= 3) {
          if (button == 3) {
            game.attention.enter(game);
          }
          return fmt::format(R"({{"focused": {}}})", game.attention.focus() != nullptr);
        }
        if (button == 2) {
          pick(game);
          return fmt::format(R"({{"selected": {}}})",
                             json_string(game.world().blocks().name(game.player.held())));
        }
        game.player.sneaking = console.held.sneak;
        const bool changed = button == 0 ? dig(game) : place(game);
        game.player.sign_to_write.reset();  // the command `sign` does that
        return fmt::format(R"({{"changed": {}}})", changed ? 1 : 0);
      });
}

Reply select(Console& console, Arguments& arguments) {
  const BlockId block = arguments.block();
  arguments.note(block == air ? fail("air cannot be held; dig to make it") : Result<>());
  return act(arguments, [&] { console.game.player.select(block); });
}

Reply wait(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const double seconds = arguments.number("seconds", 0, most_wait_seconds);
  const auto player_chunk = [&] { return chunk_of(cell_of(game.player.body.position)); };
  Result<> loaded = arguments.done().and_then([&] { return game.load_surroundings(); });
  for (int ticks = loaded ? console.clock.advance(seconds) : 0; loaded && ticks > 0; --ticks) {
    const ChunkPos before = player_chunk();
    const World* world_before = &game.world();
    loaded = game.tick(console.held);
    if (loaded && (player_chunk() != before || &game.world() != world_before)) {
      loaded = game.load_surroundings();
    }
    if (ticks % ticks_per_second == 0 && console.interrupted()) {
      return fail("the wait was interrupted");
    }
  }
  return loaded.map([] { return std::string("{}"); });
}

Reply player(Console& console, Arguments& arguments) {
  const Player& who = console.game.player;
  const EntityId mount = console.game.attention.mount();
  const glm::dvec3& at = who.body.position;
  return arguments.done().map([&] {
    return fmt::format(
        R"({{"position": [{}, {}, {}], "grounded": {}, "riding": {}, "look": [{}, {}], "flying": {}, "selected": {}, "dimension": {}}})",
        at.x + 0, at.y + 0, at.z + 0, who.body.grounded,
        mount != 0 ? std::to_string(mount) : "null", who.yaw_degrees, who.pitch_degrees, who.flying,
        json_string(console.game.world().blocks().name(who.held())),
        json_string(console.game.dimension().name));
  });
}

}  // namespace

std::span<const Command> player_commands() {
  static constexpr std::array commands{
      Command{"tp", "X Y Z", tp},
      Command{"dimension", "[NAME]", dimension},
      Command{"look", "YAW PITCH", look},
      Command{"fly", "on|off", fly},
      Command{"hold", "[forward|back|left|right|jump|sprint|sneak]...", hold},
      Command{"press", "dig|place|pick|focus|leave", press},
      Command{"select", "BLOCK", select},
      Command{"wait", "SECONDS", wait},
      Command{"player", "", player},
  };
  return commands;
}

}  // namespace terrapin::game
