// What lies over the world in the window, and the state of its keys. The event router changes it,
// and the frame painter draws it.
#pragma once

#include "client/hud/hints.hpp"
#include "client/input/typing.hpp"
#include "client/menus/screen.hpp"
#include "client/ui/pad_keyboard.hpp"
#include "client/ui/text_input.hpp"
#include "platform/user_files.hpp"

namespace terrapin::game {

class Interface {
 public:
  /// Under any menus.
  enum class Mode : std::uint8_t { playing, typing, writing, chatting };

  /// `may_start_typing` is for TextInput.
  Interface(Renderer& renderer, IconSheet own_icons, UserFolders own_folders,
            std::function<bool(const SDL_Event&)> may_start_typing);

  Mode mode() const { return mode_; }
  /// It lets go of every key.
  void set_mode(Mode mode);
  void open_console();
  /// Starts writing on a sign that the player has just placed or clicked.
  void take_up_sign(Client& client);
  BlockPos sign() const { return sign_; }
  bool is_typing(Client& client) const;

  /// The menu that shows, or null.
  Screen* screen() const { return screens_.empty() ? nullptr : screens_.back().get(); }
  bool is_paused_by_menu() const { return screen() != nullptr && screen()->pauses(); }
  void open(Client& client, std::unique_ptr<Screen> screen);
  void go_back();
  void close_screens();
  MenuContext context(Client& client, const Press& press = {}, double seconds = 0);

  const UserFolders folders;
  const WorldList worlds{folders};
  IconSheet icons;
  Canvas canvas;
  Ui ui{canvas};
  Notices notices;
  Hints hints;
  Controls controls;
  BuildTools tools;
  PadKeyboard keyboard;
  ConsoleLine line;
  std::string chat_line;
  TextInput text_input;
  MenuRequests requests;
  bool has_focus = true;
  bool swallows_text = false;  ///< Of the key that opened a menu.
  int pictures_owed = 1;       ///< Even while the game is idle.

 private:
  void keep_screens(std::size_t count);

  Renderer& renderer_;
  std::optional<TextureId> map_texture_;
  std::optional<TextureId> worlds_texture_;
  std::vector<std::unique_ptr<Screen>> screens_;  // the last shows
  Mode mode_ = Mode::playing;
  BlockPos sign_;  // while writing
};

}  // namespace terrapin::game
