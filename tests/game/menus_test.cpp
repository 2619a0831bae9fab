#include "client/building/catalogue.hpp"
#include "client/hud/overlays.hpp"
#include "client/scene/view.hpp"
#include "client/settings/settings_file.hpp"
#include "client/ui/key_labels.hpp"
#include "game/seat.hpp"
#include "server/small_saves.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

using Menus = Seat;

std::vector<std::string> names_on(const WorldList& worlds) {
  std::vector<std::string> names;
  for (const WorldOnDisk& world : worlds.list()) {
    names.push_back(world_name(world.path));
  }
  std::ranges::sort(names);
  return names;
}

TEST_F(Menus, WorldsAreMadeOpenedRenamedBackedUpAndDeleted) {
  ask("set 0 0 0 snow");
  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "Back up", "New world", "Create"});
  EXPECT_EQ(interface().notices.latest(), "a world needs a name");
  click({"Name"});
  type("../Été 100%");
  key(SDL_SCANCODE_RETURN);
  type("turtle");
  click({"Land", "Create"});
  EXPECT_EQ(client().welcome().recipe, (WorldRecipe{parse_seed("turtle"), "flat"}));
  EXPECT_EQ(ask("get 0 0 0"), R"({"block": "air"})");
  ask("set 0 0 0 sand");

  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "Rename"});
  type("!");
  key(SDL_SCANCODE_RETURN);
  EXPECT_EQ(world_name(must(worlds.current())), "../Été 100%!");
  EXPECT_EQ(ask("get 0 0 0"), R"({"block": "sand"})");

  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "world", "Delete", "Keep it"});
  ASSERT_EQ(names_on(worlds).size(), 3);
  const std::string backup = names_on(worlds).back();
  click({"Delete", "Delete for good", backup, "Open"});
  EXPECT_THAT(names_on(worlds), testing::ElementsAre("../Été 100%!", HasSubstr("world (backup ")));
  EXPECT_EQ(ask("get 0 0 0"), R"({"block": "snow"})");
}

TEST_F(Menus, AWorldThatCannotBeOpenedLeavesOneWhereOneIs) {
  write_file(must(worlds.place_for("junk")), "not a world at all");
  const auto other =
      must(WorldFile::open(must(worlds.place_for("busy")), client().content().blocks, {}));
  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "junk", "Open"});
  EXPECT_THAT(interface().notices.latest(), HasSubstr("not a Terrapin world"));
  click({"busy", "Delete", "Delete for good"});
  EXPECT_THAT(interface().notices.latest(), HasSubstr("is open"));
  EXPECT_EQ(names_on(worlds).size(), 3);
  EXPECT_EQ(world_name(client().world_path()), "world");
}

TEST_F(Menus, SettingsApplyAtOnceAndOnlyThoseChangedAreSaved) {
  key(SDL_SCANCODE_ESCAPE);
  click({"Settings", "Field of view"});
  EXPECT_NE(client().preferences.field_of_view_degrees, 70);
  click({"Input", "Inverted look"});
  key(SDL_SCANCODE_ESCAPE);
  click({"Controls", "forward 0"});
  key(SDL_SCANCODE_SPACE);
  Settings saved;
  EXPECT_TRUE(read_settings(folders.config / settings_file_name, saved).empty());
  EXPECT_EQ(saved.field_of_view_degrees, client().preferences.field_of_view_degrees);
  EXPECT_TRUE(saved.inverts_look);
  EXPECT_EQ(saved.bindings.key_names(Control::forward), "space");
  EXPECT_EQ(saved.bindings.key_names(Control::jump), "none");
  EXPECT_EQ(saved.view_metres, Settings().view_metres);

  key(SDL_SCANCODE_ESCAPE);
  key(SDL_SCANCODE_ESCAPE);
  hold(SDL_SCANCODE_SPACE, true);
  step(0.5);
  EXPECT_LT(client().player().body.position.z, -1);
}

TEST_F(Menus, TheInventoryIsSearchedAndFillsTheHotbar) {
  const auto held = [&] {
    return client().content().blocks->name(client().player().selected().block);
  };
  key(SDL_SCANCODE_E);
  for (const BlockType& kind : client().content().blocks->types()) {
    EXPECT_EQ(interface().ui.locate(kind.name).has_value(),
              kind.name != "air" && kind.name != "light")
        << kind.name;
  }
  type("STAIRS oak");
  EXPECT_FALSE(interface().ui.locate("stone_stairs"));
  click({"oak_stairs"});
  EXPECT_EQ(held(), "oak_stairs");
  key(SDL_SCANCODE_4);
  EXPECT_EQ(client().player().slot, 3);
  EXPECT_EQ(held(), "oak_stairs");
}

