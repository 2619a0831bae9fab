#include "client/app/build_tools.hpp"

#include "client/building/build_files.hpp"
#include "client/building/copying.hpp"
#include "client/hud/legend.hpp"
#include "client/ui/style.hpp"
#include "rules/building/pieces.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {

void BuildTools::edit(Client& client, Action action) {
  client.act(std::move(action), [this](const Result<Reply>& reply) {
    if (notices_.check(reply)) {
      notices_.say(reply->sentence);
    }
  });
}

void BuildTools::export_selection(Client& client, const std::filesystem::path& path) {
  client.carry_out(plan_export(client, client.player().selection.value(), path),
                   [this, path](const Result<Reply>& reply) {
                     if (notices_.check(reply)) {
                       notices_.say("Saved " + path.string());
                       ++exports_;
                     }
                   });
}

void BuildTools::copy_selection(Client& client) {
  client.carry_out(plan_copy(client, client.player().selection.value()),
                   [this](const Result<Reply>& reply) {
                     if (notices_.check(reply)) {
                       put_away();
                       notices_.say(reply->sentence);
                     }
                   });
}

// It goes away at once, so that a second click does not paste it twice; and comes back if it does
// not fit.
void BuildTools::place_preview(Client& client) {
  const actions::Paste paste{pasted_.value(), preview_box(client).min, pastes_air_};
  const int lift = lift_;
  put_away();
  client.act(paste, [this, &client, lift, piece = paste.piece](const Result<Reply>& reply) {
    if (notices_.check(reply)) {
      notices_.say(reply->sentence);
    } else {
      hold_piece(client, piece);
      lift_ = lift;
    }
  });
}

void BuildTools::put_away() {
  preview_.clear();
  pasted_.reset();
  lift_ = 0;
  in_hand.put_away();
}

void BuildTools::take_tool(ToolKind kind) {
  put_away();
  in_hand.take(kind);
}

void BuildTools::hold_piece(const Client& client, Piece piece) {
  in_hand.put_away();
  const Volume& volume = pasted_.emplace(std::move(piece)).volume;
  notices_.check(preview_.build(*client.content().blocks, volume, volume.box()));
}

void BuildTools::take_clipboard(Client& client) {
  const Result<const Clipping*> clipping = client.clipboard.get(client.content());
  if (notices_.check(clipping)) {
    *clipping != nullptr ? hold_piece(client, (*clipping)->piece)
                         : notices_.say("Copy a box first, or drop a file on the window", true);
  }
}

void BuildTools::take_file(Client& client, const std::filesystem::path& path) {
  Result<Clipping> clipping = client.clipboard.read_file(client.content(), path);
  if (!notices_.check(clipping)) {
    return;
  }
  if (clipping->piece.volume.cells.empty()) {
    notices_.say("There is only air in that file", true);
    return;
  }
  if (!clipping->stand_ins.empty()) {
    notices_.say(
        fmt::format("It has {}. `terrapin info` lists them.", describe(clipping->stand_ins, 2)));
  }
  std::ignore = client.clipboard.put(client.content(), std::move(*clipping));  // it has its file
  take_clipboard(client);
}

// It stands on the aimed cell, and reaches away from the player.
Box BuildTools::preview_box(const Client& client) const {
  const Volume& volume = pasted_.value().volume;
  const glm::dvec3 ahead = look_direction(client.player().yaw_degrees, 0);
  const int along = std::abs(ahead.x) > std::abs(ahead.z) ? 0 : 2;
  BlockPos corner = point_far(client.world(), client.player()).before + BlockPos{0, lift_, 0};
  corner[along] -= ahead[along] < 0 ? volume.size[along] - 1 : 0;
  corner[2 - along] -= volume.size[2 - along] / 2;
  return volume.box() + corner;
}

