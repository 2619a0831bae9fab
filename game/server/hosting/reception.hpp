// Takes each new link from its greeting to the moment when its player can enter the world.
#pragma once

#include <list>
#include "protocol/wire/codec.hpp"
#include "protocol/wire/network.hpp"
#include "server/hosting/roster.hpp"
#include "server/server.hpp"

namespace terrapin::game {

class Reception {
 public:
  /// Of links that have not been admitted. Beyond that many, the oldest is dropped.
  static constexpr std::size_t most_strangers = 256;
  static constexpr std::chrono::seconds greeting_time{10};
  static constexpr std::chrono::minutes download_time{5};

  struct Visitor {
    std::shared_ptr<wire::Link> link;
    wire::Time deadline;
    std::optional<std::string> name;  ///< Once they are admitted. A console's is empty.
    std::size_t packs_sent = 0;
    bool is_ready = false;
  };
  /// Whether the server can take a player of that name.
  using CheckRoom = std::function<Result<>(const std::string&)>;
  using Refusal = std::function<void(const wire::Link&, std::string_view reason)>;

  /// It reads the server's packs.
  [[nodiscard]] static Result<Reception> open(const Server& server);

  void add(std::shared_ptr<wire::Link> link);
  void attend(Roster& roster, const CheckRoom& check_room, const Refusal& on_refusal);
  /// The one who has been ready longest.
  std::optional<Visitor> take_ready();
  void dismiss_all(std::string_view reason);

 private:
  [[nodiscard]] Result<> greet(Visitor& visitor, const wire::Hello& hello, Roster& roster,
                               const CheckRoom& check_room);
  [[nodiscard]] Result<> answer(Visitor& visitor, const wire::ToServer& message);

  wire::Offer offer_;
  std::vector<std::string> packs_;  // as messages
  std::list<Visitor> visitors_;
};

}  // namespace terrapin::game
