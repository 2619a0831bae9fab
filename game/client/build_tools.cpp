#include "client/build_tools.hpp"

#include "client/hud/overlays.hpp"
#include "client/ui/key_labels.hpp"
#include "client/ui/widgets.hpp"
#include "sim/building/files.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr Rgba selected{110, 220, 255, 255};

// Keys and what they do, in a row over the hotbar.
void draw_legend(Canvas& canvas, const Game& game, bool on_pad, const Box& box,
                 std::initializer_list<std::pair<Action, std::string_view>> keys) {
  const BlockPos size = size_of(box);
  const Line head("{} × {} × {}", size.x, size.y, size.z);
  const auto lay_out = [&](glm::vec2 at, double opacity) {
    canvas.text(at, head, {faded(selected, opacity), from_left});
    at.x += canvas.measure(head).x + 16;
    for (const auto& [action, text] : keys) {
      const Line bound = action_label(game.settings.bindings, action, on_pad);
      if (const Line key = action == Action::previous_slot && !on_pad ? Line("Wheel") : bound;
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

void BuildTools::report(std::string_view verb, const Result<std::int64_t>& changed) {
  if (notices_.check(changed)) {
    notices_.say(Line("{} {} block{}", verb, *changed, *changed == 1 ? "" : "s"));
  }
}

void BuildTools::put_away() {
  preview_.clear();
  is_placing_ = false;
  lift_ = 0;
}

void BuildTools::take_clipboard(const Game& game) {
  const Volume& volume = game.workshop.clipboard->volume;
  notices_.check(preview_.build(*game.content.blocks, volume, volume.box()));
  is_placing_ = true;
}

void BuildTools::take_file(Game& game, const std::filesystem::path& path) {
  Result<Piece> piece = read_piece(game, path);
  if (!notices_.check(piece)) {
    return;
  }
  if (piece->volume.cells.empty()) {
    notices_.say("There is only air in that file", true);
    return;
  }
  if (!piece->stand_ins.empty()) {
    notices_.say(
        fmt::format("It has {}. `terrapin info` lists them.", describe(piece->stand_ins, 2)));
  }
  game.workshop.clipboard = std::move(*piece);
  take_clipboard(game);
}

// It stands on the aimed cell, and reaches away from the player.
Box BuildTools::preview_box(const Game& game) const {
  const Volume& volume = game.workshop.clipboard->volume;
  const glm::dvec3 ahead = look_direction(game.player.yaw_degrees, 0);
  const int along = std::abs(ahead.x) > std::abs(ahead.z) ? 0 : 2;
  BlockPos corner = point_far(game).before + BlockPos{0, lift_, 0};
  corner[along] -= ahead[along] < 0 ? volume.size[along] - 1 : 0;
  corner[2 - along] -= volume.size[2 - along] / 2;
  return volume.box() + corner;
}

bool BuildTools::act_on_preview(Game& game, Action action) {
  switch (action) {
    case Action::place:
    case Action::paste: {
      const Result<std::int64_t> changed =
          paste(game, *game.workshop.clipboard, preview_box(game).min);
      report("Placed", changed);
      if (changed) {
        put_away();
      }
      return true;
    }
    case Action::dig:
    case Action::pause:
      put_away();
      return true;
    case Action::pick:
    case Action::mark:
      game.workshop.clipboard->turn(*game.content.blocks);
      take_clipboard(game);
      return true;
    case Action::next_slot:
    case Action::previous_slot:
      lift_ += action == Action::next_slot ? -1 : 1;
      return true;
    default:
      return false;
  }
}

bool BuildTools::act(Game& game, Action action) {
  Workshop& shop = game.workshop;
  if (is_placing_ && act_on_preview(game, action)) {
    return true;
  }
  if ((action == Action::fill || action == Action::copy) && !shop.selection) {
    notices_.say("Mark the two corners of a box first", true);
  } else if (action == Action::mark) {
    shop.mark(point_far(game).cell);
  } else if (action == Action::unmark) {
    shop.selection.reset();
  } else if (action == Action::fill) {
    report("Filled", fill_box(game, *shop.selection, game.player.held()));
  } else if (action == Action::copy) {
    if (Result<Piece> piece = copy_box(game, *shop.selection); notices_.check(piece)) {
      shop.clipboard = std::move(*piece);
      put_away();
      notices_.say("Copied");
    }
  } else if (action == Action::paste) {
    shop.clipboard ? take_clipboard(game)
                   : notices_.say("Copy a box first, or drop a file on the window", true);
  } else if (action == Action::undo) {
    report("Undid", undo(game));
  } else if (action == Action::redo) {
    report("Redid", redo(game));
  } else {
    return false;
  }
  return true;
}

void BuildTools::draw(Canvas& canvas, const Game& game, const Camera& camera, bool on_pad) const {
  const Workshop& shop = game.workshop;
  const WorldPen pen(canvas, camera);
  if (is_placing_) {
    const Box box = preview_box(game);
    pen.box(box, accent, 2);
    draw_legend(canvas, game, on_pad, box,
                {{Action::place, "Place"},
                 {on_pad ? Action::pick : Action::mark, "Turn"},
                 {Action::previous_slot, "Raise"},
                 {Action::next_slot, "Lower"},
                 {Action::dig, "Cancel"}});
  } else if (shop.selection && shop.is_selecting) {
    const Box box = Box::between(shop.selection->min, point_far(game).cell);
    pen.box(box, faded(selected, 0.7), 2);
    draw_legend(canvas, game, on_pad, box,
                {{Action::mark, "Mark the other corner"},
                 {Action::unmark, "Cancel"},
                 {Action::tools, "Build menu"}});
  } else if (shop.selection) {
    pen.box(*shop.selection, selected, 2.5F);
    draw_legend(canvas, game, on_pad, *shop.selection,
                {{Action::fill, "Fill"},
                 {Action::copy, "Copy"},
                 {Action::paste, "Paste"},
                 {Action::undo, "Undo"},
                 {Action::unmark, "Unmark"},
                 {Action::tools, "More"}});
  }
}

void BuildTools::add_preview(const Game& game, Frame& frame) {
  if (is_placing_) {
    items_.assign(frame.terrain.begin(), frame.terrain.end());
    const BlockPos corner = preview_box(game).min;
    for (const DrawItem& item : preview_.items) {
      items_.push_back(item);
      items_.back().origin = item.origin + corner;
    }
    std::ranges::stable_partition(items_, [](const DrawItem& item) { return item.level == 0; });
    frame.terrain = items_;
  }
}

}  // namespace terrapin::game
