#include "client/app/interface.hpp"

namespace terrapin::game {

Interface::Interface(Renderer& renderer, IconSheet own_icons, UserFolders own_folders,
                     std::function<bool(const SDL_Event&)> may_start_typing)
    : folders(std::move(own_folders)),
      icons(std::move(own_icons)),
      canvas(renderer),
      tools(renderer, notices),
      text_input(std::move(may_start_typing)),
      renderer_(renderer) {}

void Interface::set_mode(Mode mode) {
  mode_ = mode;
  keyboard.is_open = ui.uses_pad && mode != Mode::playing;
  controls.release();
  SDL_SetRelativeMouseMode(has_focus && screens_.empty() ? SDL_TRUE : SDL_FALSE);
}

void Interface::open_console() {
  line.open();
  set_mode(Mode::typing);
}

void Interface::take_up_sign(Client& client) {
  if (const std::optional<BlockPos> cell = client.take_opened_sign();
      cell && mode_ == Mode::playing && screens_.empty()) {
    sign_ = *cell;
    set_mode(Mode::writing);
  }
}

bool Interface::is_typing(Client& client) const {
  return screens_.empty() ? mode_ != Mode::playing || client.focused_terminal() != nullptr
                          : ui.caret.has_value();
}

void Interface::open(Client& client, std::unique_ptr<Screen> screen) {
  notices.dismiss();
  if (!screens_.empty()) {
    screens_.back()->focus = ui.focus;
  }
  ui.focus = screen->focus;
  screens_.push_back(std::move(screen));
  swallows_text = true;
  set_mode(Mode::playing);
  client.act(actions::Autosave{});
}

void Interface::keep_screens(std::size_t count) {
  screens_.resize(count);
  ui.focus = screens_.empty() ? 0 : screens_.back()->focus;
  set_mode(Mode::playing);
}

void Interface::go_back() {
  keep_screens(std::max<std::size_t>(screens_.size(), 1) - 1);
}

void Interface::close_screens() {
  keep_screens(0);
}

MenuContext Interface::context(Client& client, const Press& press, double seconds) {
  return {client,       renderer_, icons,        worlds,          controls.pads, notices, tools,
          folders.data, requests,  map_texture_, worlds_texture_, press,         seconds};
}

}  // namespace terrapin::game
