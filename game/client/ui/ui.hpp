// Menus in immediate mode, for a mouse, a keyboard or a pad alone. A screen is run once for each
// event, and once more to be drawn; so however slow the frames are, no click is lost or misplaced.
#pragma once

#include <SDL.h>

#include <string>

#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"

namespace terrapin::game {

/// What is being done to one widget.
struct Touch {
  bool focused = false;
  bool hovered = false;
  bool pressed = false;
  bool dragged = false;  ///< From the press until the button is let go.
  int step = 0;          ///< Left or right, if it asked for those.
};

class Ui {
 public:
  explicit Ui(Canvas& own_canvas) : canvas(own_canvas) {}

  /// `points_a_unit` turns the window's coordinates into the canvas's. Without an event, the pass
  /// only draws.
  void begin(const SDL_Event* event = nullptr, float points_a_unit = 1);
  /// Moves the focus, if the event asked for that and no widget took it.
  void end();

  /// Makes a rectangle something that can be focused and pressed. Widgets are told apart by their
  /// order.
  Touch touch(Rect rect, std::string_view name, bool takes_steps = false);
  /// Clips what follows, and returns where all of its content lies. It follows the focus.
  Rect begin_scroll(Rect window, float content_height, float& offset);
  void end_scroll();

  /// Null in a pass that only draws.
  const SDL_Event* event() const { return event_; }
  SDL_Keycode key() const;
  /// Each is true once for an event.
  bool take_back();
  int take_page_step();
  float take_wheel(Rect over);

  int next_widget() const { return static_cast<int>(widgets_.size()); }
  /// Of the last pass.
  std::optional<Rect> locate(std::string_view name) const;
  std::string_view focused_name() const;
  /// How often a screen has been laid out.
  std::uint64_t passes() const { return passes_; }
  bool is_dragging() const { return dragged_ >= 0; }

  Canvas& canvas;
  glm::vec2 pointer{-1};
  int focus = 0;
  std::optional<glm::vec2> caret;  ///< Where typing would go, in the last pass.
  bool uses_pad = false;
  bool wants_keyboard = false;  ///< A field was pressed with a pad.

 private:
  struct Widget {
    Rect rect;
    std::string name;
    bool scrolls = false;
  };

  void read(const SDL_Event& event, float points_a_unit);
  void read_key(const SDL_Keysym& key);
  void read_pad(int button);
  void move_focus();

  const SDL_Event* event_ = nullptr;
  std::vector<Widget> widgets_;
  std::optional<Rect> window_;  // while scrolling
  float* offset_ = nullptr;
  glm::ivec2 move_{0};
  int cycle_ = 0;
  int page_step_ = 0;
  float wheel_ = 0;
  int dragged_ = -1;
  std::uint64_t passes_ = 0;
  bool clicks_ = false;
  bool accepts_ = false;
  bool backs_ = false;
  bool points_ = false;  // the mouse was used last
  bool reveals_focus_ = false;
};

}  // namespace terrapin::game
