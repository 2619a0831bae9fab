#include "terminal/emulator.hpp"

#include <fmt/format.h>
#include <vterm.h>

#include "platform/text.hpp"
#include "terrapin/base/line_reader.hpp"

namespace terrapin::game {
namespace {

// libvterm keeps all the marks on a letter, and goes through them again for each new one.
constexpr int most_marks = 8;

constexpr Colour plain_ink = 0xE4E8EE;
constexpr std::array<Colour, 16> palette{0x1A1F28, 0xF0564E, 0x58C860, 0xE8C050, 0x5898F8, 0xC878E8,
                                         0x48C8D0, 0xD0D4DC, 0x707888, 0xFF8078, 0x88F090, 0xFFE080,
                                         0x88B8FF, 0xE8A0FF, 0x80F0F0, 0xFFFFFF};

VTermColor to_vterm(Colour colour) {
  VTermColor converted{};
  vterm_color_rgb(&converted, static_cast<std::uint8_t>(colour >> 16),
                  static_cast<std::uint8_t>(colour >> 8), static_cast<std::uint8_t>(colour));
  return converted;
}

Page::Cell read_cell(const VTermScreen* screen, VTermPos pos) {
  VTermScreenCell found{};
  vterm_screen_get_cell(screen, pos, &found);
  const auto colour_of = [&](VTermColor colour) -> Colour {
    vterm_screen_convert_color_to_rgb(screen, &colour);
    return colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
  };
  // The palette is bright, to be read on black, so behind pale letters it is dimmed.
  if (VTERM_COLOR_IS_INDEXED(&found.bg) && found.bg.indexed.idx < 7 &&
      (colour_of(found.fg) & 0x808080) != 0) {
    found.bg = to_vterm(colour_of(found.bg) >> 1 & 0x7F7F7F);
  }
  const bool is_reversed = found.attrs.reverse != 0;
  const bool is_right_half = found.chars[0] == ~0U;
  const bool is_blank = is_right_half || found.chars[0] == 0;
  return {{is_blank ? 0 : found.chars[0], is_blank ? 0 : found.chars[1]},
          colour_of(is_reversed ? found.bg : found.fg),
          colour_of(is_reversed ? found.fg : found.bg),
          found.attrs.bold != 0,
          found.attrs.underline != 0,
          is_right_half};
}

}  // namespace

std::vector<std::string> Page::lines() const {
  std::vector<std::string> text(rows);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::string& line = text[i / columns];
    line.append(cells[i].letters[0] == 0 && !cells[i].is_right_half ? 1 : 0, ' ');
    for (const char32_t letter : cells[i].letters) {
      if (letter != 0) {
        append_utf8(line, letter);
      }
    }
  }
  for (std::string& line : text) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return text;
}

Emulator::Emulator(int columns, int rows) : terminal_(vterm_new(rows, columns), vterm_free) {
  static constexpr VTermScreenCallbacks callbacks{
      .settermprop = [](VTermProp property, VTermValue* value, void* own) {
        if (property == VTERM_PROP_CURSORVISIBLE) {
          static_cast<Emulator*>(own)->shows_cursor_ = value->boolean != 0;
        }
        return 1;
      }};
  vterm_set_utf8(terminal_.get(), 1);
  vterm_output_set_callback(
      terminal_.get(),
      [](const char* bytes, std::size_t count, void* own) {
        static_cast<Emulator*>(own)->outgoing.append(bytes, count);
      },
      this);
  VTermScreen* screen = vterm_obtain_screen(terminal_.get());
  VTermState* state = vterm_obtain_state(terminal_.get());
  const VTermColor ink = to_vterm(plain_ink);
  const VTermColor paper = to_vterm(Page::paper);
  vterm_state_set_default_colors(state, &ink, &paper);
  for (int i = 0; i < std::ssize(palette); ++i) {
    const VTermColor colour = to_vterm(palette[i]);
    vterm_state_set_palette_color(state, i, &colour);
  }
  vterm_screen_set_callbacks(screen, &callbacks, this);
  vterm_screen_enable_altscreen(screen, 1);
  vterm_screen_reset(screen, 1);
}

