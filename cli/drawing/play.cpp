
#include <csignal>
#include <random>

#include "client/app/app.hpp"
#include "client/scene/view.hpp"
#include "client/settings/settings_file.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<> write_first_view(const GameOptions& options) {
  print_note("there is no display, so the first view goes to terrapin.png");
  return Renderer::probe()
      .and_then([&] { return open_to_look(options); })
      .and_then([](const SinglePlayer& game) {
        return Photographer(*game.client, print_note).shoot("terrapin.png");
      });
}

// Every world has the packs of the command line.
OpenWorld make_opener(GameOptions options, const UserFolders& folders) {
  options.waits_for_land = false;
  return [options, folders](const WorldChoice& choice,
                            const Settings& settings) mutable -> Result<std::unique_ptr<Client>> {
    options.world = choice.world;
    options.backup_folder = folders.backups_of(choice.world);
    options.seed = choice.seed;
    options.generator = choice.generator;
    options.seed_if_none = choice.seed_if_none;
    options.settings = settings;
    Result<SinglePlayer> game = SinglePlayer::open(options);
    if (!game) {
      return fail(game.error());
    }
    return std::move(game->client);
  };
}

void tell_mistakes(Notices& notices, std::span<const Error> mistakes) {
  constexpr std::size_t most_told = 3;
  for (const Error& mistake : mistakes.first(std::min(mistakes.size(), most_told))) {
    notices.say(mistake.message, true);
  }
  if (mistakes.size() > most_told) {
    notices.say(Line("and {} more mistakes there", mistakes.size() - most_told), true);
  }
}

Status play_in_window(const GameOptions& options, const UserFolders& folders,
                      std::span<const Error> mistakes) {
  Result<Window> window = Window::open(options.settings);
  if (!window) {
    return report(window);
  }
  const OpenWorld open_world = make_opener(options, folders);
  Result<std::unique_ptr<Client>> client = open_world(
      {options.world, options.seed, options.generator, options.seed_if_none}, options.settings);
  if (!client) {
    return report(client);
  }
  const Result<std::unique_ptr<App>> made =
      App::create(std::move(*client), *window, {folders, open_world, print_result});
  if (!made) {
    return report(made);
  }
  App& app = **made;
  tell_mistakes(app.interface().notices, mistakes);
  tell_of_device(app.renderer(), options.settings, true, [&](std::string_view note) {
    print_note(note);
    app.painter().first_warning = note;
  });
  const Status played = report(app.run());
  return std::max(played,
                  app.client() != nullptr ? report(app.save()) : failed);  // however it ended
}

}  // namespace

Status play(const SharedOptions& shared) {
  const UserFolders folders = UserFolders::find();
  Settings own;
  const std::vector<Error> mistakes = folders.config.empty()
                                          ? std::vector<Error>()
                                          : read_settings(folders.config / settings_file_name, own);
  for (const Error& mistake : mistakes) {
    print_note(mistake.message);
  }
  GameOptions options = shared.resolve(own).value();
  if (options.world.empty()) {
    const Result<std::filesystem::path> path = WorldList(folders).current();
    if (!path) {
      print_note(path.error().message + "; name a file with --world");
      return failed;
    }
    options.world = *path;
  }
  options.seed_if_none = std::random_device()();
  options.allow_shell = true;
  const Display display;
  std::signal(SIGHUP, [](int) { std::raise(SIGTERM); });  // which SDL turns into SDL_QUIT
  return display.exists() ? play_in_window(options, folders, mistakes)
                          : report(write_first_view(options));
}

}  // namespace terrapin::cli
