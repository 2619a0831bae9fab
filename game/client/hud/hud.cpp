#include "client/hud/hud.hpp"

#include <glm/common.hpp>

#include "client/hud/notices.hpp"
#include "client/ui/key_labels.hpp"
#include "client/ui/widgets.hpp"
#include "rules/blocks/special_block.hpp"
#include "rules/creatures/creature.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {
namespace {

constexpr float margin = 14;
constexpr int most_commands_shown = 5;

void draw_prompt(Canvas& canvas, glm::vec2 middle, std::string_view key, std::string_view text) {
  const float width = canvas.measure(key, Type::small).x + 22 + canvas.measure(text).x;
  const glm::vec2 start = middle - glm::vec2(width / 2, 0);
  canvas.fill(Rect::around(middle, {width + 16, 30}), smoke, 8);
  canvas.text(start + glm::vec2(draw_keycap(canvas, start, key) + 8, 0), text,
              {.anchor = from_left});
}

void draw_focus_hint(Canvas& canvas, const Client& client, bool on_pad) {
  const glm::vec2 foot = canvas.area().at(0.5F, 1) - glm::vec2(0, 16);
  const Focus& focus = client.player().focus;
  if (focus.is_screen()) {
    draw_prompt(canvas, foot, on_pad ? "B" : "Shift-Tab",
                on_pad ? "Leave; A brings a keyboard" : "Leave");
  } else {
    draw_prompt(canvas, foot, control_label(client.preferences.bindings, Control::sneak, on_pad),
                focus.mount() != 0 ? "Get off" : "Look away");
  }
  canvas.text(foot - glm::vec2(0, 28),
              focus.mount() != 0 ? "Forward urges it on; left and right steer" : "",
              {.anchor = centred, .shadow = true});
}

void draw_crosshair(Canvas& canvas, const Client& client, bool on_pad) {
  const glm::vec2 middle = glm::floor(canvas.area().middle());
  if (const Line offer = describe_focus(client); !std::string_view(offer).empty()) {
    draw_prompt(
        canvas, middle + glm::vec2(0, 34),
        control_label(client.preferences.bindings, on_pad ? Control::pick : Control::focus, on_pad),
        offer);
  }
  for (const bool is_shadow : {true, false}) {
    for (const glm::vec2 arm : {glm::vec2(9, 1), glm::vec2(1, 9)}) {
      canvas.fill(Rect{middle - arm, middle + arm}.grown(is_shadow ? 1 : 0),
                  is_shadow ? Rgba{0, 0, 0, 150} : ink);
    }
  }
}

}  // namespace

Line describe_focus(const Client& client) {
  if (const Item held = client.player().in_hand(); has_screen(held)) {
    return Line("Use the {}", kind_of(held).name);
  }
  const auto [block, hit] = client.aim();
  if (block.hit() && client.content().special(block.block).is_screen && axis_of(block.face) != 1) {
    return Line("Use the terminal");
  }
  const CreatureState* creature = hit ? client.state().find_creature(hit->id) : nullptr;
  return creature != nullptr && can_focus_on(client.world(), *creature)
             ? Line("{} the {}", species_of(*creature).seat_metres ? "Ride" : "Watch", hit->kind)
             : Line("");
}

std::array<Rect, hotbar_size> draw_hotbar(Canvas& canvas, glm::vec2 middle,
                                          const PlayerState& player, IconSheet& icons) {
  Rect bar = Rect::around(glm::floor(middle), {slot_size * hotbar_size, slot_size});
  canvas.fill(bar.grown(3), smoke, 10);
  std::array<Rect, hotbar_size> slots{};
  for (int slot = 0; slot < hotbar_size; ++slot) {
    slots[slot] = bar.cut_left(slot_size, 0);
    icons.draw(canvas, slots[slot].grown(-7), player.hotbar[slot]);
    canvas.text(slots[slot].low + glm::vec2(5, 3), Line("{}", slot + 1),
                {.colour = faded(faint_ink, 0.7), .type = Type::small});
  }
  canvas.stroke(slots[player.slot], accent, 8, 2.5F);
  return slots;
}

glm::vec2 draw_typed_line(Canvas& canvas, Rect& room, std::string_view text,
                          std::string_view hint) {
  const Rect box = room.cut_bottom(row_height, 4);
  canvas.fill(box, sheet, 8);
  canvas.stroke(box, accent, 8, 1.5F);
  const float width = canvas.measure(text).x;
  const glm::vec2 end = box.at(0, 0.5F) + glm::vec2(std::min(10 + width, box.size().x - 12), 0);
  canvas.clip(box.grown(-4));
  canvas.text(end, text, {ink, from_right});
  canvas.fill(Rect::around(end + glm::vec2(2, 0), {2, 20}), accent);
  canvas.text(end + glm::vec2(10, 0), hint, {faded(faint_ink, 0.65), from_left});
  canvas.unclip();
  return end;
}

glm::vec2 draw_console(Canvas& canvas, Rect& room, const ConsoleLine& line,
                       std::span<const CommandInfo> commands) {
  const glm::vec2 end = draw_typed_line(
      canvas, room, "/" + line.text(),
      line.text().empty() ? "help lists the commands; Tab completes, Up recalls, Shift-Enter stays"
                          : "");
  draw_card(canvas, room, line.choices(), faint_ink);

  const std::string_view word = std::string_view(line.text()).substr(0, line.text().find(' '));
  int count = 0;
  for (const CommandInfo& command : commands) {
    const bool fits =
        word.size() < line.text().size() ? command.name == word : command.name.starts_with(word);
    if (fits && !word.empty() && line.choices().empty() && count++ < most_commands_shown) {
      draw_card(canvas, room, Line("{} {}  –  {}", command.name, command.usage, command.meaning),
                leaf);
    }
  }
  return end;
}

void Hud::draw(Canvas& canvas, const Client& client, IconSheet& icons, bool on_pad) {
  if (client.player().focus) {
    draw_focus_hint(canvas, client, on_pad);
    return;
  }
  const PlayerState& player = client.player();
  const glm::vec2 middle = canvas.area().at(0.5F, 1) - glm::vec2(0, margin + slot_size / 2);
  draw_hotbar(canvas, middle, player, icons);
  held_since_ = std::exchange(held_, player.selected()) == player.selected()
                    ? std::min(held_since_, client.state().seconds)
                    : client.state().seconds;
  canvas.text(middle - glm::vec2(0, slot_size / 2 + 20), item_label(client.content(), held_),
              {.colour = faded(ink, 2 * (held_since_ + 2.5 - client.state().seconds)),
               .anchor = centred,
               .shadow = true});
  if (player.flying) {
    const Rect card = canvas.area().grown(-margin).cut_top(26).cut_right(150);
    canvas.fill(card, faded(smoke, 0.75), 6);
    canvas.label(card, Line("Flying at {:.3g} m/s", client.state().rules.fly_speed),
                 {ink, centred});
  }
  draw_crosshair(canvas, client, on_pad);
}

}  // namespace terrapin::game
