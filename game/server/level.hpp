// One dimension while it is open: its land, its entities and the players in it.
//
// Players, waiting jobs and clients' views share it, and it closes when the last lets go.
#pragma once

#include "rules/moving.hpp"
#include "server/building/claims.hpp"
#include "server/creatures/saved_entities.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::game {

/// What torches, doors and the like do when an edit takes their support away.
enum class Attachments : std::uint8_t { fall, stay };

/// What the history is to call an edit.
struct EditLabel {
  std::string_view kind;  ///< One word. protocol/steps.cpp has the sentence for each.
  std::optional<BlockId> block;
  StepId adds_to = 0;  ///< An earlier step that it is part of.
};

struct LevelOptions {
  Simd simd = Simd::best;
  int simulated_cells = usual_simulated_cells;  ///< Around each player.
  bool is_past = false;                         ///< Then it refuses edits.
  std::optional<ForeignSave> base;
};

class Level : public std::enable_shared_from_this<Level> {
 public:
  /// Returns how many cells it changed.
  using Write = std::function<Result<std::int64_t>(Edit&)>;
  struct Edited {
    std::int64_t changed = 0;
    StepId step = 0;
  };

  /// Use Levels::open.
  Level(Dimension dimension, std::unique_ptr<World> world,
        std::shared_ptr<const GameContent> content, const std::shared_ptr<WorldFile>& file,
        const LevelOptions& options);
  [[nodiscard]] Result<> read_entities() { return saved_entities_.read(entities_); }
  /// Hands them to the file. It never waits.
  void remember_entities() { saved_entities_.remember(entities_); }
  /// Keeps every creature that is penned near these players, which takes too long for a tick.
  void find_penned(std::span<Player* const> players);
  /// From now on it asks them about every change. They must outlive it.
  void respect(const Claims& claims);

  const Dimension& dimension() const { return dimension_; }
  const WorldRecipe& recipe() const { return recipe_; }
  /// Null unless this level's land is another game's.
  const ForeignSave* base() const {
    return options_.base && recipe_.generator == ForeignSave::generator ? &*options_.base : nullptr;
  }
  const GameContent& content() const { return *content_; }
  World& world() { return *world_; }
  const World& world() const { return *world_; }
  Entities& entities() { return entities_; }
  const Entities& entities() const { return entities_; }

  /// In the order in which they came.
  std::span<Player* const> players() const { return players_; }
  void add_player(Player& player);
  void remove_player(Player& player);

  /// One transaction by a player, on land that is loaded. If it fails, nothing has changed.
  [[nodiscard]] Result<Edited> edit(const Player& author, const EditLabel& label,
                                    const Write& write, Attachments attachments);
  /// For the players near enough to hear it. A remote client has made its own player's already.
  void make_sound(const SoundEvent& sound, const Player& maker);

  /// One tick of a remote player, by their latest input.
  void tick_remote(Player& player, const GameRules& rules);
  /// Moves the local players and the entities. With `steps`, liquids, falling and growth take a
  /// step too.
  void tick(const GameRules& rules, bool steps);

 private:
  void hear_edit(Cause cause, std::span<const ChunkChange> changes);
  void move(Player& player, const GameRules& rules);
  void show_and_sound(Player& player);
  Box area_of(const Player& player) const;
  void follow_players_with_areas();
  void step_processes();

  Dimension dimension_;
  WorldRecipe recipe_;
  std::shared_ptr<const GameContent> content_;
  std::unique_ptr<World> world_;
  Entities entities_;
  SavedEntities saved_entities_;
  std::vector<Player*> players_;
  std::vector<Box> areas_;  // by player
  std::vector<Player*> players_with_room_;

  int local_players_ = 0;
  bool respects_claims_ = false;

  LevelOptions options_;
  Attachments attachments_ = Attachments::stay;  // of the `edit` that is being heard
};

/// The rules as they apply to one player, who may have a flying speed of their own.
GameRules rules_for(const Player& player, GameRules rules);

}  // namespace terrapin::game