void Emulator::feed(std::string_view bytes) {
  filter_.feed(bytes);
}

void Emulator::write(std::string_view bytes) {
  vterm_input_write(terminal_.get(), bytes.data(), bytes.size());
}

std::pair<int, int> Emulator::cursor() const {
  VTermPos pos{};
  vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &pos);
  return {pos.row, pos.col};
}

void Emulator::take_piece(std::string_view piece) {
  const auto lead = static_cast<unsigned char>(piece.front());
  if (lead < 0x80) {
    marks_ = lead < ' ' ? marks_ : 0;
    write(piece);
    return;
  }
  if (marks_ == most_marks) {
    marks_ = 0;
    write(" ");
  }
  const std::pair before = cursor();
  write(piece);
  marks_ = cursor() == before ? marks_ + 1 : 0;
}

// An escape among the text could end the brackets early, and have the rest run as commands.
void Emulator::paste(std::string_view text) {
  vterm_keyboard_start_paste(terminal_.get());
  char last = 0;
  for (const char byte : text) {
    const bool is_line_end = byte == '\r' || (byte == '\n' && last != '\r');
    if (is_line_end || byte == '\t' ||
        (static_cast<unsigned char>(byte) >= ' ' && byte != '\x7F')) {
      outgoing += is_line_end ? '\r' : byte;
    }
    last = byte;
  }
  vterm_keyboard_end_paste(terminal_.get());
}

void Emulator::press(const Keystroke& stroke) {
  using Key = Keystroke::Key;
  constexpr std::array keys{
      VTERM_KEY_NONE,   VTERM_KEY_ENTER,  VTERM_KEY_TAB,      VTERM_KEY_BACKSPACE,
      VTERM_KEY_ESCAPE, VTERM_KEY_UP,     VTERM_KEY_DOWN,     VTERM_KEY_LEFT,
      VTERM_KEY_RIGHT,  VTERM_KEY_INS,    VTERM_KEY_DEL,      VTERM_KEY_HOME,
      VTERM_KEY_END,    VTERM_KEY_PAGEUP, VTERM_KEY_PAGEDOWN, VTERM_KEY_FUNCTION_0};
  // For these, libvterm would send codes that few programs know.
  if (stroke.key == Key::letter && stroke.control) {
    outgoing.append(stroke.alt ? 1 : 0, '\x1B').push_back(static_cast<char>(stroke.value & 31));
    return;
  }
  const bool takes_modifiers = stroke.key > Key::escape;
  const auto modifiers = static_cast<VTermModifier>(
      (stroke.shift && takes_modifiers ? VTERM_MOD_SHIFT : 0) | (stroke.alt ? VTERM_MOD_ALT : 0) |
      (stroke.control && takes_modifiers ? VTERM_MOD_CTRL : 0));
  if (stroke.key == Key::letter) {
    vterm_keyboard_unichar(terminal_.get(), stroke.value, modifiers);
  } else {
    vterm_keyboard_key(terminal_.get(),
                       static_cast<VTermKey>(keys[static_cast<int>(stroke.key)] + stroke.value),
                       modifiers);
  }
}

void Emulator::resize(int columns, int rows) {
  // As in xterm, the scrolling region ends. libvterm would keep one that lies off the new screen.
  const auto [row, column] = cursor();
  write(fmt::format("\x1B[?6l\x1B[r\x1B[{};{}H", row + 1, column + 1));
  vterm_set_size(terminal_.get(), rows, columns);
  write(clamp_cursor);
}

void Emulator::read(Page& page) const {
  vterm_get_size(terminal_.get(), &page.rows, &page.columns);
  page.cells.resize(page.rows * page.columns);
  for (int i = 0; i < std::ssize(page.cells); ++i) {
    page.cells[i] =
        read_cell(vterm_obtain_screen(terminal_.get()), {i / page.columns, i % page.columns});
  }
  const auto [row, column] = cursor();
  page.cursor = shows_cursor_ ? row * page.columns + column : -1;
}

}  // namespace terrapin::game
