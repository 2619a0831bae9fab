// One world being played: its file, its land and its player. It needs no window and no GPU.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "sim/building/workshop.hpp"
#include "sim/clock.hpp"
#include "sim/creatures/entities.hpp"
#include "sim/sound_events.hpp"
#include "sim/terminals.hpp"
#include "terrapin/world/dimensions.hpp"

namespace terrapin::game {

struct GameOptions {
  std::filesystem::path world;  ///< Empty: in memory.
  /// These two make a new world, and must agree with an existing one.
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  Settings settings;
  bool allow_shell = false;
  std::vector<std::filesystem::path> packs;
};

class Game {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Game>> open(const GameOptions& options);

  /// That of the dimension which the player is in. It ends when they leave.
  World& world() { return *world_; }
  const World& world() const { return *world_; }
  Entities& entities() { return *entities_; }
  const Entities& entities() const { return *entities_; }
  const Dimension& dimension() const { return dimension_; }
  /// Swaps the world for another dimension's, once `arrive` has found the player's feet a place in
  /// it. After a failure the player is where they were.
  [[nodiscard]] Result<> enter(std::string_view name,
                               const std::function<Result<glm::dvec3>(World&)>& arrive);
  /// For this world and each later one.
  void set_mesh_sink(std::shared_ptr<MeshSink> sink);

  /// It waits only if the player steps into a portal.
  [[nodiscard]] Result<> tick(const PlayerInput& input);

  /// Any focus but a ride is through the player's own eyes.
  bool is_seen_from_behind() const {
    return settings.third_person && (attention.focus() == nullptr || attention.mount() != 0);
  }
  /// As set, unless the air here is too thick.
  double view_metres() const;
  /// Points streaming and drawing at the player's view, `blend` of the way through the last tick.
  Camera look_out(double aspect, double blend = 1);
  /// Waits for all that a tick can touch, and unloads what the player has left behind.
  [[nodiscard]] Result<> load_surroundings();

  /// Hands the player and the entities to the file, which commits it soon. It never waits.
  void remember_player();
  /// Returns once everything would survive a power cut.
  [[nodiscard]] Result<> save();

  const GameContent content;
  const std::shared_ptr<WorldFile> file;
  std::filesystem::path path;  ///< Of that file; empty in memory.
  std::vector<std::filesystem::path> packs;
  Dimensions dimensions;
  std::shared_ptr<const Generator> climate;  ///< The overworld's, which tints every dimension.
  Player player;
  Attention attention;
  Terminals terminals;
  SoundEvents sounds;
  Workshop workshop;
  Settings settings;
  Clock clock;
  double seconds_played = 0;  ///< Since it was opened.

 private:
  Game(Content game_content, std::shared_ptr<WorldFile> world_file, Dimensions all_dimensions,
       const Settings& game_settings);

  [[nodiscard]] Result<> place_player();
  [[nodiscard]] Result<glm::dvec3> find_first_place(World& world);
  Box simulated_area() const;

  void remember_entities();
  [[nodiscard]] Result<> cross_portals(const PlayerInput& input);

  Dimension dimension_;
  std::shared_ptr<MeshSink> sink_;
  std::unique_ptr<World> world_;
  std::unique_ptr<Entities> entities_;
  int ticks_since_step_ = 0;
  bool was_in_portal_ = false;
  int backing_ticks_left_ = 0;  // while they last, one cannot back into a portal
  double aspect_ = 1;
  std::string player_json_;
  std::string remembered_json_;
  std::string entities_key_;
  std::string entities_json_;
  std::string remembered_entities_;
};

}  // namespace terrapin::game
