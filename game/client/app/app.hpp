// The game in a window: it runs the frames, and opens another world when a menu asks for that.
#pragma once

#include "client/app/event_router.hpp"
#include "client/app/frame_painter.hpp"
#include "client/audio/speakers.hpp"

namespace terrapin::game {

inline constexpr std::string_view settings_file_name = "settings.toml";

/// Starts a server for a world, and joins it. The client knows no server, so its program lends
/// this.
using OpenWorld =
    std::function<Result<std::unique_ptr<Client>>(const WorldChoice&, const Settings&)>;

struct AppOptions {
  UserFolders folders;
  OpenWorld open_world;
  ReplyListener on_reply = [](std::string_view) {};
  GameRules own_rules;  ///< For the player's own worlds, if they start on a server.
  /// Asked each frame for what other threads have to tell the player.
  std::function<std::optional<std::string>()> take_note = [] { return std::nullopt; };
};

class App {
 public:
  /// The window must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<App>> create(std::unique_ptr<Client> client,
                                                           Window& window, AppOptions options);
  /// Use `create`.
  App(std::unique_ptr<Client> client, Window& window, std::unique_ptr<Renderer> renderer,
      IconSheet icons, AppOptions options);

  /// Until the player quits or something fails; or goes to a world that has other packs, which
  /// needs another App. It does not save.
  [[nodiscard]] Result<> run();
  /// Input, ticks, streaming and a picture, `seconds` after the last. While the game is idle and
  /// nothing changes, no picture.
  [[nodiscard]] Result<> frame(double seconds);

  /// After all that the player has asked for has been done.
  [[nodiscard]] Result<> save();

  /// Another takes its place when the player opens another world. Only after a failure can it be
  /// null.
  Client* client() const { return client_.get(); }
  /// For that other App; or null.
  std::unique_ptr<Client> take_next_client() { return std::move(next_client_); }
  Interface& interface() { return interface_; }
  FramePainter& painter() { return painter_; }
  const Renderer& renderer() const { return *renderer_; }

 private:
  using Watch = FramePainter::Watch;

  void adopt_client();
  [[nodiscard]] Result<> switch_world(WorldChoice choice,
                                      const std::optional<std::string>& new_name);
  [[nodiscard]] Result<> join(const KnownServer& server);
  Settings own_settings();
  void close_world();
  void move_to(std::unique_ptr<Client> next);
  [[nodiscard]] Result<> carry_out_requests();
  [[nodiscard]] Result<> handle_events(double seconds);
  void tell_news();
  bool is_idle() const;
  bool is_changing() const;
  [[nodiscard]] Result<> play_frame(double seconds, Watch::time_point start);
  [[nodiscard]] Result<> survive_lack_of_memory(Result<> outcome);

  Window& window_;
  std::unique_ptr<Renderer> renderer_;
  std::unique_ptr<Client> client_;
  std::unique_ptr<Client> next_client_;
  std::vector<std::string> packs_;  // that the renderer was made for
  GameRules own_rules_;
  OpenWorld open_world_;
  ReplyListener on_reply_;
  std::function<std::optional<std::string>()> take_note_;
  Interface interface_;
  FramePainter painter_{*renderer_, window_, interface_};
  Speakers speakers_;
  // These two are made anew for each client.
  std::optional<Console> console_;
  std::optional<EventRouter> router_;
};

}  // namespace terrapin::game
