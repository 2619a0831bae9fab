#include "server/local_connection.hpp"

#include <thread>
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

Welcome make_welcome(const Server& server, const Player& player) {
  Welcome welcome{.content = server.content(),
                  .recipe = server.file().recipe(),
                  .climate = server.overworld(),
                  .commands = describe_server_commands(),
                  .places = read_places(server.file(), player.name)};
  for (const Dimension& dimension : server.levels.dimensions.all()) {
    welcome.dimensions.push_back(dimension.name);
  }
  welcome.packs.assign(server.packs().begin(), server.packs().end());
  welcome.base = server.base() ? server.base()->path() : "";
  return welcome;
}

class LocalConnection final : public Connection {
 public:
  LocalConnection(std::shared_ptr<Server> server, Session& session)
      : server_(std::move(server)),
        session_(session),
        welcome_(make_welcome(*server_, session.player)) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): fmt throws for a bad precision; none is given
  ~LocalConnection() override { server_->leave(session_); }
  LocalConnection(const LocalConnection&) = delete;
  LocalConnection& operator=(const LocalConnection&) = delete;

  const Welcome& welcome() const override { return welcome_; }

  void send(const Input& input) override { session_.take(input); }
  void send(ActionId id, Action action) override { session_.take(id, std::move(action)); }

  void receive(Snapshot& snapshot, std::vector<Event>& events) override {
    session_.write_snapshot(snapshot);
    std::ranges::move(session_.player.events, std::back_inserter(events));
    session_.player.events.clear();
  }

  std::unique_ptr<LandView> view_land() override {
    const std::shared_ptr<Level>& level = session_.player.level;
    return std::make_unique<LandView>(std::shared_ptr<World>(level, &level->world()),
                                      session_.viewer_id);
  }

  void tick() override { server_->tick(); }
  void finish_jobs() override { server_->finish_jobs(); }
  // A job that needs land which fails to load gets that failure as its answer.
  void wait_a_moment() override {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::ignore = server_->update_land();
  }
  Result<> update_land(std::chrono::microseconds patience) override {
    return server_->update_land(patience);
  }

  const std::filesystem::path& world_path() const override { return server_->path(); }

 private:
  std::shared_ptr<Server> server_;
  Session& session_;
  Welcome welcome_;
};

}  // namespace

Result<std::unique_ptr<Connection>> connect_locally(std::shared_ptr<Server> server,
                                                    const JoinOptions& options) {
  const Result<Session*> session = server->join(options);
  if (!session) {
    return fail(session.error());
  }
  return std::make_unique<LocalConnection>(std::move(server), **session);
}

}  // namespace terrapin::game
