#include "client/ui/pad_keyboard.hpp"

#include "client/ui/widgets.hpp"

namespace terrapin::game {
namespace {

constexpr int columns = 12;
constexpr int letter_rows = 4;
constexpr std::array<std::string_view, 2> key_letters{
    "1234567890-="
    "qwertyuiop[]"
    "asdfghjkl;'\\"
    "zxcvbnm,./_`",
    "!@#$%^&*()_+"
    "QWERTYUIOP{}"
    "ASDFGHJKL:\"|"
    "ZXCVBNM<>?-~"};

struct NamedKey {
  std::string_view name;
  SDL_Keycode code;
};
constexpr std::array<NamedKey, columns> last_row{{{"Shift", SDLK_LSHIFT},
                                                  {"Ctrl", SDLK_LCTRL},
                                                  {"Esc", SDLK_ESCAPE},
                                                  {"Tab", SDLK_TAB},
                                                  {"Space", SDLK_SPACE},
                                                  {"←", SDLK_LEFT},
                                                  {"↑", SDLK_UP},
                                                  {"↓", SDLK_DOWN},
                                                  {"→", SDLK_RIGHT},
                                                  {"Erase", SDLK_BACKSPACE},
                                                  {"Enter", SDLK_RETURN},
                                                  {"Close", SDLK_CANCEL}}};

SDL_Event key_event(SDL_Keycode code, int modifiers = 0) {
  return {.key = {.type = SDL_KEYDOWN,
                  .keysym = {.scancode = SDL_GetScancodeFromKey(code),
                             .sym = code,
                             .mod = static_cast<Uint16>(modifiers)}}};
}

SDL_Event text_event(char letter) {
  return {.text = {.type = SDL_TEXTINPUT, .text = {letter}}};
}

}  // namespace

std::optional<SDL_Event> PadKeyboard::type(int row, int column) {
  if (row < letter_rows) {
    const char letter = key_letters[std::exchange(shifts_, false) ? 1 : 0][row * columns + column];
    return std::exchange(controls_, false) ? key_event(letter, KMOD_LCTRL) : text_event(letter);
  }
  switch (const SDL_Keycode code = last_row[column].code) {
    case SDLK_LSHIFT:
      shifts_ = !shifts_;
      return std::nullopt;
    case SDLK_LCTRL:
      controls_ = !controls_;
      return std::nullopt;
    case SDLK_CANCEL:
      is_open = false;
      return std::nullopt;
    case SDLK_SPACE:
      return text_event(' ');
    default:
      return key_event(code, std::exchange(shifts_, false) ? KMOD_LSHIFT : 0);
  }
}

std::optional<SDL_Event> PadKeyboard::press(int button) {
  constexpr std::array<std::pair<int, SDL_Keycode>, 6> shortcuts{
      {{SDL_CONTROLLER_BUTTON_X, SDLK_BACKSPACE},
       {SDL_CONTROLLER_BUTTON_Y, SDLK_SPACE},
       {SDL_CONTROLLER_BUTTON_B, SDLK_CANCEL},
       {SDL_CONTROLLER_BUTTON_START, SDLK_RETURN},
       {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDLK_LSHIFT},
       {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDLK_TAB}}};
  for (const auto& [shortcut, code] : shortcuts) {
    if (button == shortcut) {
      return type(letter_rows, static_cast<int>(std::ranges::find(last_row, code, &NamedKey::code) -
                                                last_row.begin()));
    }
  }
  const auto is = [&](SDL_GameControllerButton which) { return button == which ? 1 : 0; };
  const glm::ivec2 size(columns, letter_rows + 1);
  at_ = (at_ + size +
         glm::ivec2(is(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - is(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                    is(SDL_CONTROLLER_BUTTON_DPAD_DOWN) - is(SDL_CONTROLLER_BUTTON_DPAD_UP))) %
        size;
  return button == SDL_CONTROLLER_BUTTON_A ? type(at_.y, at_.x) : std::nullopt;
}

void PadKeyboard::draw(Canvas& canvas, bool at_top) const {
  constexpr glm::vec2 pitch(49, 31);
  const glm::vec2 size = pitch * glm::vec2(columns, letter_rows + 1) + glm::vec2(0, 20);
  const Rect board = Rect::around(
      {canvas.area().middle().x, at_top ? size.y / 2 + 16 : canvas.area().high.y - size.y / 2 - 16},
      size);
  canvas.fill(board.grown(8), {10, 17, 21, 255}, 12);
  for (int i = 0; i < columns * (letter_rows + 1); ++i) {
    const glm::ivec2 place(i % columns, i / columns);
    const Rect key =
        Rect{board.low + glm::vec2(place) * pitch, board.low + glm::vec2(place + 1) * pitch}.grown(
            -2);
    const bool is_letter = place.y < letter_rows;
    const bool is_held = !is_letter && place.x < 2 && (place.x == 0 ? shifts_ : controls_);
    draw_plate(canvas, key, {.focused = place == at_});
    canvas.text(key.middle(),
                is_letter ? key_letters[shifts_ ? 1 : 0].substr(i, 1) : last_row[place.x].name,
                {is_held ? accent : ink, centred, is_letter ? Type::body : Type::small});
  }
  canvas.text(
      board.at(0.5F, 1),
      "A types     X erases     Y space     LB shift     RB tab     Start enters     B closes",
      {faint_ink, {0.5F, 1}, Type::small});
}

}  // namespace terrapin::game
