// Players and the clock in the world file; docs/world-file.md gives the form.
#pragma once

#include "protocol/actions.hpp"
#include "rules/content.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::game {

/// `base/NAME`; or just `base` for the owner of a local world, who has no name.
std::string player_key(std::string_view base, std::string_view name);

/// Where a player was when they were last saved.
struct LastWhereabouts {
  std::string dimension;
  EntityId mount = 0;
};

class SavedPlayer {
 public:
  SavedPlayer(WorldFile& file, std::string_view name);

  /// Nothing, and no change to the player, if they have never been here.
  [[nodiscard]] Result<std::optional<LastWhereabouts>> read(const GameContent& content,
                                                            PlayerState& player);
  /// Hands them to the file if anything has changed. It never waits, and allocates nothing.
  void remember(const GameContent& content, const PlayerState& player, std::string_view dimension,
                const Clock& clock);

 private:
  WorldFile& file_;
  std::string key_;
  std::string text_;
  std::string remembered_;
};

/// A file of release 0.1 has it only in its player.
[[nodiscard]] Result<Clock> read_clock(const WorldFile& file);
/// It allocates nothing after the first time.
void write_clock(WorldFile& file, const Clock& clock);

[[nodiscard]] Result<std::vector<Place>> read_places(const WorldFile& file,
                                                     std::string_view player_name);
void write_places(WorldFile& file, std::string_view player_name, const std::vector<Place>& places);

}  // namespace terrapin::game
