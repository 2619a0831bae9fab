// Reads the command line, and hands over to a subcommand.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <csignal>

#include "client/settings/setting_table.hpp"
#include "platform/text.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

void add_text(CLI::App& app, const std::string& name, Text& value, const std::string& type,
              const std::string& help) {
  app.add_option_function<std::string>(
         name, [&value](const std::string& text) { value = text; }, help)
      ->type_name(type);
}

// An option that stands for `--set KEY=VALUE`.
void add_shorthand(CLI::App& app, SharedOptions& shared, const std::string& name, const char* key,
                   const std::string& type, const std::string& help) {
  const auto store = [&shared, key](const std::string& text) {
    shared.settings.push_back(std::string(key).append("=").append(text));
  };
  app.add_option_function<std::string>(name, store, help)->type_name(type);
}

CLI::App& add_subcommand(CLI::App& app, const std::string& name, const std::string& help,
                         SharedOptions& shared) {
  CLI::App& command = *app.add_subcommand(name, help);
  add_text(command, "--world", shared.world, "FILE", "The world, created if missing");
  add_text(command, "--seed", shared.seed, "TEXT", "A new world's seed: a number or any text");
  add_text(command, "--generator", shared.generator, "NAME",
           "A new world's land: overworld or flat");
  add_text(command, "--base", shared.base, "PATH",
           "A new world's land: a Minecraft or Luanti save. Or where that has moved");
  add_text(command, "--heights", shared.heights, "LOW,HIGH", "Those of a save that are shown");
  add_text(command, "--name", shared.name, "NAME", "Which player; by default, the world's owner");
  constexpr std::array<std::array<const char*, 3>, 5> shorthands{{
      {"view", "METRES", "How far one sees"},
      {"quality", "low|medium|high", "How much detail, and which effects"},
      {"size", "WxH", "The size of the window or picture"},
      {"threads", "N", "The number of worker threads"},
      {"simd", "best|scalar", "Vector code; the results are the same"},
  }};
  for (const auto& shorthand : shorthands) {
    add_shorthand(command, shared, std::string("--") + shorthand[0], shorthand[0], shorthand[1],
                  shorthand[2]);
  }
  const auto store_all = [&shared](const std::vector<std::string>& all) {
    shared.settings.insert(shared.settings.end(), all.begin(), all.end());
  };
  command
      .add_option_function<std::vector<std::string>>("--set", store_all, "Any setting; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command
      .add_option(
          "--pack", shared.packs,
          "A folder or zip of blocks and textures, or a Minecraft or Luanti pack; repeatable")
      ->type_name("PATH")
      ->allow_extra_args(false);
  command.footer("Settings:\n" + game::describe_settings());
  return command;
}

void add_diorama_options(CLI::App& command, DioramaOptions& options) {
  add_text(command, "-o,--output", options.output, "FILE",
           "A .png, .vox, .schem, .glb or .json; without it, the viewer");
  add_text(command, "--sheet", options.sheet, "N",
           "A contact sheet of this seed and those after it");
  add_text(command, "--cells", options.cells, "XxYxZ", "Each from 16 to 256; 48x48x48 by default");
  add_text(command, "--preset", options.preset, "NAME", "temperate, alpine, desert or island");
  add_text(command, "--roughness", options.roughness, "0..1", "From smooth hills to rugged ones");
  add_text(command, "--amplitude", options.amplitude, "CELLS",
           "From the lowest ground to the highest");
  add_text(command, "--water-level", options.water_level, "Y", "The highest water; -1 for none");
  add_text(command, "--snow-line", options.snow_line, "Y", "The lowest snow");
  add_text(command, "--lava-depth", options.lava_depth, "CELLS",
           "How far under the surface it lies; at least 5");
  add_text(command, "--trees", options.trees, "0..4", "Times the usual number");
  add_text(command, "--caves", options.caves, "0.04..0.18",
           "Their share of the ground; 0.08 by default");
  add_text(command, "--ores", options.ores, "0..4", "Times the usual number");
}

// Without a subcommand, the game is played.
Result<> name_subcommand(const CLI::App& app, std::vector<std::string>& words) {
  const std::string first = words.empty() ? "-" : words.front();
  if (first == "-h" || first == "--help" || first == "--version") {
    return {};
  }
  if (lower_case(first).starts_with(game::wire::Invitation::scheme)) {  // as a desktop opens a link
    words.insert(words.begin(), {"play", "--join"});
    return {};
  }
  if (first.starts_with('-')) {
    words.insert(words.begin(), "play");
    return {};
  }
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.emplace_back(command->get_name());
  }
  return parse_choice(first, "subcommand", names).map([&](int index) {
    words.front() = names[index];
  });
}

