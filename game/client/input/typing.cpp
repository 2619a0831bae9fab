#include "client/input/typing.hpp"

#include "client/commands/completion.hpp"
#include "client/ui/keyboard.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_choices_shown = 24;

SDL_Keycode key_of(const SDL_Event& event) {
  const SDL_Keycode key = event.type == SDL_KEYDOWN ? shortcut_key(event.key.keysym) : SDLK_UNKNOWN;
  return key == SDLK_KP_ENTER ? SDLK_RETURN : key;
}

}  // namespace

bool edit_text(std::string& text, const SDL_Event& event) {
  if (event.type == SDL_TEXTINPUT) {
    text += event.text.text;
  } else if (key_of(event) == SDLK_BACKSPACE && (event.key.keysym.mod & KMOD_CTRL) != 0) {
    text.clear();
  } else if (key_of(event) == SDLK_BACKSPACE) {
    const auto lead = std::ranges::find_if(text.rbegin(), text.rend(),
                                           [](char byte) { return (byte & 0xC0) != 0x80; });
    text.erase(lead == text.rend() ? text.begin() : std::prev(lead.base()), text.end());
  } else if (key_of(event) == SDLK_v && (event.key.keysym.mod & KMOD_CTRL) != 0) {
    text += std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get();
    std::erase(text, '\r');
  } else {
    return false;
  }
  return true;
}

bool type_on_sign(Client& client, BlockPos sign, const SDL_Event& event) {
  const SDL_Keycode key = key_of(event);
  std::string text(client.world().entity_at(sign));
  if (key == SDLK_RETURN && (event.key.keysym.mod & KMOD_SHIFT) != 0) {
    text += '\n';
  } else if (!edit_text(text, event)) {
    return key != SDLK_RETURN && key != SDLK_ESCAPE && event.type != SDL_MOUSEBUTTONDOWN &&
           event.type != SDL_CONTROLLERBUTTONDOWN;
  }
  client.act(actions::WriteSign{sign, std::move(text)});
  return true;
}

void ConsoleLine::open() {
  text_.clear();
  choices_.clear();
  recalled_ = history_.size();
}

void ConsoleLine::complete(const Console& console) {
  Completion found = complete_line(console, text_);
  text_ = std::move(found.line);
  const std::size_t count = found.choices.size() > 1 ? found.choices.size() : 0;
  choices_ = join(std::span(found.choices).first(std::min(count, most_choices_shown)), "  ");
  choices_ += count > most_choices_shown ? "  ..." : "";
}

bool ConsoleLine::handle(const Console& console, const SDL_Event& event) {
  const SDL_Keycode key = key_of(event);
  if (edit_text(text_, event)) {
    choices_.clear();
  } else if (key == SDLK_TAB) {
    complete(console);
  } else if ((key == SDLK_UP && recalled_ > 0) ||
             (key == SDLK_DOWN && recalled_ < history_.size())) {
    recalled_ = key == SDLK_UP ? recalled_ - 1 : recalled_ + 1;
    text_ = recalled_ < history_.size() ? history_[recalled_] : std::string();
  } else if (key == SDLK_RETURN && !text_.empty()) {
    std::erase(history_, text_);
    history_.push_back(text_);
  }
  return key == SDLK_RETURN;
}

}  // namespace terrapin::game
