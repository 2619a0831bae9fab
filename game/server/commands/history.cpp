// Commands that read the world's history, and go back in it.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_steps_listed = 1000;
// A player has room for only so many.
constexpr std::size_t most_steps_told = 3;

std::optional<Region> read_region(const Caller& caller, Arguments& arguments) {
  return arguments.empty()
             ? std::nullopt
             : std::optional(Region{caller.level().dimension().name, arguments.box()});
}

StepId read_step_id(Arguments& arguments) {
  return arguments.take(
      parse_integer(arguments.word(), "step", 1, std::numeric_limits<int>::max()));
}

Value::Fields fields_of(const NamedStep& step) {
  Value::Fields fields{{"id", step.id},
                       {"by", step.by},
                       {"at", step.kind.empty() ? Value() : Value(format_utc(step.time))},
                       {"what", step.kind.empty() ? "unknown" : step.kind},
                       {"changed", step.changed}};
  if (!step.detail.empty()) {
    fields.push_back({"detail", step.detail});
  }
  if (step.undoes != 0) {
    fields.push_back({"undoes", step.undoes});
  }
  if (!step.box.empty()) {
    fields.insert(fields.end(), {{"dimension", step.dimension},
                                 {"box", Value::List{step.box.min, step.box.max}}});
  }
  return fields;
}

class StepList {
 public:
  void add(const NamedStep& step, const Value::Fields& more = {}) {
    has_more_ = items_.size() == most_steps_listed;
    if (has_more_) {
      return;
    }
    Value::Fields fields = fields_of(step);
    fields.insert(fields.end(), more.begin(), more.end());
    items_.emplace_back(std::move(fields));
    if (told_.size() < most_steps_told) {
      told_.push_back(fmt::format("{}: {}", step.id, tell_step(step)));
    }
  }

  Reply reply(std::string_view if_none) const {
    Reply made{told_.empty() ? std::string(if_none) : join(told_, "  ·  "), {{"steps", items_}}};
    made.sentence += items_.size() > told_.size() ? "  ·  and earlier ones" : "";
    if (has_more_) {
      made.fields.push_back({"more", true});
    }
    return made;
  }

 private:
  Value::List items_;
  std::vector<std::string> told_;
  bool has_more_ = false;
};

Result<Reply> list_history(Caller& caller, Arguments& arguments) {
  const WorldHistory& history = caller.levels.history;
  bool is_paged = arguments.takes("before");
  const std::optional<Region> region = is_paged ? std::nullopt : read_region(caller, arguments);
  is_paged = is_paged || arguments.takes("before");
  const StepId end = is_paged ? read_step_id(arguments) : ~StepId{0};
  return arguments.done()
      .and_then([&] { return history.log.steps(most_steps_listed + 1, region, end); })
      .map([&](const std::vector<Step>& steps) {
        StepList list;
        for (const Step& step : steps) {
          list.add(history.named(step));
        }
        return list.reply(region ? "Nobody has changed anything there"
                                 : "Nobody has changed anything");
      });
}

Result<Reply> who(Caller& caller, Arguments& arguments) {
  const WorldHistory& history = caller.levels.history;
  const BlockTable& blocks = caller.level().world().blocks();
  const BlockPos cell = arguments.cell();
  return arguments.done()
      .and_then([&] {
        return history.log.who(caller.level().dimension().name, cell, most_steps_listed + 1);
      })
      .map([&](const std::vector<CellStep>& changes) {
        StepList list;
        for (const CellStep& change : changes) {
          list.add(history.named(change.step), {{"from", blocks.name(change.from)},
                                                {"to", blocks.name(change.to)},
                                                {"consequence", change.is_consequence}});
        }
        return list.reply("Nobody has changed that block");
      });
}

Result<Reply> revert(Caller& caller, Arguments& arguments) {
  const StepId id = read_step_id(arguments);
  return arguments.done().and_then([&] { return caller.levels.history.revert(caller.player, id); });
}

Result<Reply> rollback(Caller& caller, Arguments& arguments) {
  const std::string_view name = arguments.word();
  const std::int64_t age = arguments.take(parse_age(arguments.word()));
  const std::optional<Region> region = read_region(caller, arguments);
  return arguments.done().and_then(
      [&] { return caller.levels.history.roll_back(caller.player, name, age, region); });
}

Reply list_checkpoints(const std::vector<Checkpoint>& all) {
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Checkpoint::name);
  const auto describe = [](const Checkpoint& each) {
    return Value::Fields{{"name", each.name}, {"id", each.id}, {"at", format_utc(each.time)}};
  };
  return {all.empty() ? "There are no checkpoints" : "Checkpoints: " + join(names),
          {{"checkpoints", Value::list_of(all, describe)}}};
}

// Anyone may list them.
Result<Reply> checkpoint(Caller& caller, Arguments& arguments) {
  WorldHistory& history = caller.levels.history;
  if (arguments.empty()) {
    return list_checkpoints(history.log.checkpoints());
  }
  const std::string_view name = arguments.word();
  return arguments.done()
      .and_then([&] { return check_role(caller.player.role, Role::builder); })
      .and_then([&] { return history.add_checkpoint(caller.player, name); })
      .map([](const Checkpoint& made) {
        return Reply{fmt::format("Made the checkpoint “{}”", made.name), {{"id", made.id}}};
      });
}

Result<Reply> restore(Caller& caller, Arguments& arguments) {
  const std::string_view moment = arguments.word();
  const std::optional<Region> region = read_region(caller, arguments);
  return arguments.done().and_then(
      [&] { return caller.levels.history.restore(caller.player, moment, region); });
}

}  // namespace

std::span<const ServerCommand> history_commands() {
  static constexpr std::array commands{
      ServerCommand{"history", "[X0 Y0 Z0 X1 Y1 Z1] [before STEP]", Role::guest, list_history,
                    "the latest steps, everywhere or in a box"},
      ServerCommand{"who", "X Y Z", Role::guest, who, "the steps that changed a cell"},
      ServerCommand{"revert", "STEP", Role::builder, revert, "undoes one step, however old"},
      ServerCommand{"rollback", "PLAYER AGE [X0 Y0 Z0 X1 Y1 Z1]", Role::owner, rollback,
                    "undoes all that a player did in the last 30m, 2h or 7d"},
      ServerCommand{"checkpoint", "[NAME]", Role::guest, checkpoint,
                    "names this moment, or lists those that have names"},
      ServerCommand{"restore", "NAME [X0 Y0 Z0 X1 Y1 Z1]", Role::owner, restore,
                    "goes back to a checkpoint, or to a step's number"},
  };
  return commands;
}

}  // namespace terrapin::game