TEST_F(Menus, TheMapKeepsWaypointsAndTravels) {
  const glm::dvec3 home = client().player().body.position;
  key(SDL_SCANCODE_M);
  click(glm::vec2(100, 120));
  click({"Waypoint's name"});
  type("Camp");
  click({"Add waypoint", "Travel here"});
  const std::vector<Place> places = must(client().places());
  ASSERT_EQ(places.size(), 2);
  EXPECT_EQ(places[1].name, "Camp");
  EXPECT_LT(std::max(places[1].cell.x, places[1].cell.z), -300);
  EXPECT_EQ(cell_of(client().player().body.position), places[1].cell);
  ask("dimension caverns");
  key(SDL_SCANCODE_M);
  click({"Home", "Travel here"});
  EXPECT_EQ(client().dimension(), "overworld");
  EXPECT_EQ(client().player().body.position, home);
}

TEST_F(Menus, TheMapClosesIfThePlayerArrivesElsewhereUnderIt) {
  client().act(actions::RunCommand{{"dimension", "caverns"}});
  key(SDL_SCANCODE_M);
  step();
  EXPECT_EQ(client().dimension(), "caverns");
  EXPECT_EQ(interface().screen(), nullptr);
}

TEST_F(Menus, LinesThatAreStillWaitingAreCarriedOutBeforeASave) {
  for (const char* line : {"/set 9000 0 0 snow", "/set 0 0 9000 sand"}) {
    hold(SDL_SCANCODE_UNKNOWN, true);
    for (const char letter : std::string_view(line)) {
      send({.text = {.type = SDL_TEXTINPUT, .text = {letter}}});
    }
    hold(SDL_SCANCODE_RETURN, true);
  }
  must(app->frame(0));
  EXPECT_TRUE(client().is_waiting());
  must(app->save());
  EXPECT_EQ(ask("get 0 0 9000"), R"({"block": "sand"})");
}

TEST_F(Menus, APadAloneReachesEverything) {
  press("y right a b");
  EXPECT_EQ(client().content().blocks->name(client().player().selected().block),
            client().content().name_of(Catalogue(client().content()).search("")[1]));

  press("start down down down down a down right");
  EXPECT_EQ(client().preferences.quality, Quality::low);

  press("b up up a right down down down down down down a a a right a b down down a down a");
  EXPECT_EQ(world_name(client().world_path()), "qw");

  press("left");
  pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
  step(0.2);
  pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, 0);
  press("a");
  EXPECT_GT(client().player().body.position.x, 200);

  press(
      "start down down down down down down right a right right right a right right right a "
      "right_shoulder start");
  EXPECT_THAT(reply, HasSubstr("frozen"));  // "ti" and Tab
  press("start down down down down down down down down a");
  EXPECT_TRUE(interface().requests.quits);
}

TEST_F(Menus, ABoxIsMarkedFilledExportedAndUndone) {
  ask("look 0 -40");
  key(SDL_SCANCODE_R);
  ask("look 30 -20");
  key(SDL_SCANCODE_R);
  EXPECT_EQ(client().player().selection, (Box{{0, -1, -4}, {2, -1, -2}}));
  key(SDL_SCANCODE_G);
  EXPECT_EQ(ask("get 1 -1 -3"), R"({"block": "oak_planks"})");
  key(SDL_SCANCODE_B);
  click({"A name for the selection"});
  type("floor");
  click({"Export", "Undo"});
  EXPECT_EQ(ask("get 1 -1 -3"), R"({"block": "grass"})");
  press("start down right a");
  click({"floor.schem"});
  press("left_trigger");
  EXPECT_EQ(interface().notices.latest(), "Placed 9 blocks");
}

