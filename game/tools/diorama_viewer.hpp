// The window in which a diorama or a file is turned round, cut open and exported.
#pragma once

#include "client/app/window.hpp"
#include "client/hud/notices.hpp"
#include "client/input/gamepads.hpp"
#include "client/ui/widgets.hpp"
#include "tools/stage.hpp"

namespace terrapin::game {

class DioramaViewer {
 public:
  /// All three must outlive it. The stage must be for the subject's blocks.
  DioramaViewer(const Translator& translator, Stage& stage, Window& window, Subject subject,
                double interface_scale);

  /// Until it is closed.
  [[nodiscard]] Result<> run();

 private:
  [[nodiscard]] Result<> pass(const SDL_Event* event);
  void steer(const SDL_Event& event);
  void show_panel(Rect panel);
  void show_recipe(Rect& rows);
  void show_cut(Rect& rows);
  void export_subject();
  [[nodiscard]] Result<> refresh();
  Box uncut() const;

  const Translator& translator_;
  Stage& stage_;
  Window& window_;
  Subject subject_;
  Volume volume_;
  Canvas canvas_{stage_.renderer()};
  Ui ui_{canvas_};
  Gamepads pads_;
  Notices notices_;
  Rect panel_;
  double interface_scale_;
  double cut_share_ = 0;
  float offset_ = 0;
  int cut_side_ = 0;
  int format_ = 0;
  bool is_orbiting_ = false;
  bool needs_making_ = false;
  bool needs_exporting_ = false;  // once the window has said so
  bool needs_meshing_ = true;
  bool quits_ = false;
};

}  // namespace terrapin::game
