#include "tools/gazetteer.hpp"

#include <fmt/format.h>

#include "client/commands/console.hpp"
#include "client/scene/view.hpp"
#include "platform/text.hpp"
#include "tools/hill_house.hpp"

namespace terrapin::game {

namespace {

// A view must be the same each time, so it has a test card and no shell.
void print_test_card(Client& client) {
  Terminal& terminal =
      client.terminals
          .screen_for(find_wall(client.world(), client.content().block_named("terminal"),
                                {0, 1, -4}, Face::south)
                          .value())
          .value()
          ->terminal;
  terminal.print(
      "\r\n \x1B[1mTest card\x1B[0m   \x1B[4munderlined\x1B[0m   \x1B[7m reversed "
      "\x1B[0m\r\n\r\n ");
  for (int colour = 1; colour < 16; ++colour) {
    terminal.print(fmt::format("\x1B[38;5;{0}m{0:>2}██ ", colour));
  }
  terminal.print(
      "\x1B[0m\r\n\r\n ┌──────────┬──────────┬──────────┐\r\n │ tortue   │ черепаха │ χελώνα   "
      "│\r\n └──────────┴──────────┴──────────┘\r\n");
  for (int i = 0; i < 8 * 76; ++i) {
    terminal.print(fmt::format("{}\x1B[48;2;{};{};{}m \x1B[0m", i % 76 == 0 ? "\r\n " : "",
                               3 * (i % 76), 40 + 22 * (i / 76), 220 - 2 * (i % 76)));
  }
  terminal.print("\r\n\r\n ");
}

void build_hill_house(Client& client) {
  Console console(client);
  for (const std::string_view command : split(hill_house_commands, '\n')) {
    must(console.run(command));
  }
}

}  // namespace

std::span<const NamedView> named_views() {
  static constexpr std::array views{
      NamedView{"valley-noon", "a river under a range, at midday", "overworld", "11",
                "tp -640 75 -2080; look 42 -4; time 12:00"},
      NamedView{"valley-dusk", "the same valley in the last of the sun", "overworld", "11",
                "tp -640 75 -2080; look 42 -4; time 17:35"},
      NamedView{"horizon", "ranges in layers of haze, out to 16 km", "overworld", "3",
                "tp 1860 400 1600; look 338 -8; time 07:20"},
      NamedView{"coast", "cliffs, shallows and deep water", "overworld", "10",
                "tp 4222 42 -572; look 18 -5; time 09:00"},
      NamedView{"shadow-forest", "sunlight dappled by trees", "overworld", "3",
                "tp 4130 99 -1019; look 262 -12; time 15:00"},
      NamedView{"shadow-yard", "the shadows of plain shapes", "flat", "1",
                "fill -14 -1 -22 14 -1 2 polished_stone; fill -14 0 -22 14 5 -22 bricks; "
                "fill -14 6 -22 14 6 -22 roof_tiles; fill 9 0 -21 9 4 -4 marble_pillar; "
                "fill 9 0 -21 9 4 -20 air; fill 9 0 -18 9 4 -17 air; fill 9 0 -15 9 4 -14 air; "
                "fill 9 0 -12 9 4 -11 air; fill 9 0 -9 9 4 -8 air; fill 9 0 -6 9 4 -5 air; "
                "fill 9 5 -21 14 5 -4 marble_bricks; fill 14 0 -21 14 4 -4 plaster; "
                "fill -1 0 -11 0 5 -10 sandstone_bricks; fill -9 0 -15 -9 3 -15 oak_log; "
                "fill -11 4 -17 -7 5 -13 oak_leaves; fill -10 6 -16 -8 6 -14 oak_leaves; "
                "fill 4 0 -8 5 2 -8 glass; tp 3 8 2; look 352 -33; time 15:20"},
      NamedView{"glow-floor", "lamps of three colours on a white floor, at night", "flat", "1",
                "fill -16 -1 -24 16 -1 4 marble_bricks; set -8 0 -10 rose_crystal; "
                "set 0 0 -15 jade_crystal; set 8 0 -10 crystal; "
                "fill -3 0 -11 -3 2 -11 marble_pillar; fill 3 0 -11 3 2 -11 marble_pillar; "
                "tp 0.5 7 1; look 0 -35; time 19:30"},
      NamedView{"crystal-seam", "a crystal's light across the corner where four chunks meet",
                "flat", "1",
                "fill -16 -41 -16 16 -25 16 plaster; fill -15 -40 -15 15 -26 15 air; "
                "set -3 -40 -3 crystal; tp 0 -32 0; look 0 -90; time 12:00"},
      NamedView{"cave", "a cavern with crystals and a lake of lava", "overworld", "3",
                "tp 1992 -203 716; look 285 -3; time 12:00"},
      NamedView{"underwater", "a reef, from below the waves", "overworld", "3",
                "tp -2070 -7 5840; look 200 -10; time 11:00"},
      NamedView{"night", "the moon and stars over water and glowing mushrooms", "overworld", "3",
                "tp 1560 12 5390; look 110 10; time 20:00"},
      NamedView{"cottage", "stairs, slabs, a door, panes, a ladder, torches and a fenced garden",
                "flat", "1",
                "fill -5 0 -12 5 0 -6 cobblestone; fill -5 1 -12 5 3 -6 plaster; "
                "fill -4 0 -11 4 3 -7 air; fill -5 0 -12 -5 3 -12 pine_log; "
                "fill -5 0 -6 -5 3 -6 pine_log; fill 5 0 -12 5 3 -12 pine_log; "
                "fill 5 0 -6 5 3 -6 pine_log; fill -6 3 -5 6 3 -5 roof_tile_stairs; "
                "fill -6 3 -13 6 3 -13 roof_tile_stairs[facing=south]; "
                "fill -5 4 -11 5 4 -7 plaster; fill -6 4 -6 6 4 -6 roof_tile_stairs; "
                "fill -6 4 -12 6 4 -12 roof_tile_stairs[facing=south]; "
                "fill -5 5 -10 5 5 -8 plaster; fill -6 5 -7 6 5 -7 roof_tile_stairs; "
                "fill -6 5 -11 6 5 -11 roof_tile_stairs[facing=south]; "
                "fill -5 6 -9 5 6 -9 plaster; fill -6 6 -8 6 6 -8 roof_tile_stairs; "
                "fill -6 6 -10 6 6 -10 roof_tile_stairs[facing=south]; "
                "fill -6 7 -9 6 7 -9 roof_tile_slab; fill -3 5 -10 -3 8 -10 bricks; "
                "set 0 0 -6 oak_door; set 0 1 -6 oak_door[part=upper]; "
                "fill -3 1 -6 -2 1 -6 glass_pane; fill 2 1 -6 3 1 -6 glass_pane; "
                "fill 5 1 -10 5 2 -10 glass_pane; fill 6 0 -8 6 4 -8 ladder[facing=east]; "
                "set 1 1 -5 torch[facing=south]; fill -6 0 -5 6 0 -1 oak_fence; "
                "fill -5 0 -5 5 0 -2 air; set 0 0 -1 oak_gate[open=true]; "
                "fill 0 -1 -5 0 -1 6 gravel; fill -4 0 -4 -2 0 -4 poppy; "
                "fill 2 0 -4 4 0 -4 cornflower; fill 2 0 -2 4 0 -2 daisy; "
                "fill -4 0 -2 -2 0 -2 grass_tuft; set 6 1 -1 torch; set 2 0 0 "
                "oak_sign[facing=south]; sign 2 0 0 Turtle Cottage; tp 4 1 4; look 338 -1; "
                "time 09:40"},
      NamedView{"hill-house", "a house, a round tower and a dock on a brushed hill", "overworld",
                "11", "fly on; tp -565.5 10 -2362.5; look 61 -7; time 15:40", false,
                build_hill_house},
      NamedView{"hill-house-room", "that house's furnished room", "overworld", "11",
                "fly on; tp -523.2 9.3 -2372.6; look 22 -12; time 15:40", false, build_hill_house},
      NamedView{"waterfall", "a spring that has found its own way down a cliff to the sea",
                "overworld", "10",
                "fill 4178 21 -741 4196 44 -731 air; fill 4178 21 -741 4187 21 -731 water; fly on; "
                "tp 4222 9 -752; wait 20; look 243 2; time 08:30"},
      NamedView{"caverns", "pillars and a glowing grove in the second dimension", "overworld", "1",
                "dimension caverns; tp -200 30 120; look 200 0"},
      NamedView{"turtle-meadow", "turtles and sheep above a lake", "overworld", "9",
                "tp 4192.5 64 2376.5; spawn turtle 4193.7 64 2379.5; spawn turtle 4190.5 64 "
                "2381.0; spawn turtle 4196.0 64 2383.5; spawn sheep 4191.5 64 2384.5; spawn sheep "
                "4188.0 64 2385.5; wait 1.5; look 176 -14; time 16:00"},
      NamedView{"companions", "a cat and a gnome, ray-marched, with a deer and a ball", "overworld",
                "4",
                "tp -1663.5 32 -119.5; spawn ball -1661.6 32 -122.6; spawn marble -1663.1 32 "
                "-121.2; spawn gnome -1662.8 32 -121.6; spawn marble -1663.4 32 -121.4; spawn cat "
                "-1664.1 32 -121.4; spawn deer -1666.8 32 -123.8; wait 0.45; tp -1663.4 31.3 "
                "-119.8; look 0 -11; time 16:00"},
      NamedView{
          "ball-pit", "five hundred balls between two fountains", "flat", "1",
          "fill -8 -1 -12 8 -1 4 marble_bricks; fill -4 0 -8 4 0 -1 blue_tiles; fill -3 0 -7 3 0 "
          "-2 air; set -4 0 -8 fountain; set 4 0 -8 fountain; spawn ball 0.5 1 -4 500; fly on; tp "
          "1.7 1.2 1.2; wait 6; spawn ball -1 2.5 -4 3; wait 0.3; look 350 -18; time 15:30"},
      NamedView{"hands", "the player's arms, with a lantern that lights the ground at dusk",
                "overworld", "4",
                "tp -1663.5 32 -119.5; select lantern; wait 0.5; look 10 -14; time 18:10", true},
      NamedView{"terminal-wall", "a wall of terminal blocks with a test card, and the phone",
                "flat", "1",
                "fill -5 -1 -5 6 4 3 plaster; fill -4 0 -4 5 3 2 air; fill -4 -1 -4 5 -1 2 "
                "oak_planks; fill -4 0 -4 5 3 -4 bookshelf; fill -1 1 -4 2 2 -4 terminal; fill -1 "
                "0 -4 2 0 -4 pine_planks; fill -1 3 -4 2 3 -4 pine_planks; set -3 3 -2 lantern; "
                "set 4 3 -2 lantern; tp 0.4 0 -0.6; press phone; wait 0.5; look 14 3",
                true, print_test_card},
  };
  return views;
}

Result<SinglePlayer> stage_view(const NamedView& view, const Settings& settings) {
  Result<SinglePlayer> game = SinglePlayer::open({.seed = std::string(view.seed),
                                                  .generator = std::string(view.generator),
                                                  .settings = settings});
  if (!game) {
    return game;
  }
  Console console(*game->client);
  for (const std::string_view command : split(view.commands, ';')) {
    if (const Result<std::optional<Reply>> reply = console.run(command); !reply) {
      return fail(reply.error());
    }
  }
  if (view.stage != nullptr) {
    view.stage(*game->client);
  }
  return game;
}

Result<Image> draw_view(const NamedView& view, const Settings& settings, const NoteListener& note) {
  return stage_view(view, settings).and_then([&](const SinglePlayer& game) {
    return attach_renderer(*game.client).and_then([&](const std::unique_ptr<Renderer>& renderer) {
      tell_of_device(*renderer, settings, false, note);
      SceneBuilder scene_builder;
      scene_builder.shows_hands = view.shows_hands;
      return photograph(*game.client, *renderer, scene_builder);
    });
  });
}

}  // namespace terrapin::game