TEST_F(Menus, AToolIsTakenSizedAndUsedWithAMouseOrAPad) {
  ask("look 0 -10");
  key(SDL_SCANCODE_B);
  click({"Cylinder"});
  press("left_shoulder down down x left_trigger");
  EXPECT_EQ(interface().notices.latest(), "Placed 144 blocks");  // hollow, of radius 4, and 6 high
  EXPECT_EQ(client().player().slot, 0);
  press("right_trigger");
  EXPECT_FALSE(interface().tools.is_placing());
  ask("undo");

  ask("look 0 -4");
  key(SDL_SCANCODE_B);
  click({"Raise"});
  send({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
  const auto cells_raised = [&] {
    const Volume sky = must(Volume::read(client().world(), {{-12, 0, -40}, {12, 9, -5}}));
    return std::ssize(sky.cells) - std::ranges::count(sky.cells, air);
  };
  step(0.1);
  const std::int64_t once = cells_raised();
  for (int frame = 0; frame < 4; ++frame) {
    step(0.3);
  }
  send({.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT}});
  step(0.3);
  EXPECT_GT(once, 0);
  EXPECT_GT(cells_raised(), once);
  key(SDL_SCANCODE_Z);
  EXPECT_EQ(cells_raised(), 0);
}

TEST_F(Menus, BlocksAreKeptAsRecentAndInSavedHotbars) {
  key(SDL_SCANCODE_E);
  click({"Hotbars", "Save mine as 2", "Lights", "lantern", "Recent"});
  EXPECT_TRUE(interface().ui.locate("lantern"));
  EXPECT_FALSE(interface().ui.locate("stone"));
  key(SDL_SCANCODE_ESCAPE);
  key(SDL_SCANCODE_E);
  click({"Hotbars", "Take 2"});
  EXPECT_EQ(client().content().name_of(client().player().selected()), "oak_planks");
}

TEST_F(Menus, TheHistoryListsStepsFacesThemUndoesOneAndGoesBack) {
  for (const char* line :
       {"fill 8 0 0 9 0 1 bricks", "set 0 0 -5 glass", "checkpoint Roof", "set -6 0 0 snow"}) {
    ask(line);
  }
  key(SDL_SCANCODE_H);
  click({"Filled 4 blocks with bricks"});
  const WorldPen pen(interface().canvas, camera_of(client(), 1, 1.5));
  const float free_middle = (rect_of("Visit").high.x + interface().canvas.area().high.x) / 2;
  EXPECT_NEAR(pen.locate({9, 0.5, 1}).value().x, free_middle, 20);
  click({"Undo it"});
  EXPECT_EQ(interface().notices.latest(), "Undid 4 blocks");
  click({"Undid a fill: 4 blocks", "Checkpoint “Roof”", "Go back to it"});
  EXPECT_EQ(interface().notices.latest(), "Restored 5 blocks");
  click({"A name for this moment"});
  type("here");
  click({"Checkpoint"});
  click({"Set a block to glass", "Visit"});
  EXPECT_EQ(cell_of(client().player().body.position), (BlockPos{0, 0, 0}));
  key(SDL_SCANCODE_H);
  EXPECT_THAT(ask("checkpoint"), HasSubstr("here"));
}

TEST_F(Menus, AWorldGetsAPictureAndItsAutomaticBackupsCanBeCopiedOut) {
  const std::filesystem::path world = client().world_path();
  must(make_folder(folders.backups_of(world)));
  ask("set 0 0 0 snow");
  ask(fmt::format("backup \"{}\"", (folders.backups_of(world) / "old.terrapin").string()));
  ASSERT_TRUE(eventually([&] {
    step(1);
    return !app->painter().is_changing(client());
  }));
  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "Automatic backups"});
  key(SDL_SCANCODE_RETURN);
  EXPECT_EQ(worlds.list().size(), 2);
  const Image picture = must(read_png(folders.picture_of(world)));
  EXPECT_GT(picture.at(100, picture.height - 5).g, picture.at(100, picture.height - 5).b);
}

TEST_F(Menus, ADroppedFileIsPreviewedTurnedAndPlaced) {
  write_file(folder / "a.json",
             R"({"size": [3, 1, 1], "palette": ["gold_block"], "cells": [0, 0, 0]})");
  ask("look 0 -40");
  send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup((folder / "a.json").c_str())}});
  key(SDL_SCANCODE_R);
  EXPECT_EQ(ask("get 0 0 -2"), R"({"block": "air"})");
  press("right_shoulder left_shoulder left_trigger");
  EXPECT_EQ(ask("get 0 0 -2") + ask("get 0 0 -4"),
            R"({"block": "gold_block"}{"block": "gold_block"})");
  key(SDL_SCANCODE_Z);
  EXPECT_EQ(interface().notices.latest(), "Undid 3 blocks");
}

