#include "server/hosting/chat.hpp"

#include <fmt/format.h>
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

// A local client may take no events for a long time.
constexpr std::size_t most_unheard = 1000;

Result<> check_line(std::string_view text) {
  const std::optional<std::u32string> letters = decode_utf8(text);
  if (!letters || escape_to_one_line(text) != text) {
    return fail(ErrorKind::invalid, "chat is one line of UTF-8, without control characters");
  }
  if (letters->size() > Chat::most_letters) {
    return fail(ErrorKind::too_large, fmt::format("a line of chat holds {} characters, not {}",
                                                  Chat::most_letters, letters->size()));
  }
  return text.find_first_not_of(' ') == std::string_view::npos
             ? fail(ErrorKind::invalid, "there is nothing to say")
             : Result<>();
}

void tell_all(const events::Said& line, Chat::Sessions hearers) {
  for (const std::unique_ptr<Session>& session : hearers) {
    if (Player& player = session->player;
        player.seat != Seat::console && player.events.size() < most_unheard) {
      player.events.emplace_back(line);
    }
  }
}

}  // namespace

Result<> Chat::say(const Player& player, std::string_view text, Sessions hearers) {
  if (player.is_muted) {
    return fail("you are muted");
  }
  if (Result<> sound = check_line(text); !sound) {
    return sound;
  }
  const auto now = std::chrono::steady_clock::now();
  auto& rested_at = rested_at_[player.name];
  if (player.role != Role::owner && rested_at > now + std::chrono::seconds(most_in_a_burst - 1)) {
    return fail(ErrorKind::too_large, "you are talking too fast; wait a second");
  }
  rested_at = player.role == Role::owner ? now : std::max(rested_at, now) + std::chrono::seconds(1);
  tell_all(lines_.emplace_back(std::string(shown_name(player.name)), std::string(text)), hearers);
  if (lines_.size() > most_kept) {
    lines_.pop_front();
  }
  return {};
}

void Chat::announce(const std::string& text, Sessions hearers) {
  tell_all({"", text}, hearers);
}

}  // namespace terrapin::game
