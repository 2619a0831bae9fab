// The game in a window. client.cpp runs the frames, client_input.cpp routes events, and
// client_picture.cpp draws.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "client/audio/speakers.hpp"
#include "client/hud/details.hpp"
#include "client/hud/hints.hpp"
#include "client/hud/hud.hpp"
#include "client/hud/loading.hpp"
#include "client/menus/screen.hpp"
#include "client/scene/scene_builder.hpp"
#include "client/ui/pad_keyboard.hpp"
#include "client/ui/text_input.hpp"
#include "client/window.hpp"
#include "client/window_quality.hpp"
#include "platform/user_files.hpp"
#include "sim/commands/console.hpp"

namespace terrapin::game {

inline constexpr std::string_view settings_file_name = "settings.toml";

/// Hears the console's replies, as a script would print them.
using ReplyListener = std::function<void(std::string_view)>;

class Client {
 public:
  /// It replaces `game` when the player opens another world; only after a failure can that be null.
  /// The window must outlive the game, whose meshes keep the GPU alive.
  [[nodiscard]] static Result<std::unique_ptr<Client>> create(std::unique_ptr<Game>& game,
                                                              Window& window, UserFolders folders,
                                                              ReplyListener on_reply);

  /// Until the player quits or something fails. It does not save.
  [[nodiscard]] Result<> run();
  /// Input, ticks, streaming and a picture, `seconds` after the last. While the game is idle and
  /// nothing changes, no picture.
  [[nodiscard]] Result<> frame(double seconds);

  const Ui& ui() const { return ui_; }
  const Renderer& renderer() const { return *renderer_; }
  const WindowQuality& quality() const { return quality_; }
  const TextInput& text_input() const { return text_input_; }
  bool is_quitting() const { return requests_.quits; }
  std::uint64_t pictures() const { return pictures_; }

  Notices notices;
  /// Said once the land has loaded, or it would be gone before the player looks.
  std::string first_warning;

 private:
  using Watch = std::chrono::steady_clock;
  /// Under any menus.
  enum class Mode : std::uint8_t { playing, typing, writing };

  Client(std::unique_ptr<Game>& game, Window& window, std::unique_ptr<Renderer> renderer,
         IconSheet icons, UserFolders folders, ReplyListener on_reply);

  void adopt_game();
  [[nodiscard]] Result<> switch_world(GameOptions options,
                                      const std::optional<std::string>& new_name);
  [[nodiscard]] Result<> carry_out_requests();
  bool is_idle() const;
  bool is_changing() const;
  bool is_typing() const;
  bool may_start_typing(const SDL_Event& event) const;
  [[nodiscard]] Result<> play_frame(double seconds);
  [[nodiscard]] Result<> survive_lack_of_memory(Result<> outcome);
  MenuContext context(const Press& press = {}, double seconds = 0);

  void set_mode(Mode mode);
  void open(std::unique_ptr<Screen> screen);
  void close_screens(std::size_t count);
  [[nodiscard]] Result<> handle_events(double seconds);
  [[nodiscard]] Result<> handle(const SDL_Event& event);
  [[nodiscard]] Result<> route(const SDL_Event& event, const Press& press);
  [[nodiscard]] Result<> handle_menu(const SDL_Event& event, const Press& press);
  void handle_terminal(Terminal& terminal, const SDL_Event& event, const Press& press);
  void handle_typing(const SDL_Event& event);
  void handle_writing(const SDL_Event& event);
  void handle_action(Action action);
  bool handle_anywhere(Action action);
  void turn_clock(Action action);
  void attend(bool leaves);
  void take_up_sign();
  void open_console();

  void draw_interface(const Camera& camera, const DrawList& terrain, double seconds);
  [[nodiscard]] Result<> draw(double seconds);
  [[nodiscard]] Result<> draw_curtain(std::string name);
  void save_screenshot(Frame picture);

  std::unique_ptr<Game>& game_;
  Window& window_;
  std::unique_ptr<Renderer> renderer_;
  UserFolders folders_;
  WorldList world_list_{folders_.data};
  ReplyListener on_reply_;
  WindowQuality quality_{renderer_->is_software()};
  SceneBuilder scene_builder_;
  Speakers speakers_;
  Controls controls_;
  BuildTools tools_{*renderer_, notices};
  std::optional<Console> console_;

  IconSheet icons_;
  Canvas canvas_{*renderer_};
  Ui ui_{canvas_};
  Hud hud_;
  Hints hints_;
  Loading loading_;
  Details details_;
  PadKeyboard keyboard_;
  ConsoleLine line_;
  TextInput text_input_{
      [this](const SDL_Event& event) { return game_ && may_start_typing(event); }};
  std::optional<TextureId> map_texture_;
  std::vector<std::unique_ptr<Screen>> screens_;  // the last shows
  MenuRequests requests_;

  BlockPos sign_;  // while writing
  Mode mode_ = Mode::playing;
  bool has_focus_ = true;
  bool swallows_text_ = false;  // of the key that opened a menu
  int lines_typed_ = 0;
  bool shows_trouble_ = false;
  int detail_cuts_ = 0;
  int pictures_owed_ = 1;
  std::uint64_t pictures_ = 0;
  Watch::time_point frame_start_;
  double unremembered_seconds_ = 0;
};

}  // namespace terrapin::game
