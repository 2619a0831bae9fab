// One page of the menus, and what it works on.
#pragma once

#include <map>

#include "client/app/build_tools.hpp"
#include "client/app/world_list.hpp"
#include "client/hud/notices.hpp"
#include "client/input/controls.hpp"
#include "client/remote/known_servers.hpp"
#include "client/settings/setting_table.hpp"
#include "client/ui/icons.hpp"
#include "client/ui/widgets.hpp"

namespace terrapin::game {

class Screen;

/// What a screen asks for. It is done after the pass.
struct MenuRequests {
  std::unique_ptr<Screen> opens;
  bool goes_back = false;
  bool resumes = false;
  bool quits = false;
  bool opens_console = false;
  bool opens_chat = false;
  bool takes_screenshot = false;
  bool takes_world_picture = false;
  std::optional<WorldChoice> opens_world;
  std::optional<KnownServer> joins;
  std::optional<std::string> renames_world;  ///< The one that is open.
  std::map<std::string, std::string> saves_settings;
};

struct MenuContext {
  Client& client;
  Renderer& renderer;
  IconSheet& icons;
  const WorldList& worlds;
  const Gamepads& pads;
  Notices& notices;
  BuildTools& tools;
  const std::filesystem::path& data_folder;
  MenuRequests& requests;
  std::optional<TextureId>& map_texture;
  std::optional<TextureId>& worlds_texture;
  Press press;         ///< By this pass's event.
  double seconds = 0;  ///< Since the last frame, in a pass that draws.
};

class Screen {
 public:
  virtual ~Screen() = default;

  virtual void show(Ui& ui, MenuContext& context) = 0;
  virtual bool pauses() const { return true; }
  /// Whether it changes without being touched.
  virtual bool is_busy() const { return false; }
  /// How much of the left it keeps messages out of.
  virtual float covered_width() const { return 0; }
  /// It wants the left stick for itself.
  virtual bool takes_stick() const { return false; }
  /// It wants the next press, whatever that is.
  virtual bool is_listening() const { return false; }

  int focus = 0;
};

std::unique_ptr<Screen> make_pause_screen();
std::unique_ptr<Screen> make_worlds_screen(const MenuContext& context);
std::unique_ptr<Screen> make_saves_screen();
std::unique_ptr<Screen> make_history_screen();
std::unique_ptr<Screen> make_players_screen();
/// It opens the world to the network.
std::unique_ptr<Screen> make_invite_screen();
/// Without an invitation, it takes one from the clipboard.
std::unique_ptr<Screen> make_join_screen(const UserFolders& folders, std::string invitation = {});
std::unique_ptr<Screen> make_settings_screen();
std::unique_ptr<Screen> make_controls_screen();
std::unique_ptr<Screen> make_commands_screen(std::span<const CommandInfo> commands);
std::unique_ptr<Screen> make_inventory_screen(const MenuContext& context);
std::unique_ptr<Screen> make_build_screen(const MenuContext& context);
std::unique_ptr<Screen> make_map_screen(const Client& client);
std::unique_ptr<Screen> make_inspector_screen();

/// For the world over another game's save, unless that is the one that is open.
void ask_to_open_save(const Client& client, const WorldList& worlds,
                      const std::filesystem::path& save, Notices& notices, MenuRequests& requests);
/// The world's name, or the server's address.
std::string title_of(const Client& client);
/// Runs a server's command, and shows its sentence or its error.
void run_and_tell(MenuContext& context, std::vector<std::string> words,
                  std::function<void()> on_success = {});

/// A row for each of a panel's settings. Returns the one that the player is at.
const Setting* show_settings(Ui& ui, MenuContext& context, Panel page, Rect& rows, bool saves);
float height_of_settings(Panel page);
/// With `saves`, it also asks for all that has changed to go into the settings file.
void change_settings(MenuContext& context, const Settings& wanted, bool saves);

}  // namespace terrapin::game
