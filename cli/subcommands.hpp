// Each subcommand takes its options as they were typed, and returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/building/build_files.hpp"
#include "client/commands/console.hpp"
#include "client/remote/known_servers.hpp"
#include "tools/single_player.hpp"

namespace terrapin::cli {

enum Status : int { done = 0, failed = 1, wrong_usage = 2 };

using Text = std::optional<std::string>;

/// Of a console command.
inline constexpr std::size_t most_line_bytes = 16 << 20;

struct SharedOptions {
  Text world;
  Text seed;
  Text generator;
  Text base;
  Text heights;
  Text name;
  Text at;
  Text join;
  std::vector<std::string> settings;  ///< KEY=VALUE, in the order given.
  std::vector<std::string> packs;

  /// Touches no file.
  [[nodiscard]] Result<game::GameOptions> resolve(const game::Settings& own = {}) const;
};

struct ScriptOptions {
  std::string file;
  bool keep_going = false;
  bool allow_shell = false;
};

struct ServeOptions {
  Text metrics;
  bool hides_invite = false;
};

struct ShotOptions {
  std::string output;
  Text position;
  Text look;
  Text time;
};

struct MapOptions {
  std::string output;
  Text centre;
  Text radius;
};

struct GazetteerOptions {
  std::string folder;
  std::vector<std::string> only;
  bool list = false;
};

struct FileOptions {
  std::string input;
  Text output;
  bool as_json = false;
};

struct DioramaOptions {
  Text output;
  Text sheet;
  Text cells;
  Text preset;
  Text roughness;
  Text amplitude;
  Text water_level;
  Text snow_line;
  Text lava_depth;
  Text trees;
  Text caves;
  Text ores;
};

struct WorldOptions {
  std::string verb;
  std::string from;
  Text to;
  Text keep;
  bool salvages = false;
};

Status world(const game::GameOptions& shared, const WorldOptions& options);
Status diorama(const game::GameOptions& shared, const DioramaOptions& options);
Status info(const game::GameOptions& shared, const FileOptions& options);
/// With an output that is no picture, this converts.
Status view(const game::GameOptions& shared, const FileOptions& options);
Status gazetteer(const game::GameOptions& options, const GazetteerOptions& gazetteer);
Status map(const game::GameOptions& options, const MapOptions& map);
/// Alone, it reads the player's settings file. Its options must resolve.
Status play(const SharedOptions& shared);
Status script(const game::GameOptions& options, const Text& invitation,
              const ScriptOptions& script);
Status serve(game::GameOptions options, const ServeOptions& serve);
Status admin(const game::GameOptions& options, const std::vector<std::string>& words);
Status shot(const game::GameOptions& options, const ShotOptions& shot);

/// In the viewer; or with an output, as a picture, which is a contact sheet if `sheet` is above 0.
[[nodiscard]] Result<> draw_build(const Translator& translator, const game::Settings& settings,
                                  const game::Exhibit& exhibit, game::Subject&& subject,
                                  const Text& output, int sheet);
/// For a script's `shot`. The client must outlive it.
game::TakeShot make_camera(game::Client& client);
/// For a tool that only looks: the file is left as it is.
[[nodiscard]] Result<game::SinglePlayer> open_to_look(game::GameOptions options);

/// One line to standard output, flushed. Both escape what a terminal would act on.
void print_result(std::string_view line);
/// One line to standard error.
void print_note(std::string_view line);
/// What another game's save has to tell, with any remedy.
std::string describe_save_note(const Error& note);
/// As `print_note`, with the remedy for a damaged world.
void print_error(const Error& error);

template <class T>
Status report(const Result<T>& result, Status on_failure = failed) {
  if (!result) {
    print_error(result.error());
  }
  return result ? done : on_failure;
}

/// "1,2,3", as `form` shows it ("X,Y,Z").
[[nodiscard]] Result<std::vector<double>> parse_list(std::string_view text, std::string_view option,
                                                     std::string_view form);

}  // namespace terrapin::cli
