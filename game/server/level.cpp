#include "server/level.hpp"

#include <cassert>
#include <glm/geometric.hpp>
#include "rules/building/mirror_plane.hpp"
#include "rules/moving.hpp"
#include "rules/player_animation.hpp"
#include "server/building/world_history.hpp"
#include "server/focus.hpp"
#include "server/hands.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {
namespace {

constexpr double hearing_metres = 64;
// If a client takes no events, later sounds are dropped.
constexpr std::size_t most_waiting_sounds = 64;
constexpr std::size_t most_sent_sounds = 3;  // in one message
constexpr int most_push_aside_cells = 4;

bool has_wildlife(const WorldRecipe& recipe) {
  return recipe.generator != "flat" && recipe.generator != ForeignSave::generator;
}

// As part of the step that took their supports away.
void drop_unsupported(World& world, std::span<const ChunkChange> changes) {
  const EditOrigin origin = changes.front().origin;
  Edit edit =
      origin.step != 0 ? world.transaction(origin, Cause::process) : world.edit(Cause::process);
  for (const ChunkChange& change : changes) {
    for (const BlockPos pos : find_fallen(world, change.cells, *change.before)) {
      // What is not loaded stays.
      std::ignore = edit.set(pos, left_by(world.blocks(), world.cell_at(pos).block));
    }
  }
  std::ignore = edit.commit();
}

}  // namespace

GameRules rules_for(const Player& player, GameRules rules) {
  rules.fly_speed = player.own_fly_speed.value_or(rules.fly_speed);
  return rules;
}

Level::Level(Dimension dimension, std::unique_ptr<World> world,
             std::shared_ptr<const GameContent> content, const std::shared_ptr<WorldFile>& file,
             const LevelOptions& options)
    : dimension_(std::move(dimension)),
      recipe_(must(file->dimension(dimension_.name, dimension_.generator, dimension_.version))
                  ->recipe()),
      content_(std::move(content)),
      world_(std::move(world)),
      entities_(*world_, *content_, hash(file->recipe().seed, hash_text(dimension_.name)),
                has_wildlife(recipe_), options.simd),
      saved_entities_(file, dimension_.name),
      options_(options) {
  world_->listen_to_edits(
      [this](Cause cause, std::span<const ChunkChange> changes) { hear_edit(cause, changes); });
}

void Level::add_player(Player& player) {
  assert(std::ranges::count(players_, &player) == 0 && !player.area);
  if (player.seat != Seat::console) {
    players_.push_back(&player);
    areas_.emplace_back();
    local_players_ += player.is_remote() ? 0 : 1;
  }
}

void Level::remove_player(Player& player) {
  if (player.area) {
    world_->release_area(*std::exchange(player.area, std::nullopt));
  }
  const auto found = std::ranges::find(players_, &player);
  assert((found == players_.end()) == (player.seat == Seat::console));
  if (found != players_.end()) {
    areas_.erase(areas_.begin() + (found - players_.begin()));
    players_.erase(found);
    local_players_ -= player.is_remote() ? 0 : 1;
  }
}

Box Level::area_of(const Player& player) const {
  return simulated_area(player, world_->limits(), options_.simulated_cells);
}

void Level::find_penned(std::span<Player* const> players) {
  std::vector<Box> areas(players.size());
  std::ranges::transform(players, areas.begin(),
                         [&](const Player* each) { return area_of(*each); });
  entities_.find_penned(areas);
}

void Level::respect(const Claims& claims) {
  if (!std::exchange(respects_claims_, true)) {
    world_->add_veto([this, &claims](Cause, std::span<const ChunkChange> changes) {
      return claims.check(dimension_.name, changes);
    });
  }
}

// An undo puts back all that hung in its step, so nothing falls for it.
void Level::hear_edit(Cause cause, std::span<const ChunkChange> changes) {
  if (cause == Cause::process || attachments_ == Attachments::fall) {
    drop_unsupported(*world_, changes);
  }
  for (const ChunkChange& change : changes) {
    entities_.notice(change.cells);
  }
}