Status run(std::vector<std::string> words) {
  CLI::App app("Terrapin: a voxel world to walk, dig and build in.", "terrapin");
  app.set_version_flag("--version", "terrapin " PROGRAM_VERSION);
  app.require_subcommand(1);
  SharedOptions shared;
  CLI::App& play_command = add_subcommand(app, "play", "Play in a window (the default)", shared);

  ScriptOptions script_options;
  CLI::App& script_command =
      add_subcommand(app, "script", "Run console commands without a window", shared);
  script_command.add_option("FILE", script_options.file, "The commands; - is standard input")
      ->required();
  script_command.add_flag("--keep-going", script_options.keep_going,
                          "Carry on after a failed command");
  script_command.add_flag("--allow-shell", script_options.allow_shell,
                          "Let it start shells, and so run any program");

  for (CLI::App* command : {&play_command, &script_command}) {
    add_text(*command, "--join", shared.join, "INVITE",
             "A server's invitation, in place of a world");
  }

  ServeOptions serve_options;
  CLI::App& serve_command =
      add_subcommand(app, "serve", "Let others join a world, without a window", shared);
  add_shorthand(serve_command, shared, "--listen", "server.listen", "ADDRESS:PORT",
                "0.0.0.0:28460 by default; port 0 is any free one");
  add_shorthand(serve_command, shared, "--address", "server.address", "HOST",
                "What invitations name; by default, the address listened on");
  add_text(serve_command, "--metrics", serve_options.metrics, "ADDRESS:PORT",
           "Serve /metrics there, for Prometheus");
  serve_command.add_flag("--no-invite", serve_options.hides_invite, "Print no invitation");

  CLI::App& admin_command =
      add_subcommand(app, "admin", "Give a running server one console command", shared);
  for (CLI::App* command : {&serve_command, &admin_command}) {
    for (const char* name : {"--view", "--quality", "--size", "--name"}) {
      command->remove_option(command->get_option(name));
    }
  }
  serve_command.footer(
      "Its settings are the game rules, history.*, backups.* and server.*; see play --help.");
  admin_command.get_option("--world")->description("The world that is being served");
  admin_command.prefix_command()->footer(
      "The command follows the options, such as: --world FILE ban bo");

  ShotOptions shot_options;
  CLI::App& shot_command = add_subcommand(app, "shot", "Write one finished picture", shared);
  shot_command.add_option("-o,--output", shot_options.output, "The picture")
      ->type_name("FILE.png")
      ->required();
  add_text(shot_command, "--pos", shot_options.position, "X,Y,Z", "Where the player stands");
  add_text(shot_command, "--look", shot_options.look, "YAW,PITCH",
           "Yaw 0 is north, 90 east; pitch 90 is up");
  add_text(shot_command, "--time", shot_options.time, "HH:MM", "The time of day");

  GazetteerOptions gazetteer_options;
  CLI::App& gazetteer_command = add_subcommand(app, "gazetteer", "Draw the named views", shared);
  gazetteer_command.add_option("DIR", gazetteer_options.folder,
                               "Gets a NAME.png for each; created if missing");
  gazetteer_command.add_option("--only", gazetteer_options.only, "Just this view; repeatable")
      ->type_name("NAME")
      ->allow_extra_args(false);
  gazetteer_command.add_flag("--list", gazetteer_options.list,
                             "Print their names, and draw nothing");

  MapOptions map_options;
  CLI::App& map_command = add_subcommand(app, "map", "Draw a shaded map from above", shared);
  map_command.add_option("-o,--output", map_options.output, "The picture")
      ->type_name("FILE.png")
      ->required();
  add_text(map_command, "--center", map_options.centre, "X,Z",
           "Its middle; by default, the player");
  add_text(map_command, "--radius", map_options.radius, "METRES",
           "From its middle to its nearest edge; 4000 by default. Without these two, a save is "
           "shown whole");

  for (CLI::App* command : {&script_command, &shot_command, &map_command}) {
    add_text(*command, "--at", shared.at, "STEP|CHECKPOINT", "The world as it was then, read-only");
  }

  DioramaOptions diorama_options;
  CLI::App& diorama_command =
      add_subcommand(app, "diorama", "Make a cutaway block of land", shared);
  add_diorama_options(diorama_command, diorama_options);

  FileOptions file_options;
  const auto add_reader = [&](const std::string& name, const std::string& help) -> CLI::App& {
    CLI::App& command = add_subcommand(app, name, help, shared);
    command
        .add_option(
            "FILE", file_options.input,
            "A .vox, .schem, .litematic, .nbt, .schematic, .mcstructure, .mts, .we or .json")
        ->required();
    return command;
  };
  CLI::App& info_command =
      add_reader("info", "Describe a voxel file, or a Minecraft or Luanti save");
  info_command.add_flag("--json", file_options.as_json, "As one line of JSON");
  CLI::App& convert_command = add_reader("convert", "Turn one voxel file into another");
  add_text(convert_command, "OUT", file_options.output, "FILE", "A .vox, .schem, .glb or .json");
  convert_command.get_option("OUT")->required();
  CLI::App& view_command = add_reader("view", "Look at a voxel file");
  add_text(view_command, "-o,--output", file_options.output, "FILE.png",
           "A picture, in place of the viewer");

  WorldOptions world_options;
  CLI::App& world_command =
      add_subcommand(app, "world", "Look into a world's file, or copy it", shared);
  world_command
      .add_option("ACTION", world_options.verb, "info, check, backup, export, import or prune")
      ->required();
  world_command.add_option("FROM", world_options.from, "A world; for import, its text")->required();
  add_text(world_command, "TO", world_options.to, "FILE", "What backup, export and import write");
  add_text(world_command, "--keep", world_options.keep, "AGE",
           "How much history prune leaves, such as 30d");
  world_command.add_flag("--salvage", world_options.salvages,
                         "Export what is sound of a damaged world");

  if (const Result<> named = name_subcommand(app, words); !named) {
    return report(named, wrong_usage);
  }
  try {
    std::ranges::reverse(words);  // as CLI11 wants them
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return done;
  } catch (const CLI::ParseError& error) {
    const bool is_extra = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
    print_note(std::string(error.what()) +
               (is_extra ? "; the subcommand comes first, then its options" : "") + "; see --help");
    return wrong_usage;
  }

  if (map_command.parsed() || file_options.output || diorama_options.output) {
    shared.settings.insert(shared.settings.begin(),
                           diorama_options.sheet ? "size=2160x2160" : "size=1024x1024");
  }
  const Result<game::GameOptions> options = shared.resolve();
  if (!options) {
    return report(options, wrong_usage);
  }
  if (world_command.parsed()) {
    return world(*options, world_options);
  }
  if (diorama_command.parsed()) {
    return diorama(*options, diorama_options);
  }
  if (info_command.parsed()) {
    return info(*options, file_options);
  }
  if (view_command.parsed() || convert_command.parsed()) {
    return view(*options, file_options);
  }
  if (gazetteer_command.parsed()) {
    return gazetteer(*options, gazetteer_options);
  }
  if (script_command.parsed()) {
    return script(*options, shared.join, script_options);
  }
  if (serve_command.parsed()) {
    return serve(*options, serve_options);
  }
  if (admin_command.parsed()) {
    return admin(*options, admin_command.remaining());
  }
  if (map_command.parsed()) {
    return map(*options, map_options);
  }
  return shot_command.parsed() ? shot(*options, shot_options) : play(shared);
}

// Results that never arrived are a failure, whatever the subcommand made of them.
Status check_output(Status status) {
  if (status == done && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
    print_note("cannot write the results to standard output");
    return failed;
  }
  return status;
}

}  // namespace
}  // namespace terrapin::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a full disk, and no crash
  try {
    return terrapin::cli::check_output(terrapin::cli::run({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    terrapin::cli::print_note(error.what());
    return terrapin::cli::failed;
  }
}
