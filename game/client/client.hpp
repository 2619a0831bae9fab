// One player's end of a connection. It shows the game only as const state, and changes it only by
// sending inputs and actions. It needs no window: scripts use it as app/ does.
//
//   client.look(90, -10);
//   client.act(actions::Undo{}, [](const Result<Reply>& reply) { ... });
//   must(client.tick());
//   const glm::dvec3 eye = client.player().eye();
#pragma once

#include <deque>
#include <list>
#include "client/building/clipboard.hpp"
#include "client/settings/settings.hpp"
#include "client/terminals.hpp"
#include "protocol/connection.hpp"
#include "rules/aiming.hpp"
#include "rules/content.hpp"

namespace terrapin::game {

/// An action, and what the client makes of its answer. Without `then`, that is the server's reply.
struct Request {
  Action action;
  std::function<Result<Reply>(Answer)> then;
};
/// A reply that the client could give by itself, or else what it must ask the server.
using Plan = std::variant<Reply, Request>;
/// Nothing if there is nothing to do, or to reply.
using MakePlan = std::function<std::optional<Result<Plan>>()>;
using OnReply = std::function<void(const Result<Reply>&)>;

/// The camera is gliding from a pose that it had, unless it has been cut since.
struct CameraGlide {
  Camera from;
  std::int64_t start_tick = 0;
  std::uint32_t cuts = 0;
};

class Client {
 public:
  explicit Client(std::unique_ptr<Connection> connection, Preferences own_preferences = {});

  const Welcome& welcome() const { return connection_->welcome(); }
  const GameContent& content() const { return content_; }
  /// The overworld's generator, whose climate tints every dimension.
  const std::shared_ptr<const Generator>& climate() const { return welcome().climate; }

  // As of the last `receive`. Every call that sends something also receives.
  const Snapshot& state() const { return snapshot_; }
  const PlayerState& player() const { return snapshot_.self; }
  const std::string& dimension() const { return arrival_.dimension; }
  const std::optional<Vault>& vault() const { return arrival_.vault; }
  /// These two end when the player leaves the level.
  const World& world() const { return land_->world(); }
  LandView& land() { return *land_; }
  Aim aim() const { return find_aim(world(), player(), snapshot_.creatures, snapshot_.toys); }
  /// The one that gets every key, or null.
  Terminal* focused_terminal() { return terminals.focused(player().focus); }
  bool is_remote() const { return !welcome().server.empty(); }
  /// As of the last answer to actions::ListPlayers.
  const std::vector<ListedPlayer>& listed_players() const { return listed_players_; }
  /// The newest last, each with the `seconds` of the state when it was heard.
  const std::deque<std::pair<events::Said, double>>& chat() const { return chat_; }
  const Result<std::vector<Place>>& places() const { return places_; }
  Settings settings() const { return {preferences, snapshot_.rules}; }

  /// The movement and buttons, until the next call.
  void hold(const Input& input);
  void look(double yaw_degrees, double pitch_degrees);
  void choose_slot(int slot);

  /// `on_reply` is called from `receive`: for a job, perhaps some frames later; and never once the
  /// client has ended. Without it, a failure goes to `take_failure`.
  void act(Action action, OnReply on_reply = {}) {
    carry_out(Request{std::move(action)}, std::move(on_reply));
  }
  void carry_out(Result<Plan> plan, OnReply on_reply = {});
  /// Makes a plan once all that was queued before it has its reply, since it may need what those
  /// bring, and carries it out. Meanwhile jobs queue up behind it, so that all keep their order.
  void queue(MakePlan make_plan, OnReply on_reply);
  /// Each frame: starts what is queued, as its turn comes.
  void run_queued();
  /// Waits for all of it.
  void finish_queued();
  /// As `carry_out`, waiting for the reply. It goes before all that is queued.
  [[nodiscard]] Result<Reply> ask(Result<Plan> plan);
  /// Returns once everything, with all that was waiting, would survive a power cut. A remote server
  /// saves by itself, so for that it only waits for the answers.
  [[nodiscard]] Result<> save();
  /// Asks for the list, unless it has done so in the last second.
  void renew_listed_players();
  void set_places(const std::vector<Place>& places);
  /// Takes the preferences, and asks the server for each game rule that differs.
  [[nodiscard]] Result<> change_settings(const Settings& wanted);