Result<Level::Edited> Level::edit(const Player& author, const EditLabel& label, const Write& write,
                                  Attachments attachments) {
  if (options_.is_past) {
    return fail(past_cannot_change());
  }
  Edit edit = world_->transaction({author_of(author.name), label.adds_to});
  edit.describe(label.kind,
                label.block ? std::string_view(world_->blocks().type(*label.block).name) : "");
  const Result<std::int64_t> changed = write(edit);
  if (!changed) {
    return fail(changed.error());
  }
  // Listeners hear of it, and of all that falls with it, before the commit returns.
  attachments_ = attachments;
  const Result<StepId> step = edit.commit();
  attachments_ = Attachments::stay;
  return step.map([&](StepId id) { return Edited{*changed, id}; });
}

// A remote client makes the fragments for itself.
void Level::make_sound(const SoundEvent& sound, const Player& maker) {
  for (Player* player : players_) {
    if (glm::distance(player->body.position, sound.position) < hearing_metres &&
        player->events.size() < (player->is_remote() ? most_sent_sounds : most_waiting_sounds) &&
        (player != &maker || !maker.is_remote())) {
      player->events.emplace_back(sound);
    }
  }
  if (sound.broken != air && local_players_ > 0) {
    entities_.toys.burst(cell_of(sound.position), sound.broken);
  }
}

// An area of this size is never refused.
void Level::follow_players_with_areas() {
  for (std::size_t i = 0; i < players_.size(); ++i) {
    Player& player = *players_[i];
    const Box before = std::exchange(areas_[i], area_of(player));
    if (!player.area) {
      player.area = must(world_->hold_area({areas_[i]}));
    } else if (areas_[i] != before) {
      must(world_->move_area(*player.area, areas_[i]));
    }
  }
}

// Whatever falls or grows where a player stands moves them aside.
void Level::step_processes() {
  players_with_room_.clear();
  std::ranges::copy_if(players_, std::back_inserter(players_with_room_),
                       [&](const Player* player) { return has_room(*world_, player->body); });
  follow_players_with_areas();
  world_->step_areas();
  for (Player* player : players_with_room_) {
    if (!has_room(*world_, player->body)) {
      teleport(
          *player,
          find_room(*world_, player->body, most_push_aside_cells).value_or(player->body.position));
    }
  }
}

void Level::move(Player& player, const GameRules& rules) {
  if (player.is_in_portal || !steer_focus(player, rules_for(player, rules))) {
    move_unless_held(player, *world_, player.input, rules_for(player, rules));
    if (!player.is_in_portal) {
      repeat_hands(player);
    }
  }
}

void Level::show_and_sound(Player& player) {
  animate(player, *world_);
  if (const std::optional<SoundEvent> sound = player.footsteps.follow(*world_, *content_, player)) {
    make_sound(*sound, player);
  }
}

void Level::tick_remote(Player& player, const GameRules& rules) {
  assert(player.seat == Seat::remote && player.level.get() == this);
  move(player, rules);
  show_and_sound(player);
  enter_special_block(player);
}

void Level::tick(const GameRules& rules, bool steps) {
  if (players_.empty()) {
    return;
  }
  for (Player* player : players_) {
    if (!player->is_remote()) {
      move(*player, rules);
    }
  }
  follow_players_with_areas();
  entities_.tick(areas_, players_);
  for (Player* player : players_) {
    follow_mount(*player);
    if (!player->is_remote()) {
      show_and_sound(*player);
    } else if (local_players_ > 0) {
      steps ? player->shown.see(*player) : void();
      player->shown.tick(*world_);
    }
  }
  if (steps) {
    step_processes();
  }
  for (Player* player : players_) {
    if (!player->is_remote()) {
      enter_special_block(*player);
    }
  }
}

}  // namespace terrapin::game
