// The player's side of the workshop: its buttons, the selection's outline, and the preview of what
// is about to be pasted.
#pragma once

#include "client/hud/notices.hpp"
#include "client/scene/still_mesh.hpp"
#include "sim/game.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

class BuildTools {
 public:
  BuildTools(Renderer& renderer, Notices& notices)
      : notices_(notices), preview_(renderer.mesh_sink()) {}

  /// False if it is none of theirs.
  bool act(Game& game, Action action);
  /// Into the clipboard, and from there to the player's aim.
  void take_file(Game& game, const std::filesystem::path& path);
  /// Says what an edit did.
  void report(std::string_view verb, const Result<std::int64_t>& changed);

  /// The hands then neither dig nor build.
  bool is_placing() const { return is_placing_; }
  void put_away();

  void draw(Canvas& canvas, const Game& game, const Camera& camera, bool on_pad) const;
  void add_preview(const Game& game, Frame& frame);

 private:
  void take_clipboard(const Game& game);
  bool act_on_preview(Game& game, Action action);
  Box preview_box(const Game& game) const;

  Notices& notices_;
  StillMesh preview_;
  std::vector<DrawItem> items_;
  int lift_ = 0;
  bool is_placing_ = false;
};

}  // namespace terrapin::game
