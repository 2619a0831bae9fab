// What a terminal does with bytes and keys, by libvterm. For one thread at a time.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "terminal/output_filter.hpp"
#include "terrapin/voxel/voxel_model.hpp"

struct VTerm;

namespace terrapin::game {

/// What a terminal shows.
struct Page {
  static constexpr Colour paper = 0x0C1016;

  struct Cell {
    std::array<char32_t, 2> letters{};  ///< With one mark. The right half of a wide one has none.
    Colour ink = 0;
    Colour paper = Page::paper;
    bool bold = false;
    bool underlined = false;
    bool is_right_half = false;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  /// In UTF-8, without the blanks at their ends.
  std::vector<std::string> lines() const;

  int columns = 1;
  int rows = 0;
  std::vector<Cell> cells;
  int cursor = -1;  ///< Its cell, unless it is hidden.
};

struct Keystroke {
  enum class Key : std::uint8_t {
    letter,
    enter,
    tab,
    backspace,
    escape,
    up,
    down,
    left,
    right,
    insert,
    erase,
    home,
    end,
    page_up,
    page_down,
    function
  };

  Key key = Key::letter;
  char32_t value = 0;  ///< The letter, or the function key's number.
  bool shift = false;
  bool alt = false;
  bool control = false;
};

class Emulator {
 public:
  Emulator(int columns, int rows);
  Emulator(const Emulator&) = delete;
  Emulator& operator=(const Emulator&) = delete;

  /// Any bytes at all.
  void feed(std::string_view bytes);
  /// In brackets, if the program has asked for those; without control characters.
  void paste(std::string_view text);
  void press(const Keystroke& stroke);
  void resize(int columns, int rows);
  void read(Page& page) const;

  std::string outgoing;  ///< For the program: keys, and answers to its questions.

 private:
  void take_piece(std::string_view piece);
  void write(std::string_view bytes);
  std::pair<int, int> cursor() const;  // row and column

  std::unique_ptr<VTerm, void (*)(VTerm*)> terminal_;
  OutputFilter filter_{[this](std::string_view piece) { take_piece(piece); }};
  int marks_ = 0;  // letters in a row that have not moved the cursor
  bool shows_cursor_ = true;
};

}  // namespace terrapin::game
