#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "client/client.hpp"
#include "client/view.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<std::filesystem::path> default_world() {
  const char* data = std::getenv("XDG_DATA_HOME");
  const char* home = std::getenv("HOME");
  const bool has_data = data != nullptr && *data == '/';
  if (!has_data && home == nullptr) {
    return fail("neither XDG_DATA_HOME nor HOME is set; name a file with --world");
  }
  const std::filesystem::path folder =
      (has_data ? std::filesystem::path(data) : std::filesystem::path(home) / ".local/share") /
      "terrapin/worlds";
  std::error_code error;
  if (std::filesystem::create_directories(folder, error); error) {
    return fail(fmt::format("cannot create '{}': {}; name a file with --world", folder.string(),
                            error.message()));
  }
  return folder / "world.terrapin";
}

Result<> write_first_view(const GameOptions& options) {
  print_note("there is no display, so the first view goes to terrapin.png");
  return Renderer::probe()
      .and_then([&] { return Game::open(options); })
      .and_then([](const std::unique_ptr<Game>& game) {
        return Photographer(*game, print_note).shoot("terrapin.png");
      });
}

Status play_in_window(const GameOptions& options) {
  Result<Window> window = Window::open(options.settings.width, options.settings.height);
  const auto game = window.and_then([&](const Window&) { return Game::open(options); });
  if (!game) {
    return report(game);
  }
  const auto client = Client::create(**game, *window, print_result);
  const Status played = report(
      client.and_then([](const std::unique_ptr<Client>& running) { return running->run(); }));
  const Status saved = report((*game)->save());  // however it ended
  return std::max(played, saved);
}

}  // namespace

Status play(GameOptions options) {
  if (options.world.empty()) {
    const Result<std::filesystem::path> path = default_world();
    if (!path) {
      return report(path);
    }
    options.world = *path;
  }
  options.seed_if_none = std::random_device()();
  options.allow_shell = true;
  const Display display;
  return display.exists() ? play_in_window(options) : report(write_first_view(options));
}

}  // namespace terrapin::cli
