// The player as the server will have them, once it has carried out the orders that are on their
// way. When it says otherwise, those orders are played again from what it says.
#pragma once

#include <deque>
#include "protocol/wire/codec.hpp"

namespace terrapin::game {

class Prediction {
 public:
  /// With this many messages unanswered, the player stands still. It is less than a server lets a
  /// client catch up by.
  static constexpr std::size_t most_unanswered = 80;

  PlayerState& player() { return player_; }
  /// As it is drawn: a small correction is spread over a moment.
  PlayerState shown() const;
  const Input& held() const { return next_; }
  std::int64_t orders_sent() const { return orders_done_ + std::ssize(sent_); }
  std::int64_t orders_done() const { return orders_done_; }
  /// How often the server has moved the player from where they were thought to be.
  int corrections() const { return corrections_; }

  void hold(const Input& input);
  bool may_tick() const { return sent_.size() < most_unanswered; }
  /// Returns the orders, once there are enough for a message.
  std::optional<wire::Orders> tick(const BlockQuery& world, const GameRules& rules);
  /// The orders up to now, with this action last.
  wire::Orders act(Action action);

  /// Fails if the server claims to have done more than it was sent.
  [[nodiscard]] Result<> take(const wire::Progress& progress, const BlockQuery& world,
                              const GameRules& rules);
  /// For a new link.
  void forget_orders();

 private:
  struct Sent {
    std::vector<wire::Orders::Step> steps;
    std::optional<Action> action;  ///< Only if `foresee` knows it.
  };

  bool foresee(const Action& action);
  void play(const Sent& orders, const BlockQuery& world, const GameRules& rules);
  void keep_own_focus();

  PlayerState player_;
  Input next_;  // with any look or slot that is in no step yet
  Sent open_;
  std::deque<Sent> sent_;
  std::int64_t orders_done_ = 0;
  glm::dvec3 shown_offset_{0};
  int corrections_ = 0;
  /// The screen that the player has asked to type on, and in which orders.
  std::optional<std::pair<Focus::Kind, std::int64_t>> asked_screen_;
};

}  // namespace terrapin::game
