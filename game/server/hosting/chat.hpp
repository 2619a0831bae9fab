// What players say. Everyone hears it, in every dimension. It is not saved.
#pragma once

#include <deque>
#include "server/session.hpp"

namespace terrapin::game {

class Chat {
 public:
  using Sessions = std::span<const std::unique_ptr<Session>>;

  static constexpr std::size_t most_letters = 400;
  static constexpr std::size_t most_kept = 200;
  /// So many lines at once, and then one a second. An owner has no limit.
  static constexpr int most_in_a_burst = 10;

  [[nodiscard]] Result<> say(const Player& player, std::string_view text, Sessions hearers);
  /// Tells of someone's coming or going. It is not kept.
  static void announce(const std::string& text, Sessions hearers);
  /// The newest last.
  const std::deque<events::Said>& lines() const { return lines_; }

 private:
  std::deque<events::Said> lines_;
  /// By name: when they will have their whole burst again.
  std::map<std::string, std::chrono::steady_clock::time_point> rested_at_;
};

}  // namespace terrapin::game
