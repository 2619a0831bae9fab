#include "client/remote/prediction.hpp"

#include <glm/geometric.hpp>
#include "rules/hands.hpp"
#include "rules/moving.hpp"
#include "rules/player_animation.hpp"

namespace terrapin::game {
namespace {

constexpr double most_smoothed_metres = 2;
constexpr double offset_kept_a_tick = 0.9;

}  // namespace

PlayerState Prediction::shown() const {
  PlayerState state = player_;
  state.body.position += shown_offset_;
  state.previous_eye += shown_offset_ / offset_kept_a_tick;
  return state;
}

void Prediction::hold(const Input& input) {
  const Input earlier = std::exchange(next_, wire::as_sent(input));
  next_.look = next_.look ? next_.look : earlier.look;
  next_.slot = next_.slot ? next_.slot : earlier.slot;
  take_input(player_, next_);
}

std::optional<wire::Orders> Prediction::tick(const BlockQuery& world, const GameRules& rules) {
  open_.steps.push_back({next_, true});
  take_input(player_, next_);
  next_.look.reset();
  next_.slot.reset();
  move_unless_held(player_, world, next_, rules);
  animate(player_, world);
  shown_offset_ *= glm::length(shown_offset_) > 1e-4 ? offset_kept_a_tick : 0;
  if (std::ssize(open_.steps) < wire::ticks_a_message) {
    return std::nullopt;
  }
  return wire::Orders{.steps = sent_.emplace_back(std::exchange(open_, {})).steps,
                      .outcome = wire::hash_state(player_)};
}

bool Prediction::foresee(const Action& action) {
  if (const auto* flying = std::get_if<actions::SetFlying>(&action);
      flying != nullptr && player_.role >= actions::SetFlying::role) {
    set_flying(player_, flying->on);
  } else if (const auto* put = std::get_if<actions::PutInSlot>(&action)) {
    player_.hotbar[player_.slot] = put->item;
    player_.taken_out.reset();
  } else if (const auto* mark = std::get_if<actions::Mark>(&action)) {
    mark_corner(player_, mark->corner);
  } else {
    return false;
  }
  return true;
}

wire::Orders Prediction::act(Action action) {
  open_.steps.push_back({next_, false});
  take_input(player_, next_);
  next_.look.reset();
  next_.slot.reset();
  if (foresee(action)) {
    open_.action = action;
  }
  if (const auto* screen = std::get_if<actions::FocusOnScreen>(&action)) {
    asked_screen_ = {screen->is_wall ? Focus::Kind::wall_screen : Focus::Kind::held_screen,
                     orders_sent() + 1};
  } else if (std::holds_alternative<actions::LeaveFocus>(action)) {
    asked_screen_.reset();
    keep_own_focus();
  }
  return {.steps = sent_.emplace_back(std::exchange(open_, {})).steps,
          .action = std::move(action),
          .outcome = wire::hash_state(player_)};
}

void Prediction::play(const Sent& orders, const BlockQuery& world, const GameRules& rules) {
  for (const auto& [input, is_tick] : orders.steps) {
    take_input(player_, input);
    if (is_tick) {
      move_unless_held(player_, world, input, rules);
    }
  }
  if (orders.action) {
    foresee(*orders.action);
  }
}

// A screen's focus sends the keys to a shell, so only the player may start one.
void Prediction::keep_own_focus() {
  if (player_.focus.is_screen() && (!asked_screen_ || asked_screen_->first != player_.focus.kind)) {
    player_.focus = {};
  }
  if (asked_screen_ && asked_screen_->second <= orders_done_ && !player_.focus.is_screen()) {
    asked_screen_.reset();
  }
}

Result<> Prediction::take(const wire::Progress& progress, const BlockQuery& world,
                          const GameRules& rules) {
  if (progress.orders < orders_done_ || progress.orders > orders_sent()) {
    return fail(ErrorKind::invalid, "the server answered orders that were never sent");
  }
  sent_.erase(sent_.begin(), sent_.begin() + (progress.orders - orders_done_));
  orders_done_ = progress.orders;
  if (!progress.self) {
    keep_own_focus();
    return {};
  }
  const PlayerState before = std::exchange(player_, *progress.self);
  keep_own_focus();
  for (const Sent& orders : sent_) {
    play(orders, world, rules);
  }
  play(open_, world, rules);
  take_input(player_, next_);

  const glm::dvec3 error = before.body.position - player_.body.position;
  const bool is_smoothed = glm::length(error + shown_offset_) < most_smoothed_metres &&
                           player_.camera_cuts == before.camera_cuts;
  corrections_ += error != glm::dvec3(0) ? 1 : 0;
  shown_offset_ = is_smoothed ? shown_offset_ + error : glm::dvec3(0);
  player_.animation = before.animation;
  player_.eye_lag_metres = is_smoothed ? before.eye_lag_metres : 0;
  player_.previous_eye = is_smoothed ? before.previous_eye - error : player_.eye();
  return {};
}

void Prediction::forget_orders() {
  sent_.clear();
  open_ = {};
  orders_done_ = 0;
  asked_screen_.reset();
  keep_own_focus();
}

}  // namespace terrapin::game
