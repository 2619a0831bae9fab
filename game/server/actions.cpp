#include "server/actions.hpp"

#include <fmt/format.h>
#include "rules/game_rules.hpp"
#include "rules/moving.hpp"
#include "server/building/edits.hpp"
#include "server/building/tools.hpp"
#include "server/commands/command.hpp"
#include "server/focus.hpp"
#include "server/hands.hpp"
#include "server/hosting/host.hpp"
#include "server/travel.hpp"

namespace terrapin::game {
namespace {

constexpr double fly_speed_step = 1.5;

Reply no_reply() {
  return {};
}

auto count_changed(std::string_view verb) {
  return [verb](std::int64_t changed) { return changed_reply(verb, changed); };
}

// One function for each action.
struct Performer {
  Result<Reply> operator()(const actions::Press& press) const {
    using Button = actions::Press::Button;
    if (press.button == Button::phone) {
      toggle_phone(player);
      return Reply{player.taken_out ? "The phone is out" : "The phone is put away",
                   {{"phone", player.taken_out.has_value()}}};
    }
    if (press.button == Button::pick) {
      pick(player, server.content(), aim_of(player));
      const std::string_view held = server.content().name_of(player.selected());
      return Reply{fmt::format("Holding {}", held), {{"selected", held}}};
    }
    const bool digs = press.button == Button::dig;
    return check_may_use_hands(player)
        .and_then([&] { return digs ? dig(player) : place(player); })
        .map(
            [&](bool changed) { return changed_reply(digs ? "Dug" : "Changed", changed ? 1 : 0); });
  }

  Reply tell_focus() const {
    const auto is_focused = static_cast<bool>(player.focus);
    return {is_focused ? "Focused" : "Nothing has the focus", {{"focused", is_focused}}};
  }
  Result<Reply> operator()(const actions::FocusOnCreature& /*focus*/) const {
    return focus_on_aimed_creature(player).map([&] { return tell_focus(); });
  }
  Result<Reply> operator()(const actions::FocusOnScreen& screen) const {
    if (!player.focus) {
      player.focus = {screen.is_wall ? Focus::Kind::wall_screen : Focus::Kind::held_screen};
    }
    return tell_focus();
  }
  Result<Reply> operator()(const actions::LeaveFocus& /*leave*/) const {
    return leave_focus(player).map([&] { return tell_focus(); });
  }

  Result<Reply> operator()(const actions::SetFlying& flying) const {
    set_flying(player, flying.on);
    return no_reply();
  }
  Result<Reply> operator()(const actions::ChangeFlySpeed& change) const {
    const double speed = rules_for(player, server.rules).fly_speed;
    player.own_fly_speed =
        std::clamp(change.is_faster ? speed * fly_speed_step : speed / fly_speed_step,
                   least_fly_speed, most_fly_speed);
    return no_reply();
  }
  Result<Reply> operator()(const actions::PutInSlot& put) const {
    return server.content().check(put.item).map([&] {
      player.hotbar[player.slot] = put.item;
      player.taken_out.reset();
      return no_reply();
    });
  }
  Result<Reply> operator()(const actions::Mark& mark) const {
    const Box limits = player.level->world().limits();
    const BlockPos corner = mark.corner.value_or(limits.min);
    return check_inside(limits, {corner, corner}).map([&] {
      mark_corner(player, mark.corner);
      return no_reply();
    });
  }
  Result<Reply> operator()(const actions::WriteSign& sign) const {
    return check_may_use_hands(player)
        .and_then([&] { return add_typing(player, sign.cell, sign.text); })
        .map(no_reply);
  }
  Result<Reply> operator()(const actions::SetPlaces& set) const {
    write_places(server.file(), player.name, set.places);
    return no_reply();
  }

  Result<Reply> operator()(const actions::SetClock& set) const {
    if (!std::isfinite(set.clock.minutes) || set.clock.minutes < 0) {
      return fail(fmt::format("the clock cannot be set to minute {}", set.clock.minutes));
    }
    server.clock = set.clock;
    return no_reply();
  }
  Result<Reply> operator()(const actions::SetRule& set) const {
    return set_rule(server.rules, set.key, set.value).map([&] {
      server.log_act(player, fmt::format("setting {} {}", set.key, set.value));
      if (set.key == "player.fly_speed") {
        for (const std::unique_ptr<Session>& session : server.sessions()) {
          session->player.own_fly_speed.reset();
        }
      }
      return no_reply();
    });
  }
  Result<Reply> operator()(const actions::Autosave& /*autosave*/) const {
    if (!player.is_remote()) {
      server.autosave();
    }
    return no_reply();
  }

