// Giving one thing the player's whole attention. While there is a focus, walking and hands stand
// down and it gets the input; and the camera eases to its pose, and back afterwards.
#pragma once

#include <memory>

#include "sim/creatures/creature.hpp"
#include "sim/player.hpp"
#include "terrapin/mesh/camera.hpp"

namespace terrapin::game {

class Game;
class Terminal;

class Focus {
 public:
  virtual ~Focus() = default;

  /// Before the world's tick. False once its subject is gone.
  virtual bool steer(Game& game, const PlayerInput& input) = 0;
  /// After it.
  virtual void follow(Game& /*game*/) {}
  /// It may refuse.
  [[nodiscard]] virtual Result<> leave(Game& /*game*/) { return {}; }
  /// However it ends.
  virtual void end(Game& /*game*/) {}

  /// From the camera that the player would have without it.
  virtual Camera pose(const Game& game, Camera own, double blend) const = 0;
  virtual std::string_view hint() const { return {}; }
  /// 0 unless the player is carried.
  virtual EntityId mount() const { return 0; }
  virtual bool takes_keys() const { return false; }
  /// Unless null, it gets every key.
  virtual Terminal* terminal(Game& /*game*/) { return nullptr; }
};

class Attention {
 public:
  Focus* focus() const { return focus_.get(); }
  EntityId mount() const { return focus_ ? focus_->mount() : 0; }
  Terminal* terminal(Game& game) const { return focus_ ? focus_->terminal(game) : nullptr; }

  /// On the phone if it is out, or else on what the crosshair is on. It does nothing if that is
  /// nothing
  /// to focus on, or there is a focus already.
  [[nodiscard]] Result<> enter(Game& game);
  void enter(Game& game, std::unique_ptr<Focus> focus);
  [[nodiscard]] Result<> leave(Game& game);
  /// Without asking it, and without easing.
  void drop(Game& game);

  /// False if there is no focus to take the input.
  bool steer(Game& game, const PlayerInput& input);
  Camera camera(const Game& game, double blend, double aspect = 1) const;

 private:
  void ease_from(const Camera& camera);

  std::unique_ptr<Focus> focus_;
  Camera eased_from_;
  int easing_ticks_left_ = 0;
};

/// False for one that is ridden, where there is no room to sit on it.
bool can_focus_on(const BlockQuery& world, const Creature& creature);
/// Riding it if it can be ridden, and otherwise watching it.
std::unique_ptr<Focus> focus_on(Game& game, Creature& creature);

}  // namespace terrapin::game
