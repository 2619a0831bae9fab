#include "client/focus.hpp"

#include "client/camera.hpp"
#include "rules/blocks/special_block.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {
namespace {

// If it changes the focus, the camera glides from where it was.
Plan with_glide(Client& client, Action action) {
  return Request{std::move(action), [&client, from = camera_of(client),
                                     focus_before = client.player().focus.kind](Answer answer) {
                   if (client.player().focus.kind != focus_before) {
                     client.glide = {from, client.state().ticks, client.player().camera_cuts};
                   }
                   return std::move(answer.reply);
                 }};
}

Result<> check_shells_allowed(const Terminals& terminals) {
  return terminals.may_start_shells ? Result<>()
                                    : fail("a script may start a shell only with --allow-shell");
}

Result<> start_wall_shell(Terminals& terminals, const Wall& wall) {
  const Result<std::shared_ptr<WallScreen>> screen = terminals.screen_for(wall);
  if (!screen) {
    return fail(screen.error());
  }
  terminals.focused_wall = *screen;
  return (*screen)->terminal.start_shell();
}

}  // namespace

Result<Plan> plan_focus(Client& client) {
  const PlayerState& player = client.player();
  const RayResult target = client.aim().block;
  const std::optional<Wall> wall =
      target.hit() && client.content().special(target.block).is_screen
          ? find_wall(client.world(), target.block, target.cell, target.face)
          : std::nullopt;
  const bool holds_screen = has_screen(player.in_hand());
  if (player.focus || (!holds_screen && !wall)) {
    return with_glide(client, actions::FocusOnCreature{});
  }
  Terminals& terminals = client.terminals;
  if (const Result<> started = check_shells_allowed(terminals).and_then([&] {
        return holds_screen ? terminals.phone.start_shell() : start_wall_shell(terminals, *wall);
      });
      !started) {
    return fail(started.error());
  }
  return with_glide(client, actions::FocusOnScreen{.is_wall = !holds_screen});
}

Plan plan_leaving_focus(Client& client) {
  return with_glide(client, actions::LeaveFocus{});
}

Plan plan_toggling_phone(Client& client) {
  return with_glide(client, actions::Press{actions::Press::Button::phone});
}

}  // namespace terrapin::game