bool BuildTools::act_on_preview(Client& client, Control control) {
  switch (control) {
    case Control::place:
    case Control::paste:
      place_preview(client);
      return true;
    case Control::dig:
    case Control::pause:
      put_away();
      return true;
    case Control::pick:
    case Control::mark:
      hold_piece(client, turn_piece(*client.content().blocks, pasted_.value()));
      return true;
    case Control::fill:
    case Control::fly_faster:
      pastes_air_ = !pastes_air_;
      return true;
    case Control::next_slot:
    case Control::previous_slot:
      lift_ += control == Control::next_slot ? -1 : 1;
      return true;
    default:
      return false;
  }
}

bool BuildTools::act(Client& client, Control control) {
  const PlayerState& player = client.player();
  if (pasted_ ? act_on_preview(client, control) : in_hand.act(client, control)) {
    return true;
  }
  if ((control == Control::fill || control == Control::copy) && !player.selection) {
    notices_.say("Mark the two corners of a box first", true);
  } else if (control == Control::mark) {
    client.act(actions::Mark{point_far(client.world(), player).cell});
  } else if (control == Control::unmark) {
    client.act(actions::Mark{});
  } else if (control == Control::fill) {
    edit(client, actions::Fill{*player.selection, player.selected()});
  } else if (control == Control::copy) {
    copy_selection(client);
  } else if (control == Control::paste) {
    take_clipboard(client);
  } else if (control == Control::undo) {
    edit(client, actions::Undo{});
  } else if (control == Control::redo) {
    edit(client, actions::Redo{});
  } else {
    return false;
  }
  return true;
}

void BuildTools::draw(Canvas& canvas, const Client& client, const Camera& camera,
                      bool on_pad) const {
  const PlayerState& player = client.player();
  const WorldPen pen(canvas, camera);
  const auto tell = [&](const Box& box, std::initializer_list<LegendKey> keys) {
    const BlockPos size = size_of(box);
    if (in_hand.held() == nullptr) {
      draw_legend(canvas, client.preferences.bindings, on_pad,
                  Line("{} × {} × {}", size.x, size.y, size.z), keys);
    }
  };
  if (player.plane) {
    draw_mirror_plane(pen, *player.plane, player.body.position, faded(selection_colour, 0.45));
  }
  if (pasted_) {
    const Box box = preview_box(client);
    pen.box(box, accent, 2);
    tell(box, {{Control::place, "Place"},
               {on_pad ? Control::pick : Control::mark, "Turn"},
               {Control::previous_slot, "Raise or lower", Control::next_slot},
               {on_pad ? Control::fly_faster : Control::fill,
                pastes_air_ ? "With air: on" : "With air: off"},
               {Control::dig, "Cancel"}});
  } else if (player.selection && player.is_selecting) {
    const Box box =
        Box::between(player.selection->min, point_far(client.world(), client.player()).cell);
    pen.box(box, faded(selection_colour, 0.7), 2);
    tell(box, {{Control::mark, "Mark the other corner"},
               {Control::unmark, "Cancel"},
               {Control::tools, "Build menu"}});
  } else if (player.selection) {
    pen.box(*player.selection, selection_colour, 2.5F);
    tell(*player.selection, {{Control::fill, "Fill"},
                             {Control::copy, "Copy"},
                             {Control::paste, "Paste"},
                             {Control::undo, "Undo"},
                             {Control::unmark, "Unmark"},
                             {Control::tools, "More"}});
  }
  if (in_hand.held() != nullptr) {
    in_hand.draw(canvas, pen, client, on_pad);
  }
  if (player.is_masked) {
    canvas.text(canvas.area().at(1, 1) - glm::vec2(18, 30), "The mask is on",
                {.colour = selection_colour, .anchor = {1, 0.5F}, .shadow = true});
  }
}

void BuildTools::add_preview(const Client& client, Frame& frame) {
  if (is_placing()) {
    items_.assign(frame.terrain.begin(), frame.terrain.end());
    const BlockPos corner = pasted_ ? preview_box(client).min : in_hand.show(client);
    for (const DrawItem& item : (pasted_ ? preview_ : in_hand.preview()).items) {
      items_.push_back(item);
      items_.back().origin = item.origin + corner;
    }
    std::ranges::stable_partition(items_, [](const DrawItem& item) { return item.level == 0; });
    frame.terrain = items_;
  }
}

}  // namespace terrapin::game
