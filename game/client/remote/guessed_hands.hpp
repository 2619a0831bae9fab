// What a click will do, as far as a client can tell, by the same rules that the server runs.
#pragma once

#include "client/remote/guessed_edits.hpp"
#include "rules/hands.hpp"

namespace terrapin::game {

class GuessedHands final : public Interaction {
 public:
  /// It borrows everything. `around` has the player's surroundings; sounds are added to `events`.
  GuessedHands(PlayerState& player, const Snapshot& around, World& world,
               const GameContent& content, GuessedEdits& edits, std::int64_t orders,
               std::vector<Event>& events)
      : player_(player),
        around_(around),
        world_(world),
        content_(content),
        edits_(edits),
        orders_(orders),
        events_(events) {}

  void press(actions::Press::Button button, ButtonRepeat& repeat);

  const PlayerState& player() const override { return player_; }
  const BlockQuery& world() const override { return world_; }
  const GameContent& content() const override { return content_; }
  Aim aim() const override { return find_aim(world_, player_, around_.creatures, around_.toys); }
  bool is_occupied(BlockPos cell) const override;
  bool set_blocks(std::span<const Placing> plan) override;

  // All else waits for the server.
  Dice choose() override { return Dice(0); }
  void launch(ToyKind /*kind*/, const glm::dvec3& /*centre*/,
              const glm::vec3& /*velocity*/) override {}
  void pick_up(EntityId /*toy*/) override {}
  void tell(std::string /*text*/) override {}
  void open_sign(BlockPos /*cell*/) override {}
  void enter_portal(BlockPos /*cell*/) override {}

 private:
  bool guess(std::span<const Placing> plan);

  PlayerState& player_;
  const Snapshot& around_;
  World& world_;
  const GameContent& content_;
  GuessedEdits& edits_;
  std::int64_t orders_;
  std::vector<Event>& events_;
};

}  // namespace terrapin::game
