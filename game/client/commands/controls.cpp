// Commands that stand in for the player's keys and menus.
#include <fmt/format.h>
#include <thread>
#include "client/camera.hpp"
#include "client/commands/command.hpp"
#include "client/focus.hpp"
#include "client/settings/setting_table.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr double most_wait_seconds = 86'400;

Result<Plan> hold(Console& console, Arguments& arguments) {
  std::array<bool, 7> keys{};
  while (!arguments.empty()) {
    keys[arguments.choice("control",
                          {"forward", "back", "left", "right", "jump", "sprint", "sneak"})] = true;
  }
  const auto axis = [&](int positive, int negative) {
    return (keys[positive] ? 1.0 : 0.0) - (keys[negative] ? 1.0 : 0.0);
  };
  return arguments.done().map([&] {
    console.held = {axis(0, 1), axis(3, 2), keys[4], keys[5], keys[6]};
    return Reply{"That is held during `wait`"};
  });
}

// What an item tells the player becomes part of the reply.
Plan plan_hand(Client& client, actions::Press::Button button) {
  return Request{actions::Press{button}, [&client](Answer answer) {
                   client.take_opened_sign();  // the command `sign` writes on it
                   if (const std::string message = client.take_message(); !message.empty()) {
                     answer.reply.sentence = message;
                     answer.reply.fields.push_back({"message", message});
                   }
                   return std::move(answer.reply);
                 }};
}

Result<Plan> press(Console& console, Arguments& arguments) {
  enum class Choice : std::uint8_t { dig, place, pick, focus, leave, phone };
  using Button = actions::Press::Button;
  Client& client = console.client;
  const auto choice = static_cast<Choice>(
      arguments.choice("button", {"dig", "place", "pick", "focus", "leave", "phone"}));
  const Box within_reach =
      client.player().body.cells().grown(static_cast<int>(player_reach.metres) + 1) &
      client.world().limits();
  if (const Result<> loaded = arguments.done().and_then(
          [&] { return client.land().load(within_reach, Readiness::blocks); });
      !loaded) {
    return fail(loaded.error());
  }
  client.hold(console.held);
  switch (choice) {
    case Choice::dig:
      return plan_hand(client, Button::dig);
    case Choice::place:
      return plan_hand(client, Button::place);
    case Choice::pick:
      return plan_hand(client, Button::pick);
    case Choice::focus:
      return plan_focus(client);
    case Choice::leave:
      return plan_leaving_focus(client);
    default:
      return plan_toggling_phone(client);
  }
}

Result<Plan> wait(Console& console, Arguments& arguments) {
  Client& client = console.client;
  const double seconds = arguments.number("seconds", 0, most_wait_seconds);
  const auto whereabouts = [&] {
    return std::pair(&client.world(), chunk_of(cell_of(client.player().body.position)));
  };
  Result<> loaded = arguments.done().and_then([&] { return load_surroundings(client); }).map([&] {
    client.hold(console.held);
  });
  // Among others, time cannot be skipped.
  auto due = std::chrono::steady_clock::now();
  for (int ticks = loaded ? console.clock.advance(seconds) : 0; loaded && ticks > 0; --ticks) {
    const auto before = whereabouts();
    if (client.state().is_shared) {
      std::this_thread::sleep_until(due +=
                                    std::chrono::nanoseconds(1'000'000'000 / ticks_per_second));
    }
    loaded = client.tick();
    if (client.player().is_in_portal) {
      client.wait_for_server();
    }
    if (loaded && whereabouts() != before && client.state().connection_trouble.empty()) {
      loaded = load_surroundings(client);
    }
    if (ticks % (client.state().is_shared ? 6 : ticks_per_second) == 0 && client.is_interrupted()) {
      return fail("the wait was interrupted");
    }
  }
  return loaded.map([&] { return Reply{fmt::format("Waited {} s", seconds)}; });
}

Result<Terminal*> quiet_terminal(Console& console, const Arguments& arguments) {
  Terminal* terminal = console.client.focused_terminal();
  return arguments.done().and_then([&]() -> Result<Terminal*> {
    if (terminal == nullptr) {
      return fail("no terminal has the focus; `press phone` and then `press focus`");
    }
    terminal->wait_for_quiet();
    return terminal;
  });
}

Result<Plan> type(Console& console, Arguments& arguments) {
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

Result<Plan> screen(Console& console, Arguments& arguments) {
  return quiet_terminal(console, arguments).map([](const Terminal* terminal) {
    const std::vector<std::string> lines = terminal->page()->lines();
    return Reply{"The terminal shows: " + join(lines, " / "), {{"lines", Value::list_of(lines)}}};
  });
}

Result<Plan> setting(Console& console, Arguments& arguments) {
  Settings settings = console.client.settings();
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
      .and_then([&] { return console.client.change_settings(settings); })
      .map([&] { return Reply{tell_value()}; });
}

}  // namespace

std::span<const ClientCommand> controls_commands() {
  static constexpr std::array commands{
      ClientCommand{"hold", "[forward|back|left|right|jump|sprint|sneak]...", Role::guest, hold,
                    "holds controls down during `wait`"},
      ClientCommand{"press", "dig|place|pick|focus|leave|phone", Role::guest, press,
                    "presses a button"},
      ClientCommand{"wait", "SECONDS", Role::guest, wait,
                    "lets time pass: at once, unless others can join"},
      ClientCommand{"type", "TEXT", Role::guest, type, "types into the focused terminal"},
      ClientCommand{"screen", "", Role::guest, screen, "what the focused terminal shows"},
      ClientCommand{"setting", "KEY [VALUE]", Role::guest, setting,
                    "reads or changes a setting, until you quit"},
  };
  return commands;
}

}  // namespace terrapin::game
