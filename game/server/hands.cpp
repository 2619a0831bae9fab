#include "server/hands.hpp"

#include "rules/blocks/special_block.hpp"
#include "rules/items/item.hpp"
#include "rules/moving.hpp"
#include "rules/player_animation.hpp"
#include "server/building/edits.hpp"
#include "server/focus.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

// The first wait is longer, so that one click is one block.
constexpr int first_repeat_ticks = 36;
constexpr int repeat_ticks = 22;
constexpr float kicking_speed = 10;
constexpr double kicking_pitch_degrees = 25;

void make_block_sound(Level& level, SoundEvent::Kind kind, const Placing& of) {
  const bool is_liquid = level.world().blocks().traits(of.block).surface == Surface::liquid;
  level.make_sound({is_liquid ? SoundEvent::Kind::splash : kind, level.content().sounds[of.block],
                    corner_of(of.cell) + 0.5, is_liquid ? 0.5F : 1});
}

class PlayerInteraction final : public Interaction {
 public:
  explicit PlayerInteraction(Player& player) : player_(player), level_(*player.level) {}

  bool has_changed_blocks() const { return has_changed_blocks_; }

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
    const auto write = [&](Edit& edit) {
      std::int64_t changed = 0;
      for (const Placing& placing : plan) {
        changed += edit.set(placing.cell, placing.block).value_or(0);
      }
      return changed;
    };
    if (plan.empty() ||
        make_edit(player_, {player_.just_opened ? "open" : "place", plan.front().block}, write)
                .value_or(0) == 0) {
      return false;
    }
    make_block_sound(level_, SoundEvent::Kind::place, plan.front());
    has_changed_blocks_ = true;
    return true;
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
  bool has_changed_blocks_ = false;
};

}  // namespace

Aim aim_of(const Player& player) {
  const Level& level = *player.level;
  return find_aim(level.world(), player, level.entities().creatures(), level.entities().toys.all());
}

Result<> check_may_use_hands(const Player& player) {
  return player.is_waiting_to_undo ? fail("an undo is still waiting for its turn")
                                   : check_role(player.role, Role::builder);
}

bool dig(Player& player) {
  Level& level = *player.level;
  Entities& entities = level.entities();
  swing_arm(player);
  player.ticks_until_repeat = first_repeat_ticks;
  const Aim aim = aim_of(player);
  if (Creature* creature = aim.entity ? entities.find_creature(aim.entity->id) : nullptr) {
    creature->species->startle(creature->behaviour);
  } else if (aim.entity) {
    entities.toys.set_velocity(
        aim.entity->id,
        glm::vec3(look_direction(player.yaw_degrees, kicking_pitch_degrees)) * kicking_speed);
  }
  const RayResult& target = aim.block;
  if (!target.hit() || make_edit(player, {"dig", target.block},
                                 [&](Edit& edit) { return edit.set(target.cell, air); }) != 1) {
    return false;
  }
  if (level.world().blocks().traits(target.block).surface != Surface::liquid) {
    entities.toys.burst(target.cell, target.block);
  }
  make_block_sound(level, SoundEvent::Kind::dig, {target.cell, target.block});
  return true;
}

bool place(Player& player) {
  const ItemKind& item = kind_of(player.in_hand());
  if (item.use == nullptr) {
    return false;
  }
  swing_arm(player);
  player.ticks_until_repeat = first_repeat_ticks;
  PlayerInteraction interaction(player);
  const RayResult target = interaction.aim().block;
  const bool clicks_block = target.hit() && !player.sneaking;
  const std::vector<Placing> opening =
      clicks_block ? plan_opening(interaction.world(), target.cell) : std::vector<Placing>();
  const SpecialBlock::Handler on_click =
      clicks_block ? interaction.content().special(target.block).on_click : nullptr;
  player.just_opened = !opening.empty();
  if (player.just_opened) {
    interaction.set_blocks(opening);
  } else if (on_click != nullptr) {
    on_click(interaction, target.cell);
  } else if (!player.focus) {
    item.use(interaction);
  }
  return interaction.has_changed_blocks();
}

void pick(Player& player) {
  const GameContent& content = player.level->content();
  const auto [block, entity] = aim_of(player);
  if (block.hit()) {
    select_item(player, content.item_of(content.blocks->default_of(block.block)));
  } else if (const std::optional<ToyKind> toy = find_toy_kind(entity ? entity->kind : "")) {
    select_item(player, must(content.find_item(traits_of(*toy).item)));
  }
}

void toggle_phone(Player& player) {
  if (player.focus.is_screen()) {
    drop_focus(player);
  }
  player.taken_out = player.taken_out || player.focus ? std::nullopt : item_named("phone");
}

void repeat_hands(Player& player) {
  const Input& input = player.input;
  const bool is_held = input.dig || (input.place && !player.just_opened);
  if (is_held && check_may_use_hands(player) && --player.ticks_until_repeat <= 0) {
    input.dig ? dig(player) : place(player);
    player.ticks_until_repeat = repeat_ticks;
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
