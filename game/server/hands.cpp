#include "server/hands.hpp"

#include "rules/blocks/special_block.hpp"
#include "rules/building/mirror_plane.hpp"
#include "rules/items/item.hpp"
#include "rules/moving.hpp"
#include "rules/player_animation.hpp"
#include "server/building/edits.hpp"
#include "server/focus.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr float kicking_speed = 10;
constexpr double kicking_pitch_degrees = 25;

// A veto has a reason that the player should hear. Any other failure only changes nothing.
Result<bool> has_changed(const Result<std::int64_t>& edited) {
  return edited || edited.error().kind != ErrorKind::vetoed ? Result<bool>(edited.value_or(0) > 0)
                                                            : fail(edited.error());
}

std::int64_t set_loaded(Edit& edit, std::span<const Placing> plan) {
  std::int64_t changed = 0;
  for (const Placing& placing : plan) {
    changed += edit.set(placing.cell, placing.block).value_or(0);
  }
  return changed;
}

class PlayerInteraction final : public Interaction {
 public:
  explicit PlayerInteraction(Player& player) : player_(player), level_(*player.level) {}

  const Result<bool>& has_changed_blocks() const { return has_changed_blocks_; }

  const PlayerState& player() const override { return player_; }
  const BlockQuery& world() const override { return level_.world(); }
  const GameContent& content() const override { return level_.content(); }
  Aim aim() const override { return aim_of(player_); }
  bool is_occupied(BlockPos cell) const override {
    return level_.entities().has_creature_in(cell) ||
           std::ranges::any_of(level_.players(), [&](const Player* each) {
             return each->body.cells().contains(cell);
           });
  }
  Dice choose() override { return level_.entities().toys.choose(); }

  bool set_blocks(std::span<const Placing> plan) override {
    const auto write = [&](Edit& edit) { return set_loaded(edit, plan); };
    if (plan.empty()) {
      return false;
    }
    const Result<bool> changed = has_changed(make_edit(
        player_, {player_.repeat.just_opened ? "open" : "place", plan.front().block}, write));
    if (changed.value_or(false)) {
      level_.make_sound(sound_of(content(), SoundEvent::Kind::place, plan.front()), player_);
    }
    has_changed_blocks_ = has_changed_blocks_.value_or(false) ? true : changed;
    return changed.value_or(false);
  }
  void launch(ToyKind kind, const glm::dvec3& centre, const glm::vec3& velocity) override {
    std::ignore = level_.entities().launch(kind, centre, velocity);  // it may be outside the world
  }
  void pick_up(EntityId toy) override { level_.entities().toys.remove(toy); }
  void tell(std::string text) override {
    player_.events.emplace_back(events::Told{std::move(text)});
  }
  void open_sign(BlockPos cell) override {
    player_.typing.reset();
    player_.events.emplace_back(events::SignOpened{cell});
  }
  void enter_portal(BlockPos cell) override { player_.entered_portal = cell; }

 private:
  Player& player_;
  Level& level_;
  Result<bool> has_changed_blocks_ = false;
};

}  // namespace

Aim aim_of(const Player& player) {
  const Level& level = *player.level;
  return find_aim(level.world(), player, level.entities().creatures(), level.entities().toys.all());
}

Result<> check_may_use_hands(const Player& player) {
  return player.is_waiting_to_undo ? fail(undo_is_waiting())
                                   : check_role(player.role, Role::builder);
}

Result<bool> dig(Player& player) {
  Level& level = *player.level;
  Entities& entities = level.entities();
  swing_arm(player);
  player.repeat.note_click();
  const Aim aim = aim_of(player);
  if (Creature* creature = aim.entity ? entities.find_creature(aim.entity->id) : nullptr) {
    creature->species->startle(creature->behaviour);
  } else if (aim.entity) {
    entities.toys.set_velocity(
        aim.entity->id,
        glm::vec3(look_direction(player.yaw_degrees, kicking_pitch_degrees)) * kicking_speed);
  }
  const RayResult& target = aim.block;
  if (!target.hit()) {
    return false;
  }
  const Result<bool> dug = has_changed(make_edit(player, {"dig", target.block}, [&](Edit& edit) {
    return set_loaded(edit, plan_digging(level.world(), player, target.cell));
  }));
  if (dug.value_or(false)) {
    level.make_sound(sound_of(level.content(), SoundEvent::Kind::dig, {target.cell, target.block}),
                     player);
  }
  return dug;
}

Result<bool> place(Player& player) {
  if (kind_of(player.in_hand()).use == nullptr) {
    return false;
  }
  swing_arm(player);
  player.repeat.note_click();
  PlayerInteraction interaction(player);
  use_hand(interaction, player.repeat.just_opened);
  return interaction.has_changed_blocks();
}

void toggle_phone(Player& player) {
  if (player.focus.is_screen()) {
    drop_focus(player);
  }
  player.taken_out = player.taken_out || player.focus ? std::nullopt : item_named("phone");
}

void repeat_hands(Player& player) {
  const bool is_held = player.input.dig || player.input.place;
  if (const auto button = is_held && check_may_use_hands(player)
                              ? player.repeat.advance(player.input)
                              : std::nullopt) {
    if (const Result<bool> used =
            button == actions::Press::Button::dig ? dig(player) : place(player);
        !used) {
      player.events.emplace_back(events::Answered{0, fail(used.error())});
    }
    player.repeat.note_repeat();
  }
}

std::optional<BlockPos> find_touched_special_block(const Player& player) {
  const Level& level = *player.level;
  for (const double share : {0.0, 0.5, 0.9}) {
    const BlockPos cell =
        cell_of(player.body.position + glm::dvec3(0, share * player.body.height_metres, 0));
    if (level.content().special(level.world().cell_at(cell).block).on_enter != nullptr) {
      return cell;
    }
  }
  return std::nullopt;
}

void enter_special_block(Player& player) {
  const Level& level = *player.level;
  // Ground that is not loaded yet says nothing about it.
  if (player.is_in_portal ||
      level.world().cell_at(cell_of(player.body.position)).presence == Presence::unloaded) {
    return;
  }
  const std::optional<BlockPos> cell = find_touched_special_block(player);
  const bool steps_in = !std::exchange(player.was_in_special_block, cell.has_value()) && cell;
  // One arrives facing away from a portal, so walking on backwards would lead straight into it.
  player.backing_ticks_left = std::max(player.backing_ticks_left - 1, 0);
  if (!steps_in || (player.input.forward < 0 && player.backing_ticks_left > 0)) {
    return;
  }
  PlayerInteraction interaction(player);
  level.content().special(level.world().cell_at(*cell).block).on_enter(interaction, *cell);
  player.backing_ticks_left = player.entered_portal ? ticks_in(2) : player.backing_ticks_left;
}

}  // namespace terrapin::game
