// The world's history as players use it: by name, and from where they stand.
#pragma once

#include "protocol/steps.hpp"
#include "server/building/claims.hpp"
#include "server/player.hpp"
#include "terrapin/world/history.hpp"

namespace terrapin::game {

/// From the name, so that it is the same each time the world is opened.
AuthorId author_of(std::string_view player_name);
/// The name as a server keeps it: the owner's is empty.
[[nodiscard]] Result<std::string> parse_player_name(std::string_view text);

class WorldHistory {
 public:
  /// With `is_past`, nothing can be changed.
  WorldHistory(std::shared_ptr<WorldFile> file, History::OpenWorld open_world, const Claims& claims,
               bool is_past);

  /// Reads the names of all who have played here.
  [[nodiscard]] Result<> read_names();
  /// Keeps a player's name in the file.
  void add_name(const std::string& player_name);
  /// The error suggests the nearest.
  [[nodiscard]] Result<AuthorId> find_author(std::string_view name) const;
  /// The same, as a server keeps the name.
  [[nodiscard]] Result<std::string> find_name(std::string_view name) const;
  NamedStep named(const Step& step) const;

  [[nodiscard]] Result<> check_not_past() const;

  /// A page for the History screen.
  [[nodiscard]] Result<std::vector<NamedStep>> list(StepId end) const;

  [[nodiscard]] Result<Reply> undo(Player& player, int count);
  [[nodiscard]] Result<Reply> redo(Player& player, int count);
  /// Another player's step takes an owner.
  [[nodiscard]] Result<Reply> revert(Player& player, StepId id);
  [[nodiscard]] Result<Reply> roll_back(Player& player, std::string_view name,
                                        std::int64_t age_seconds,
                                        const std::optional<Region>& region);
  [[nodiscard]] Result<Reply> restore(Player& player, std::string_view moment,
                                      const std::optional<Region>& region);
  [[nodiscard]] Result<Checkpoint> add_checkpoint(Player& player, std::string_view name);

  History log;
  /// Asked during a long undo, rollback or restore, which stops if the answer is yes.
  std::function<bool()> is_interrupted;

 private:
  History::Actor actor_for(Player& player, std::string_view detail = {}) const;
  [[nodiscard]] Result<Reply> retrace(Player& player, int count, bool is_undo);

  std::shared_ptr<WorldFile> file_;
  const Claims& claims_;
  bool is_past_;
  std::map<AuthorId, std::string> names_;
};

/// Why a world that was opened with `--at` refuses an edit.
Error past_cannot_change();

}  // namespace terrapin::game