  void receive();
  /// The same, after any jobs that can finish have. Like a tick, that may change the level.
  void poll();
  /// Lets one tick pass. It fails as `take_failure` does.
  [[nodiscard]] Result<> tick();
  /// Each frame, as World::update.
  [[nodiscard]] Result<> update_land(std::chrono::microseconds patience = {}) {
    return connection_->update_land(patience);
  }
  /// For an answer, or for the far side of a portal.
  bool is_waiting() const {
    return std::ranges::any_of(unanswered_, &Unanswered::is_awaited) ||
           (player().is_in_portal && snapshot_.connection_trouble.empty());
  }
  bool is_waiting_for_backup() const {
    return std::ranges::any_of(unanswered_, &Unanswered::is_backup);
  }
  void wait_for_server();
  /// If the connection has been lost, it waits a while for it to be made again.
  void wait_for_rejoining();
  /// For this level and each later one.
  void set_mesh_sink(std::shared_ptr<MeshSink> sink);

  // What has happened since each was last called.
  /// Of a portal, or of an action whose reply nobody waited for.
  [[nodiscard]] Result<> take_failure() { return std::exchange(failure_, {}); }
  std::string take_message() { return std::exchange(message_, {}); }
  std::optional<BlockPos> take_opened_sign() { return std::exchange(opened_sign_, {}); }
  /// Valid until the next `receive`. If nobody takes them, later ones are dropped.
  std::span<const SoundEvent> take_sounds() {
    return std::span(sounds_).first(std::exchange(sound_count_, 0));
  }

  /// Empty for a world in memory.
  const std::filesystem::path& world_path() const { return connection_->world_path(); }

  // The client's own, of which the server knows nothing.
  Preferences preferences;
  Terminals terminals;
  Clipboard clipboard;
  std::optional<CameraGlide> glide;
  /// Asked during `wait`, and while it waits for a remote server. If the answer is yes, that stops.
  std::function<bool()> is_interrupted = [] { return false; };
  double aspect = 1;  ///< Of the last picture.

 private:
  struct Unanswered {
    ActionId id = 0;
    std::function<Result<Reply>(Answer)> then;
    OnReply on_reply;
    bool is_backup = false;
    bool is_awaited = true;  ///< False for what the client asks by itself, in the background.
  };

  struct Queued {
    MakePlan make_plan;
    OnReply on_reply;
    bool is_undo = false;  ///< Or redo.
  };

  void start(Result<Plan> plan, OnReply on_reply);
  void send(Input input);
  void deliver(const Result<Reply>& reply, const OnReply& on_reply);
  void handle(const SoundEvent& sound);
  void handle(events::Answered& answered);
  void handle(events::Arrived& arrived);
  void handle(const events::SignOpened& sign) { opened_sign_ = sign.cell; }
  void handle(events::Told& told) { message_ = std::move(told.text); }
  void handle(events::Said& said);

  std::unique_ptr<Connection> connection_;
  GameContent content_;
  Result<std::vector<Place>> places_;
  Snapshot snapshot_;
  events::Arrived arrival_;
  std::shared_ptr<MeshSink> sink_;
  std::unique_ptr<LandView> land_;

  Input held_;
  ActionId last_action_ = 0;
  std::vector<Unanswered> unanswered_;
  std::list<Queued> queued_;
  bool awaits_queued_reply_ = false;
  std::vector<Event> events_;
  std::size_t next_event_ = 0;  // a handler may send, and so receive again

  std::vector<ListedPlayer> listed_players_;
  std::chrono::steady_clock::time_point listed_at_;
  std::deque<std::pair<events::Said, double>> chat_;

  Result<> failure_;
  std::string message_;
  std::optional<BlockPos> opened_sign_;
  std::array<SoundEvent, 32> sounds_;
  std::size_t sound_count_ = 0;
};

}  // namespace terrapin::game
