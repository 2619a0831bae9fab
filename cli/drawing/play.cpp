#include <csignal>
#include <deque>
#include <mutex>
#include <random>

#include "client/app/app.hpp"
#include "client/scene/view.hpp"
#include "client/settings/settings_file.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<> write_first_view(const GameOptions& options, const std::optional<KnownServer>& server) {
  print_note("there is no display, so the first view goes to terrapin.png");
  return Renderer::probe()
      .and_then([&] {
        return server ? KnownServers(UserFolders::find()).join(*server, options.settings)
                      : open_to_look(options).map(
                            [](SinglePlayer game) { return std::move(game.client); });
      })
      .and_then([](const std::unique_ptr<Client>& client) {
        return Photographer(*client, print_note).shoot("terrapin.png");
      });
}

// What a save's threads have to tell, until a frame shows it.
class SaveNotes {
 public:
  void add(const Error& note) {
    const std::scoped_lock lock(mutex_);
    const std::string text = describe_save_note(note);
    print_note(text);
    // The first stands for a run of damage.
    const auto now = std::chrono::steady_clock::now();
    if (note.kind != ErrorKind::invalid) {
      waiting_.push_back(text);
    } else if (std::exchange(quiet_until_, now + std::chrono::seconds(30)) < now) {
      waiting_.push_back(text + ". `terrapin info` names any others");
    }
  }
  std::optional<std::string> take() {
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty()) {
      return std::nullopt;
    }
    std::string first = std::move(waiting_.front());
    waiting_.pop_front();
    return first;
  }

 private:
  std::mutex mutex_;
  std::deque<std::string> waiting_;
  std::chrono::steady_clock::time_point quiet_until_;
};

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
    options.base = choice.base;
    options.save.heights = choice.heights;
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

// Each set of packs needs its own textures, and so its own App.
Status run_apps(std::unique_ptr<Client> client, Window& window, const AppOptions& app_options,
                std::function<void(App&)> greet) {
  Status status = done;
  while (client && status == done) {
    const Result<std::unique_ptr<App>> made = App::create(std::move(client), window, app_options);
    if (!made) {
      return report(made);
    }
    App& app = **made;
    std::exchange(greet, [](App&) {})(app);
    status = report(app.run());
    status = std::max(status,
                      app.client() != nullptr ? report(app.save()) : failed);  // however it ended
    client = app.take_next_client();
  }
  return status;
}

// A link that is opened from the desktop comes without a name, and has no terminal for an error. If
// it cannot be followed at once, the player's own world opens with the Join screen.
Status play_in_window(const GameOptions& options, const std::optional<KnownServer>& server,
                      const UserFolders& folders, std::vector<Error> mistakes) {
  Result<Window> window = Window::open(options.settings);
  if (!window) {
    return report(window);
  }
  const KnownServers servers(folders);
  const bool can_join = server && !server->name.empty();
  Result<std::unique_ptr<Client>> client =
      can_join ? servers.join(*server, options.settings) : nullptr;
  const bool has_joined = client && *client;
  if (const Result<> noted = has_joined ? servers.remember(*server) : Result<>(); !noted) {
    mistakes.push_back(noted.error());
  }
  if (!client && options.name.empty()) {
    mistakes.push_back(std::exchange(client, nullptr).error());
  }
  GameOptions at_home = options;
  at_home.name = server ? "" : options.name;  // which is the player's name there
  const auto notes = std::make_shared<SaveNotes>();
  at_home.save.tell = [notes](const Error& note) { notes->add(note); };
  const OpenWorld open_world = make_opener(at_home, folders);
  if (client && !has_joined) {
    client = open_world({options.world, options.seed, options.generator, options.seed_if_none,
                         options.base, options.save.heights},
                        options.settings);
  }
  if (!client) {
    return report(client);
  }
  return run_apps(
      std::move(*client), *window,
      {folders, open_world, print_result, options.settings.rules,
       [notes] { return notes->take(); }},
      [&](App& app) {
        if (server && !has_joined) {
          app.interface().open(*app.client(), make_join_screen(folders, server->invitation.text()));
        }
        tell_mistakes(app.interface().notices, mistakes);
        tell_of_device(app.renderer(), options.settings, true, [&](std::string_view note) {
          print_note(note);
          app.painter().first_warning = note;
        });
      });
}

// One who follows a link to a server where they have played has their name there.
std::optional<KnownServer> choose_server(const Text& link, const std::string& name,
                                         const UserFolders& folders) {
  if (!link) {
    return std::nullopt;
  }
  KnownServer server{must(wire::Invitation::parse(*link)), name};
  for (const KnownServer& known : KnownServers(folders).list()) {
    if (name.empty() && known.invitation.fingerprint == server.invitation.fingerprint) {
      server.name = known.name;
    }
  }
  return server;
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
    const Result<std::filesystem::path> path =
        options.base.empty()
            ? WorldList(folders).current()
            : WorldList(folders).choose_for_save(options.base).map([](const WorldChoice& choice) {
                return choice.world;
              });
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
  const std::optional<KnownServer> server = choose_server(shared.join, options.name, folders);
  return display.exists() ? play_in_window(options, server, folders, mistakes)
                          : report(write_first_view(options, server));
}

}  // namespace terrapin::cli
