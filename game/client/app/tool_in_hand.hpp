// The build tool that the player holds: its buttons, its held strokes and its preview.
#pragma once

#include "client/building/tool.hpp"
#include "client/hud/notices.hpp"
#include "client/hud/overlays.hpp"
#include "client/scene/still_mesh.hpp"

namespace terrapin::game {

class ToolInHand {
 public:
  ToolInHand(std::shared_ptr<MeshSink> sink, Notices& notices);

  /// It is as they last set it.
  void take(ToolKind kind);
  void put_away();
  /// Null if they hold none.
  const Tool* held() const { return held_; }

  /// False if it is not the tool's.
  bool act(Client& client, Control control);
  /// Each frame: a brush goes on while its button is down.
  void advance(Client& client, bool is_button_down, double seconds);

  void draw(Canvas& canvas, const WorldPen& pen, const Client& client, bool on_pad) const;
  /// Brings the preview up to date, and gives its lowest corner.
  BlockPos show(const Client& client);
  const StillMesh& preview() const { return preview_; }

  /// Those that the tools build with; without any, the one in hand.
  MixedSlots mixed_slots{};

 private:
  // All that the preview was made from.
  struct Shown {
    Tool tool;
    BlockPos size;
    BlockPos from_anchor;
    std::optional<Box> selection;
    Hotbar hotbar;
    int slot = 0;
    MixedSlots mixed_slots;

    friend bool operator==(const Shown&, const Shown&) = default;
  };

  void click(Client& client);
  void run(Client& client, const Target& target);

  Notices& notices_;
  std::vector<Tool> tools_;  // by kind
  Tool* held_ = nullptr;
  StillMesh preview_;
  std::optional<Shown> shown_;
  double seconds_to_stroke_ = 0;
  bool awaits_reply_ = false;
};

/// A part of it, around a point.
void draw_mirror_plane(const WorldPen& pen, const MirrorPlane& plane, const glm::dvec3& near,
                       Rgba colour);

}  // namespace terrapin::game
