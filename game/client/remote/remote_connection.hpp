// A connection to a server in another program. It predicts the player, keeps its own copy of the
// land, and joins again by itself if the link is lost.
#pragma once

#include "client/remote/guessed_edits.hpp"
#include "client/remote/handshake.hpp"
#include "client/remote/prediction.hpp"
#include "client/remote/sighted.hpp"
#include "protocol/connection.hpp"
#include "rules/footsteps.hpp"
#include "rules/hands.hpp"

namespace terrapin::game {

class RemoteConnection final : public Connection {
 public:
  /// It waits until the player has entered the world, or `gives_up` says yes.
  [[nodiscard]] static Result<std::unique_ptr<RemoteConnection>> join(
      JoinTarget target, const std::function<bool()>& gives_up = {});
  /// Use `join`.
  explicit RemoteConnection(JoinTarget target);
  ~RemoteConnection() override;
  RemoteConnection(const RemoteConnection&) = delete;
  RemoteConnection& operator=(const RemoteConnection&) = delete;

  const Welcome& welcome() const override { return welcome_; }
  void send(const Input& input) override { prediction_.hold(input); }
  void send(ActionId id, Action action) override;
  void receive(Snapshot& snapshot, std::vector<Event>& events) override;
  std::unique_ptr<LandView> view_land() override;
  void tick() override;
  void finish_jobs() override {}
  void wait_a_moment() override;
  bool is_rejoining() const override { return !is_playing_ && !final_failure_; }
  [[nodiscard]] Result<> update_land(std::chrono::microseconds patience) override;
  const std::filesystem::path& world_path() const override { return no_path_; }

  /// Waits until the server has sent all of a land's edits that have been asked for.
  [[nodiscard]] Result<> wait_for_edits(const RemoteLand& land);
  int corrections() const { return prediction_.corrections(); }
  /// On the present link.
  std::int64_t bytes_received() const { return link_ ? link_->bytes_received() : 0; }

 private:
  void hear_the_server();
  void try_joining();
  [[nodiscard]] Result<> adopt(Handshake& handshake);
  void lose_link(const Error& why);
  [[nodiscard]] Result<> check_sendable(const Action& action) const;
  void guess(const Action& action);
  void send_orders(wire::Orders orders);
  void turn_with_mount();

  [[nodiscard]] Result<> take(const wire::Entered& entered);
  [[nodiscard]] Result<> take(const wire::Progress& progress);
  [[nodiscard]] Result<> take(const wire::Conditions& conditions);
  [[nodiscard]] Result<> take(const wire::RegionEdits& edits);
  [[nodiscard]] Result<> take(wire::TileSummary& tile);
  [[nodiscard]] Result<> take(const wire::Sightings& sightings);
  [[nodiscard]] Result<> take(events::Answered& answered);
  [[nodiscard]] Result<> take(const wire::Farewell& farewell);
  template <class Message>
  [[nodiscard]] Result<> take(Message& message);

  JoinTarget target_;
  std::filesystem::path no_path_;
  wire::Network network_;
  std::optional<Handshake> handshake_;
  std::shared_ptr<wire::Link> link_;
  bool is_playing_ = false;  // the link is up, and the player is in a level
  std::optional<Error> final_failure_;
  wire::Time next_try_;
  int tries_ = 0;

  Welcome welcome_;
  wire::Offer offer_;
  std::optional<GameContent> content_;
  std::vector<Dimension> dimensions_;
  std::int64_t command_cells_ = 0;
  std::shared_ptr<JobRunner> jobs_;

  std::string dimension_;
  std::shared_ptr<RemoteLand> land_;
  int arrivals_ = 0;
  Snapshot state_;  // its player, creatures and toys are brought up to date when they are needed
  Prediction prediction_;
  GuessedEdits guesses_;
  ButtonRepeat repeat_;
  Footsteps footsteps_;
  std::optional<Sighted> sighted_;
  std::optional<double> mount_yaw_degrees_;

  std::vector<ActionId> unanswered_;
  std::vector<Event> events_;
};

}  // namespace terrapin::game
