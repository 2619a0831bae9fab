// Who is playing, and what can be done with each.
#include <glm/geometric.hpp>
#include "client/hud/company.hpp"
#include "client/menus/screen.hpp"

namespace terrapin::game {
namespace {

class PlayersScreen final : public Screen {
 public:
  void show(Ui& ui, MenuContext& context) override {
    Client& client = context.client;
    client.renew_listed_players();
    const std::vector<ListedPlayer>& all = client.listed_players();
    Rect inside =
        draw_sheet(ui, Line("{} playing", all.size()), {680, 480}, context.requests.goes_back);
    Rect side = inside.cut_right(200, 16);
    const Rect chat = side.cut_bottom(row_height);
    Rect rows = ui.begin_scroll(inside, row_pitch * static_cast<float>(all.size()), offset_);
    for (const ListedPlayer& player : all) {
      show_player(ui, client, rows.cut_top(row_height), player);
    }
    ui.end_scroll();
    ui.focus = std::exchange(goes_to_buttons_, false) ? ui.next_widget() : ui.focus;
    if (const auto chosen = std::ranges::find(all, chosen_, &ListedPlayer::name);
        chosen != all.end() && chosen_ != shown_name(client.player().name)) {
      show_buttons(ui, context, side, chosen->role);
    } else {
      ui.canvas.text(side.low,
                     all.size() > 1
                         ? "Choose another player."
                         : "Nobody else is here. Invite friends, in the menu, lets them join.",
                     {.colour = faint_ink, .wrap_width = side.size().x});
    }
    context.requests.opens_chat = button(ui, chat, "Chat");
    context.requests.resumes |= context.press.control == Control::players || *has_gone_;
  }

 private:
  static Line whereabouts(const Client& client, const ListedPlayer& player) {
    const double metres = glm::distance(player.position, client.player().body.position);
    if (player.name == shown_name(client.player().name)) {
      return Line("{}  ·  you", name_of(player.role));
    }
    if (player.dimension != client.dimension()) {
      return Line("{}  ·  in the {}", name_of(player.role), player.dimension);
    }
    return metres < 1000 ? Line("{}  ·  {:.0f} m away", name_of(player.role), metres)
                         : Line("{}  ·  {:.1f} km away", name_of(player.role), metres / 1000);
  }

  void show_player(Ui& ui, const Client& client, Rect rect, const ListedPlayer& player) {
    const Touch touch = ui.touch(rect, player.name, true);
    chosen_ = touch.focused || touch.pressed ? player.name : chosen_;
    goes_to_buttons_ |= touch.step > 0;
    if (chosen_ == player.name) {
      ui.canvas.fill(rect, {52, 110, 82, 150}, 8);
    }
    draw_plate(ui.canvas, rect, touch);
    ui.canvas.disc(rect.cut_left(32, 0).middle() + glm::vec2(2, 0), 7, ink_of_player(player.name));
    rect.cut_right(12, 0);
    ui.canvas.label(rect.cut_right(170), whereabouts(client, player),
                    {faint_ink, from_right, Type::small});
    ui.canvas.label(rect, player.name, {ink, from_left});
  }

  void show_buttons(Ui& ui, MenuContext& context, Rect side, Role role) {
    const auto offer = [&](Rect rect, std::string_view label, const std::string& command,
                           Tone tone = Tone::plain) {
      if (button(ui, rect, label, tone)) {
        run_and_tell(context, {command, chosen_});
      }
    };
    const auto offer_both = [&](std::string_view label, const std::string& command,
                                std::string_view opposite) {
      Rect row = side.cut_top(row_height);
      offer(row.cut_left(row.size().x / 2 - 3), label, command);
      offer(row, opposite, "un" + command);
    };
    if (button(ui, side.cut_top(row_height), "Go to them", Tone::chief)) {
      run_and_tell(context, {"tp", chosen_}, [has_gone = has_gone_] { *has_gone = true; });
    }
    offer_both("Trust", "trust", "Untrust");
    if (context.client.player().role != Role::owner || chosen_ == owner_name) {
      return;
    }
    side.cut_top(4);
    for (const Role other : {Role::guest, Role::builder, Role::owner}) {
      if (other != role && button(ui, side.cut_top(row_height), Line("Make {}", name_of(other)))) {
        run_and_tell(context, {"role", chosen_, std::string(name_of(other))});
      }
    }
    offer_both("Mute", "mute", "Unmute");
    offer(side.cut_top(row_height), "Kick", "kick");
    offer(side.cut_top(row_height), "Ban", "ban", Tone::grave);
  }

  std::string chosen_;
  float offset_ = 0;
  bool goes_to_buttons_ = false;
  std::shared_ptr<bool> has_gone_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Screen> make_players_screen() {
  return std::make_unique<PlayersScreen>();
}

}  // namespace terrapin::game
