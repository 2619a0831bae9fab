#include "client/app/build_tools.hpp"

#include "client/build_files.hpp"
#include "client/copying.hpp"
#include "client/hud/overlays.hpp"
#include "client/ui/key_labels.hpp"
#include "client/ui/widgets.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr Rgba selected{110, 220, 255, 255};

// Keys and what they do, in a row over the hotbar.
void draw_legend(Canvas& canvas, const Client& client, bool on_pad, const Box& box,
                 std::initializer_list<std::pair<Control, std::string_view>> keys) {
  const BlockPos size = size_of(box);
  const Line head("{} × {} × {}", size.x, size.y, size.z);
  const auto lay_out = [&](glm::vec2 at, double opacity) {
    canvas.text(at, head, {faded(selected, opacity), from_left});
    at.x += canvas.measure(head).x + 16;
    for (const auto& [control, text] : keys) {
      const Line bound = control_label(client.preferences.bindings, control, on_pad);
      if (const Line key = control == Control::previous_slot && !on_pad ? Line("Wheel") : bound;
          !std::string_view(key).empty()) {
        at.x += draw_keycap(canvas, at, key, opacity) + 6;
        canvas.text(at, text, {faded(ink, opacity), from_left, Type::small});
        at.x += canvas.measure(text, Type::small).x + 14;
      }
    }
    return at.x;
  };
  const Rect card =
      Rect::around(canvas.area().at(0.5F, 1) - glm::vec2(0, 128), {lay_out({}, 0) + 12, 34});
  canvas.fill(card, smoke, 9);
  lay_out(card.at(0, 0.5F) + glm::vec2(12, 0), 1);
}

}  // namespace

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
                       notices_.say("Copied");
                     }
                   });
}

// It goes away at once, so that a second click does not paste it twice; and comes back if it does
// not fit.
void BuildTools::place_preview(Client& client) {
  const actions::Paste paste{client.clipboard.clipping->piece, preview_box(client).min};
  const int lift = lift_;
  put_away();
  client.act(paste, [this, &client, lift](const Result<Reply>& reply) {
    if (notices_.check(reply)) {
      notices_.say(reply->sentence);
    } else {
      take_clipboard(client);
      lift_ = lift;
    }
  });
}

void BuildTools::put_away() {
  preview_.clear();
  is_placing_ = false;
  lift_ = 0;
}

void BuildTools::take_clipboard(const Client& client) {
  const Volume& volume = client.clipboard.clipping->piece.volume;
  notices_.check(preview_.build(*client.content().blocks, volume, volume.box()));
  is_placing_ = true;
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
  client.clipboard.clipping = std::move(*clipping);
  take_clipboard(client);
}

// It stands on the aimed cell, and reaches away from the player.
Box BuildTools::preview_box(const Client& client) const {
  const Volume& volume = client.clipboard.clipping->piece.volume;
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
      client.clipboard.clipping->turn(*client.content().blocks);
      take_clipboard(client);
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
  if (is_placing_ && act_on_preview(client, control)) {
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
    client.clipboard.clipping
        ? take_clipboard(client)
        : notices_.say("Copy a box first, or drop a file on the window", true);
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
  if (is_placing_) {
    const Box box = preview_box(client);
    pen.box(box, accent, 2);
    draw_legend(canvas, client, on_pad, box,
                {{Control::place, "Place"},
                 {on_pad ? Control::pick : Control::mark, "Turn"},
                 {Control::previous_slot, "Raise"},
                 {Control::next_slot, "Lower"},
                 {Control::dig, "Cancel"}});
  } else if (player.selection && player.is_selecting) {
    const Box box =
        Box::between(player.selection->min, point_far(client.world(), client.player()).cell);
    pen.box(box, faded(selected, 0.7), 2);
    draw_legend(canvas, client, on_pad, box,
                {{Control::mark, "Mark the other corner"},
                 {Control::unmark, "Cancel"},
                 {Control::tools, "Build menu"}});
  } else if (player.selection) {
    pen.box(*player.selection, selected, 2.5F);
    draw_legend(canvas, client, on_pad, *player.selection,
                {{Control::fill, "Fill"},
                 {Control::copy, "Copy"},
                 {Control::paste, "Paste"},
                 {Control::undo, "Undo"},
                 {Control::unmark, "Unmark"},
                 {Control::tools, "More"}});
  }
}

void BuildTools::add_preview(const Client& client, Frame& frame) {
  if (is_placing_) {
    items_.assign(frame.terrain.begin(), frame.terrain.end());
    const BlockPos corner = preview_box(client).min;
    for (const DrawItem& item : preview_.items) {
      items_.push_back(item);
      items_.back().origin = item.origin + corner;
    }
    std::ranges::stable_partition(items_, [](const DrawItem& item) { return item.level == 0; });
    frame.terrain = items_;
  }
}

}  // namespace terrapin::game
