// Commands that do what the player can.
#include <fmt/format.h>

#include <array>

#include "platform/text.hpp"
#include "sim/commands/command.hpp"
#include "sim/hands.hpp"
#include "sim/settings/setting_table.hpp"
#include "sim/travel.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr double most_wait_seconds = 86'400;

template <class Change>
Result<Reply> act(const Arguments& arguments, std::string sentence, Change change) {
  return arguments.done().map(change).map([&] { return Reply{std::move(sentence)}; });
}

std::string position_text(const glm::dvec3& position) {
  return fmt::format("{:.1f} {:.1f} {:.1f}", position.x, position.y, position.z);
}

Result<Reply> tp(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const glm::dvec3 position = arguments.position();
  return act(arguments, "Moved to " + position_text(position), [&] {
    game.attention.drop(game);
    game.player.teleport(position);
  });
}

Result<Reply> dimension(Console& console, Arguments& arguments) {
  if (arguments.empty()) {
    const std::string& here = console.game.dimension().name;
    return Reply{"You are in the " + here, {{"dimension", here}}};
  }
  const std::string name = lower_case(arguments.word());
  return arguments.done().and_then([&] { return travel(console.game, name); }).map([&] {
    return Reply{"You are in the " + name};
  });
}

Result<Reply> look(Console& console, Arguments& arguments) {
  const double yaw = arguments.number("yaw", -1e6, 1e6);
  const double pitch = arguments.number("pitch", -90, 90);
  return act(arguments, "Turned", [&] { console.game.player.look(yaw, pitch); });
}

Result<Reply> fly(Console& console, Arguments& arguments) {
  const bool on = arguments.take(parse_switch(arguments.word(), "fly"));
  return act(arguments, on ? "Flying" : "Walking", [&] { console.game.player.set_flying(on); });
}

Result<Reply> hold(Console& console, Arguments& arguments) {
  std::array<bool, 7> keys{};
  while (!arguments.empty()) {
    keys[arguments.choice("control",
                          {"forward", "back", "left", "right", "jump", "sprint", "sneak"})] = true;
  }
  const auto axis = [&](int positive, int negative) {
    return (keys[positive] ? 1.0 : 0.0) - (keys[negative] ? 1.0 : 0.0);
  };
  return act(arguments, "That is held during `wait`", [&] {
    console.held = {axis(0, 1), axis(3, 2), keys[4], keys[5], keys[6]};
  });
}

enum class Button : std::uint8_t { dig, place, pick, focus, leave, phone };

Result<Reply> press_button(Console& console, Button button) {
  Game& game = console.game;
  if (button == Button::focus || button == Button::leave) {
    return (button == Button::focus ? game.attention.enter(game) : game.attention.leave(game))
        .map([&] {
          const bool is_focused = game.attention.focus() != nullptr;
          return Reply{is_focused ? "Focused" : "Nothing has the focus", {{"focused", is_focused}}};
        });
  }
  if (button == Button::phone) {
    toggle_phone(game);
    return Reply{game.player.has_phone_out ? "The phone is out" : "The phone is put away",
                 {{"phone", game.player.has_phone_out}}};
  }
  if (button == Button::pick) {
    pick(game);
    const std::string& held = game.world().blocks().name(game.player.held());
    return Reply{"Holding " + held, {{"selected", held}}};
  }
  game.player.sneaking = console.held.sneak;
  const bool changed = button == Button::dig ? dig(game) : place(game);
  game.player.sign_to_write.reset();  // the command `sign` does that
  return changed_reply(button == Button::dig ? "Dug" : "Changed", changed ? 1 : 0);
}

Result<Terminal*> quiet_terminal(Console& console, const Arguments& arguments) {
  Terminal* terminal = console.game.attention.terminal(console.game);
  return arguments.done().and_then([&]() -> Result<Terminal*> {
    if (terminal == nullptr) {
      return fail("no terminal has the focus; `press phone` and then `press focus`");
    }
    terminal->wait_for_quiet();
    return terminal;
  });
}

