// One world being played: its file, its land and its player. It needs no window and no GPU.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "sim/clock.hpp"
#include "sim/player.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::game {

struct GameOptions {
  std::filesystem::path world;  ///< Empty: in memory.
  /// These two make a new world, and must agree with an existing one.
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  Settings settings;
};

class Game {
 public:
  static Result<std::unique_ptr<Game>> open(const GameOptions& options);

  void tick(const PlayerInput& input);

  /// Points streaming and drawing at the player's view, `blend` of the way through the last tick.
  Camera look_out(double aspect, double blend = 1);
  /// Waits for all that a tick can touch, and unloads what the player has left behind.
  Result<> load_surroundings();

  /// Hands the player's state to the file, which commits it soon. It never waits.
  void remember_player();
  /// Returns once everything would survive a power cut.
  Result<> save();

  const Content content;
  const std::shared_ptr<WorldFile> file;
  World world;
  Player player;
  Settings settings;
  Clock clock;
  double seconds_played = 0;  ///< Since it was opened.

 private:
  Game(Content game_content, std::shared_ptr<WorldFile> world_file,
       std::shared_ptr<const Generator> generator, const Settings& game_settings);

  Result<> place_player();

  double aspect_ = 1;
  std::string player_json_;
  std::string remembered_json_;
};

}  // namespace terrapin::game