TEST_F(Menus, AnInstalledGamesSaveIsListedAndADroppedOneOpensInItsOwnWorld) {
  const std::filesystem::path save = folder / ".minecraft/saves/Home";
  write_home_save(save);
  setenv("HOME", folder.path.c_str(), 1);
  const std::filesystem::path first = client().world_path();
  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "Minecraft, Luanti…"});
  key(SDL_SCANCODE_RETURN);
  EXPECT_EQ(world_name(client().world_path()), "Home");
  ask("set 9 67 9 gold_block");
  for (const bool is_open : {true, false}) {
    if (!is_open) {
      interface().requests.opens_world = {.world = first};
      step();
    }
    send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(save.c_str())}});
    step();
    EXPECT_EQ(ask("get 9 67 9"), R"({"block": "gold_block"})");
  }
  EXPECT_EQ(worlds.list().size(), 2);
}

TEST_F(Menus, LosingTheFocusLetsGoOfTheMouseAndTheKeys) {
  const auto focus = [&](SDL_WindowEventID change) {
    send({.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(change)}});
    step();
  };
  hold(SDL_SCANCODE_W, true);
  step(0.3);
  EXPECT_TRUE(SDL_GetRelativeMouseMode());
  focus(SDL_WINDOWEVENT_FOCUS_LOST);
  EXPECT_FALSE(SDL_GetRelativeMouseMode());
  focus(SDL_WINDOWEVENT_FOCUS_GAINED);
  step(0.5);
  EXPECT_NEAR(client().player().body.velocity.z, 0, 0.01);
}

TEST_F(Menus, APausedGameNeitherTicksNorDraws) {
  must(client().land().settle());
  key(SDL_SCANCODE_ESCAPE);
  for (int i = 0; i < 8; ++i) {
    step(0.5);
  }
  const std::uint64_t pictures = app->painter().pictures();
  const double minutes = client().state().clock.minutes;
  step(0.5);
  EXPECT_EQ(app->painter().pictures(), pictures);
  EXPECT_EQ(client().state().clock.minutes, minutes);
  key(SDL_SCANCODE_DOWN);
  EXPECT_GT(app->painter().pictures(), pictures);
}

TEST_F(Menus, TheInspectorTunesARunningGameAndSavesNothing) {
  key(SDL_SCANCODE_F4);
  click({"Details", "Chunk borders", "Paths", "Colour land", "Colour land", "Sky", "Time of day",
         "Physics", "Gravity"});
  EXPECT_EQ(client().preferences.debug_view, DebugView::levels);
  EXPECT_LT(client().state().clock.minute_of_day(), 8 * 60);
  EXPECT_LT(client().state().rules.gravity, 10);
  must(Console(client()).run("tp 0.5 100 0.5"));
  must(load_surroundings(client()));
  step(0.5);
  EXPECT_NEAR(client().player().body.velocity.y, -client().state().rules.gravity / 2, 0.1);
  EXPECT_FALSE(std::filesystem::exists(folders.config));
}

// Where the desktop scales a window, the mouse counts in larger units than the picture does.
TEST(Ui, ClicksLandWhateverTheDensityOfPixels) {
  const Play play;
  const auto renderer = must(attach_renderer(play.client));
  Canvas canvas(*renderer);
  Ui ui(canvas);
  for (const float density : {1.0F, 1.5F, 2.0F}) {
    const auto presses = [&](int x, int y) {
      must(canvas.begin(glm::vec2(1280, 720) * density));
      const SDL_Event click{
          .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
      ui.begin(&click, density / canvas.scale());
      const bool pressed = button(ui, {{1000, 600}, {1100, 640}}, "");
      EXPECT_NEAR(std::ranges::max(canvas.end().vertices, {},
                                   [](const auto& vertex) { return vertex.position.x; })
                      .position.x,
                  1100 * density, 3);
      return pressed;
    };
    EXPECT_TRUE(presses(1001, 601) && presses(1099, 639));
    EXPECT_FALSE(presses(998, 601) || presses(1099, 642));
  }
}

TEST(Ui, LabelsFollowTheKeyboardLayout) {
  const VirtualScreen screen;
  ASSERT_EQ(run_program({"setxkbmap", "fr"}).status, 0);
  const Display display;
  EXPECT_EQ(std::string_view(control_label(Bindings(), Control::forward, false)), "Z");
  EXPECT_EQ(std::string_view(control_label(Bindings(), Control::left, false)), "Q");
  EXPECT_EQ(std::string_view(control_label(Bindings(), Control::map, false)), ",");
}

}  // namespace
}  // namespace terrapin::test