Result<Reply> type(Console& console, Arguments& arguments) {
  std::vector words{arguments.word()};
  while (!arguments.empty()) {
    words.push_back(arguments.word());
  }
  return quiet_terminal(console, arguments).map([&](Terminal* terminal) {
    terminal->type(join(words, " ") + '\r');
    terminal->wait_for_quiet();
    return Reply{"Typed"};
  });
}

Result<Reply> screen(Console& console, Arguments& arguments) {
  return quiet_terminal(console, arguments).map([](const Terminal* terminal) {
    const std::vector<std::string> lines = terminal->page()->lines();
    return Reply{"The terminal shows: " + join(lines, " / "), {{"lines", Value::list_of(lines)}}};
  });
}

Result<Reply> setting(Console& console, Arguments& arguments) {
  Settings& settings = console.game.settings;
  const Setting* found = arguments.take(find_setting(arguments.word()));
  const auto tell_value = [&] {
    return fmt::format("{} is {}", found->key, found->text(settings));
  };
  if (arguments.empty()) {
    return arguments.done().map([&] {
      return Reply{tell_value(), {{"value", found->text(settings)}}};
    });
  }
  const std::string_view value = arguments.word();
  return arguments.done()
      .and_then([&] {
        return found->only_at_start
                   ? fail(fmt::format("{} can be set only at the start, with --set", found->key))
                   : found->assign(settings, value);
      })
      .map([&] { return Reply{tell_value()}; });
}

Result<Reply> press(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const int button =
      arguments.choice("button", {"dig", "place", "pick", "focus", "leave", "phone"});
  const Box within_reach =
      game.player.body.cells().grown(static_cast<int>(Player::reach.metres) + 1) &
      game.world().limits();
  return arguments.done()
      .and_then([&] { return game.world().load(within_reach, Readiness::blocks); })
      .and_then([&] { return press_button(console, static_cast<Button>(button)); });
}

Result<Reply> select(Console& console, Arguments& arguments) {
  const BlockId block = arguments.block();
  arguments.note(block == air ? fail("air cannot be held; dig to make it") : Result<>());
  return act(arguments, "Holding " + console.game.world().blocks().name(block),
             [&] { console.game.player.select(block); });
}

Result<Reply> wait(Console& console, Arguments& arguments) {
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
  return loaded.map([&] { return Reply{fmt::format("Waited {} s", seconds)}; });
}

Result<Reply> player(Console& console, Arguments& arguments) {
  const Player& who = console.game.player;
  const EntityId mount = console.game.attention.mount();
  const glm::dvec3& at = who.body.position;
  return arguments.done().map([&] {
    const std::string& dimension = console.game.dimension().name;
    return Reply{fmt::format("You are at {} in the {}, facing {:.0f}°", position_text(at),
                             dimension, who.yaw_degrees),
                 {{"position", at},
                  {"grounded", who.body.grounded},
                  {"riding", mount != 0 ? Value(mount) : Value()},
                  {"look", Value::List{who.yaw_degrees, who.pitch_degrees}},
                  {"flying", who.flying},
                  {"selected", console.game.world().blocks().name(who.held())},
                  {"dimension", dimension}}};
  });
}

}  // namespace

std::span<const Command> player_commands() {
  static constexpr std::array commands{
      Command{"tp", "X Y Z", tp, "moves you"},
      Command{"dimension", "[NAME]", dimension, "names this dimension, or goes to another"},
      Command{"look", "YAW PITCH", look, "turns you; yaw 0 is north, pitch 90 is up"},
      Command{"fly", "on|off", fly, "starts or stops flying"},
      Command{"hold", "[forward|back|left|right|jump|sprint|sneak]...", hold,
              "holds controls down during `wait`"},
      Command{"press", "dig|place|pick|focus|leave|phone", press, "presses a button"},
      Command{"select", "BLOCK", select, "takes a block in hand"},
      Command{"type", "TEXT", type, "types into the focused terminal"},
      Command{"screen", "", screen, "what the focused terminal shows"},
      Command{"setting", "KEY [VALUE]", setting, "reads or changes a setting, until you quit"},
      Command{"wait", "SECONDS", wait, "lets time pass at once"},
      Command{"player", "", player, "where you are"},
  };
  return commands;
}

}  // namespace terrapin::game
