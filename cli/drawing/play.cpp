
#include <csignal>
#include <random>

#include "client/client.hpp"
#include "client/scene/view.hpp"
#include "sim/settings/settings_file.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<> write_first_view(const GameOptions& options) {
  print_note("there is no display, so the first view goes to terrapin.png");
  return Renderer::probe()
      .and_then([&] { return Game::open(options); })
      .and_then([](const std::unique_ptr<Game>& game) {
        return Photographer(*game, print_note).shoot("terrapin.png");
      });
}

Status play_in_window(const GameOptions& options, const UserFolders& folders,
                      std::span<const Error> mistakes) {
  Result<Window> window = Window::open(options.settings);
  auto game = window.and_then([&](const Window&) { return Game::open(options); });
  if (!game) {
    return report(game);
  }
  const Status played = report(
      Client::create(*game, *window, folders, print_result)
          .and_then([&](const std::unique_ptr<Client>& client) {
            for (const Error& mistake : mistakes.first(std::min<std::size_t>(mistakes.size(), 3))) {
              client->notices.say(mistake.message, true);
            }
            if (mistakes.size() > 3) {
              client->notices.say(Line("and {} more mistakes there", mistakes.size() - 3), true);
            }
            tell_of_device(client->renderer(), options.settings, true, [&](std::string_view note) {
              print_note(note);
              client->first_warning = note;
            });
            return client->run();
          }));
  return std::max(played, *game ? report((*game)->save()) : failed);  // however it ended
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
    const Result<std::filesystem::path> path = WorldList(folders.data).current();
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
