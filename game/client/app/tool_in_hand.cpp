#include "client/app/tool_in_hand.hpp"

#include <numbers>
#include "client/hud/legend.hpp"
#include "client/ui/style.hpp"

namespace terrapin::game {
namespace {

// The first wait is longer, so that one click is one stroke.
constexpr double first_stroke_seconds = 0.35;
constexpr double stroke_seconds = 0.12;
constexpr int most_tool_height = 256;
constexpr int ring_points = 64;

// Of the first solid cell from above, within so many of the one given.
double find_top(BlockCursor& cursor, BlockPos cell, int cells) {
  for (int y = cell.y + cells; y >= cell.y - cells; --y) {
    if (cursor.blocks().traits(cursor.at({cell.x, y, cell.z}).block).opaque()) {
      return y + 1;
    }
  }
  return cell.y + 1;
}

// It lies on the land, but for the level that `flatten` works to.
void draw_brush_ring(const WorldPen& pen, const World& world, const Tool& tool, BlockPos middle) {
  BlockCursor cursor(world);
  const auto point = [&](int index) {
    const double angle = 2 * std::numbers::pi * index / ring_points;
    glm::dvec3 at = corner_of(middle) + 0.5 +
                    glm::dvec3(std::cos(angle), 0, std::sin(angle)) * (tool.size + 0.5);
    at.y = tool.kind == ToolKind::flatten ? tool.anchor.value_or(middle).y + 1
                                          : find_top(cursor, cell_of(at), tool.size + 2);
    return at;
  };
  for (int index = 0; index < ring_points; ++index) {
    pen.line(point(index), point(index + 1), accent, 2.5F);
  }
}

std::string_view name_click(const Tool& tool, const PlayerState& player) {
  if (tool.takes_two_clicks() || tool.kind == ToolKind::select) {
    const bool has_begun = tool.kind == ToolKind::select ? player.is_selecting && player.selection
                                                         : tool.anchor.has_value();
    if (tool.kind == ToolKind::roof) {
      return has_begun ? "The far corner" : "A wall's top corner";
    }
    return has_begun ? "The other end" : "Start here";
  }
  if (tool.needs_selection()) {
    return player.selection ? "The way you face" : "Select a box first";
  }
  return tool.is_brush() ? "Hold to brush" : "Place";
}

std::string_view name_mix(const Tool& tool, const MixedSlots& slots) {
  const auto count = std::ranges::count(slots, true);
  const bool builds = tool.is_round() || tool.kind == ToolKind::paint ||
                      (tool.takes_two_clicks() && tool.kind != ToolKind::roof);
  if (!builds || count == 0) {
    return "";
  }
  return count == 1 && slots.back() ? " of air" : " of the mix";
}

}  // namespace

void draw_mirror_plane(const WorldPen& pen, const MirrorPlane& plane, const glm::dvec3& near,
                       Rgba colour) {
  constexpr int reach = 12;
  const int along = 2 - plane.axis;
  const auto point = [&](int across, int up) {
    glm::dvec3 at = corner_of(cell_of(near));
    at[plane.axis] = (static_cast<double>(plane.sum) + 1) / 2;
    at[along] += across;
    at.y += up;
    return at;
  };
  for (int step = -reach; step <= reach; step += 4) {
    pen.line(point(step, 0), point(step, 8), colour, 1.5F);
  }
  for (const int up : {0, 4, 8}) {
    pen.line(point(-reach, up), point(reach, up), colour, 1.5F);
  }
}

ToolInHand::ToolInHand(std::shared_ptr<MeshSink> sink, Notices& notices)
    : notices_(notices), preview_(std::move(sink)) {
  for (int kind = 0; kind < tool_kind_count; ++kind) {
    tools_.emplace_back(static_cast<ToolKind>(kind));
  }
}

void ToolInHand::take(ToolKind kind) {
  put_away();
  held_ = &tools_[static_cast<int>(kind)];
  held_->anchor.reset();
}

void ToolInHand::put_away() {
  held_ = nullptr;
  preview_.clear();
  shown_.reset();
  awaits_reply_ = false;
}

void ToolInHand::run(Client& client, const Target& target) {
  Result<std::vector<std::string>> words =
      held_->command(client, target, pattern_of(client, mixed_slots));
  if (!notices_.check(words)) {
    return;
  }
  awaits_reply_ = true;
  client.act(actions::RunCommand{std::move(*words)},
             [this, tool = held_](const Result<Reply>& reply) {
               awaits_reply_ = false;
               shown_.reset();
               if (!notices_.check(reply)) {
                 tool->anchor.reset();
               } else if (!tool->is_brush()) {
                 notices_.say(reply->sentence);
               }
             });
}

void ToolInHand::click(Client& client) {
  Tool& tool = *held_;
  const Target target = tool.aim(client);
  if (tool.kind == ToolKind::select) {
    client.act(actions::Mark{target.cell});
    return;
  }
  if (tool.takes_two_clicks() && !tool.anchor) {
    tool.anchor = target.cell;
    return;
  }
  tool.anchor = tool.is_brush() ? std::nullopt : tool.anchor;
  run(client, target);
  tool.anchor = tool.is_brush() ? std::optional(target.cell) : std::nullopt;
  seconds_to_stroke_ = first_stroke_seconds;
  for (Tool& each : tools_) {
    each.tower = tool.kind == ToolKind::cylinder ? target.box : each.tower;
  }
  if (tool.kind == ToolKind::plane) {
    put_away();
  }
}

bool ToolInHand::act(Client& client, Control control) {
  if (held_ == nullptr) {
    return false;
  }
  Tool& tool = *held_;
  const ToolTraits& traits = traits_of(tool.kind);
  switch (control) {
    case Control::place:
      click(client);
      return true;
    case Control::dig:
    case Control::pause:
      tool.anchor ? tool.anchor.reset() : put_away();
      return true;
    case Control::pick:
      tool.has_option = !tool.has_option && !traits.option.empty();
      if (traits.option.empty()) {
        client.act(actions::Press{actions::Press::Button::pick});
      }
      return true;
    case Control::next_slot:
    case Control::previous_slot: {
      const bool is_more = control == Control::previous_slot;
      tool.size = std::clamp(tool.size + (is_more ? 1 : -1), traits.least_size, traits.most_size);
      return true;
    }
    case Control::fly_faster:
    case Control::fly_slower:
      tool.height =
          std::clamp(tool.height + (control == Control::fly_faster ? 1 : -1), 1, most_tool_height);
      return tool.has_height();
    default:
      return false;
  }
}

void ToolInHand::advance(Client& client, bool is_button_down, double seconds) {
  if (held_ == nullptr || !held_->is_brush() || !held_->anchor) {
    return;
  }
  seconds_to_stroke_ -= seconds;
  if (!is_button_down) {
    held_->anchor.reset();
  } else if (seconds_to_stroke_ <= 0 && !awaits_reply_) {
    seconds_to_stroke_ = stroke_seconds;
    run(client, held_->aim(client));
  }
}

BlockPos ToolInHand::show(const Client& client) {
  const PlayerState& player = client.player();
  const Target target = held_->aim(client);
  const Shown wanted{
      *held_,           size_of(target.box), target.cell - held_->anchor.value_or(target.cell),
      player.selection, player.hotbar,       player.slot,
      mixed_slots};
  if (std::exchange(shown_, wanted) != wanted) {
    preview_.clear();
    if (const std::optional<Volume> volume =
            held_->foresee(client, target, pattern_of(client, mixed_slots))) {
      notices_.check(preview_.build(*client.content().blocks, *volume, volume->box()));
    }
  }
  return target.box.min;
}

void ToolInHand::draw(Canvas& canvas, const WorldPen& pen, const Client& client,
                      bool on_pad) const {
  const Tool& tool = *held_;
  const ToolTraits& traits = traits_of(tool.kind);
  const Target target = tool.aim(client);
  const int axis = axis_of(target.way);
  if (tool.is_brush()) {
    draw_brush_ring(pen, client.world(), tool, target.cell);
  } else if (tool.kind == ToolKind::plane) {
    draw_mirror_plane(pen, {axis, std::int64_t{2} * target.cell[axis] + (tool.has_option ? 1 : 0)},
                      corner_of(target.cell), accent);
  } else if (tool.kind == ToolKind::mirror && !target.box.empty()) {
    Box middle = target.box;
    const int half = (size_of(middle)[axis] - 1) / 2;
    middle.min[axis] += half;
    middle.max[axis] -= half;
    pen.box(middle, accent, 2);
  } else if (!target.box.empty()) {
    pen.box(target.box, accent, 2);
  }
  const BlockPos size = size_of(target.box);
  const Line head = tool.anchor && !tool.is_brush()
                        ? Line("{}  {} × {} × {}", traits.name, size.x, size.y, size.z)
                        : Line("{}{}", traits.name, name_mix(tool, mixed_slots));
  const Line sized("{} {}", traits.size_name, tool.size);
  const Line high("Height {}", tool.height);
  const Line option("{}: {}", traits.option, tool.has_option ? "on" : "off");
  const auto only_if = [](bool shows, std::string_view text) { return shows ? text : ""; };
  draw_legend(
      canvas, client.preferences.bindings, on_pad, head,
      {{Control::place, name_click(tool, client.player())},
       {Control::previous_slot, only_if(!traits.size_name.empty(), sized), Control::next_slot},
       {Control::fly_faster, only_if(tool.has_height(), high), Control::fly_slower},
       {Control::pick, only_if(!traits.option.empty(), option)},
       {Control::dig, tool.anchor && !tool.is_brush() ? "Cancel" : "Put away"}});
}

}  // namespace terrapin::game
