// The keys that work on the selection and the clipboard, the selection's outline, and the preview
// of what is about to be pasted. It passes the rest on to the tool in hand.
#pragma once

#include "client/app/tool_in_hand.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

class BuildTools {
 public:
  BuildTools(Renderer& renderer, Notices& notices)
      : in_hand(renderer.mesh_sink(), notices), notices_(notices), preview_(renderer.mesh_sink()) {}

  /// False if it is none of theirs.
  bool act(Client& client, Control control);
  /// Into the clipboard, and from there to the player's aim.
  void take_file(Client& client, const std::filesystem::path& path);
  /// Asks for an edit, and says what it did.
  void edit(Client& client, Action action);
  void export_selection(Client& client, const std::filesystem::path& path);
  /// How many files that has written.
  int exports() const { return exports_; }

  /// The hands then neither dig nor build.
  bool is_placing() const { return pasted_ || in_hand.held() != nullptr; }
  /// Whether it has a use for the keys that change the speed of flight.
  bool takes_speed_keys() const {
    return pasted_ || (in_hand.held() != nullptr && in_hand.held()->has_height());
  }
  void take_tool(ToolKind kind);
  void put_away();

  void draw(Canvas& canvas, const Client& client, const Camera& camera, bool on_pad) const;
  void add_preview(const Client& client, Frame& frame);

  ToolInHand in_hand;

 private:
  void take_clipboard(Client& client);
  void hold_piece(const Client& client, Piece piece);
  void place_preview(Client& client);
  void copy_selection(Client& client);
  bool act_on_preview(Client& client, Control control);
  Box preview_box(const Client& client) const;

  Notices& notices_;
  StillMesh preview_;
  std::vector<DrawItem> items_;
  int lift_ = 0;
  int exports_ = 0;
  std::optional<Piece> pasted_;  // that the preview shows
  bool pastes_air_ = false;
};

}  // namespace terrapin::game