  Result<Answer> operator()(const actions::ListSteps& list) const {
    return server.levels.history.list(list.end).map(
        [](std::vector<NamedStep> steps) { return Answer{.steps = std::move(steps)}; });
  }
  Result<Answer> operator()(const actions::FindLastStep& find) const {
    const WorldHistory& history = server.levels.history;
    // Damage to the history is for `who` to name. It must not blind the inspector.
    const std::vector<CellStep> found =
        history.log.who(player.level->dimension().name, find.cell, 1)
            .value_or(std::vector<CellStep>());
    return found.empty() ? Answer() : Answer{.steps = {history.named(found.front().step)}};
  }

  Result<Reply> operator()(const actions::Say& say) const {
    return server.chat.say(player, say.text, server.sessions()).map(no_reply);
  }
  Result<Answer> operator()(const actions::ListPlayers& /*list*/) const {
    return Answer{.players = server.list_players()};
  }
  Result<Reply> operator()(const actions::InviteFriends& invite) const {
    return (player.is_remote() ? Result<>() : server.open_to_network())
        .and_then([&] { return server.host()->invite_friends(invite.address); })
        .map([](const std::string& link) {
          return Reply{link, {{"invite", link}}};
        });
  }
  Result<Reply> operator()(const actions::Sync& /*sync*/) const { return Reply{"Up to date"}; }

  Result<Reply> operator()(const actions::RunCommand& command) const {
    Caller caller{player, loader, server.levels, server.clock, server};
    return run_command(caller, command.words);
  }
  Result<Reply> operator()(const actions::Fill& fill) const {
    return block_to_place(server.content(), fill.with).and_then([&](BlockId block) {
      if (fill.only) {
        return replace_in(player, loader, fill.box, *fill.only, false, Mix(block))
            .map(count_changed("Replaced"));
      }
      return fill_box(player, loader, fill.box, Mix(block))
          .map(count_changed(block == air ? "Removed" : "Filled"));
    });
  }
  Result<Answer> operator()(const actions::Read& read) const {
    return read_piece(player, loader, read.box).map([](Piece piece) {
      return Answer{.piece = std::move(piece)};
    });
  }
  Result<Reply> operator()(const actions::Paste& pasted) const {
    return paste(player, loader, pasted).map(count_changed("Placed"));
  }
  Result<Reply> operator()(const actions::Undo& undo) const {
    return server.levels.history.undo(player, std::max(undo.count, 1));
  }
  Result<Reply> operator()(const actions::Redo& redo) const {
    return server.levels.history.redo(player, std::max(redo.count, 1));
  }
  Result<Reply> operator()(const actions::Travel& journey) const {
    return travel(player, server.levels, loader, journey.to).map(no_reply);
  }
  Result<Reply> operator()(const actions::Save& /*save*/) const {
    Reply saved{"Saved", {{"saved", true}}};
    if (server.host() == nullptr) {
      return server.save().map([&] { return saved; });
    }
    server.autosave();
    player.disk_work =
        start_disk_work([file = server.levels.share_file()] { return file->save(); });
    return saved;
  }

  Result<Reply> operator()(const actions::BackUp& backup) const {
    if (is_running(player.backup)) {
      return fail(ErrorKind::in_use, "your last backup is still being written");
    }
    return (player.is_remote() ? server.host()->place_for_backup(backup.file)
                               : Result<std::filesystem::path>(backup.file))
        .map([&](const std::filesystem::path& to) {
          server.log_act(player, "backup " + backup.file);
          server.autosave();
          player.disk_work = player.backup = start_disk_work(
              [file = server.levels.share_file(), to] { return file->back_up(to); });
          return Reply{"Backed up to " + to.string(), {{"file", to.string()}}};
        });
  }

  Server& server;
  Player& player;
  Loader& loader;
};

}  // namespace

Result<Answer> perform(Server& server, Player& player, Loader& loader, const Action& action) {
  const auto carry_out = [&]<class Kind>(const Kind& own) -> Result<Answer> {
    if (const Result<> allowed = check_role(player.role, Kind::role); !allowed) {
      return fail(allowed.error());
    }
    return Performer{server, player, loader}(own).map(
        [](auto made) { return Answer{std::move(made)}; });
  };
  return std::visit(carry_out, action);
}

}  // namespace terrapin::game
