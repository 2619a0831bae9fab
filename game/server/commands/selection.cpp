// Commands for the selection, and for what a box holds.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/building/tools.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

constexpr int most_shift_cells = 1'000'000;
constexpr int most_copies = 1024;
constexpr std::size_t most_counts_told = 6;

Result<Reply> select_box(Caller& caller, const Box& box) {
  if (box.empty()) {
    return fail("that would leave nothing selected");
  }
  return check_inside(caller.level().world().limits(), box).map([&] {
    caller.player.selection = box;
    caller.player.is_selecting = false;
    return Reply{"Selected " + size_text(size_of(box)), {{"from", box.min}, {"to", box.max}}};
  });
}

Result<Reply> mark(Caller& caller, Arguments& arguments) {
  const std::optional<Box> box = arguments.empty() ? std::nullopt : std::optional(arguments.box());
  return arguments.done().map([&] {
    caller.player.selection = box;
    caller.player.is_selecting = false;
    return Reply{box ? "Selected " + size_text(size_of(*box)) : "Nothing is selected"};
  });
}

Box take_selection(const Caller& caller, Arguments& arguments) {
  if (!caller.player.selection) {
    arguments.note(fail("nothing is selected; mark a box first"));
  }
  return caller.player.selection.value_or(Box());
}

BlockPos take_offset(Arguments& arguments) {
  const auto along = [&](std::string_view what) {
    return arguments.integer(what, -most_shift_cells, most_shift_cells);
  };
  return {along("dx"), along("dy"), along("dz")};
}

Result<Reply> nudge(Caller& caller, Arguments& arguments) {
  const BlockPos by = take_offset(arguments);
  const Box box = take_selection(caller, arguments);
  return arguments.done().and_then([&] { return select_box(caller, box + by); });
}

Result<Reply> grow(Caller& caller, Arguments& arguments) {
  const int cells = arguments.integer("the count", -most_shift_cells, most_shift_cells);
  Box box = take_selection(caller, arguments);
  if (arguments.empty()) {
    box = box.grown(cells);
  } else if (const Face way = arguments.direction(); is_positive(way)) {
    box.max[axis_of(way)] += cells;
  } else {
    box.min[axis_of(way)] -= cells;
  }
  return arguments.done().and_then([&] { return select_box(caller, box); });
}

Result<Reply> move_cells(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection(3);
  const BlockPos by = take_offset(arguments);
  return arguments.done()
      .and_then([&] { return move_box(caller.player, caller.loader, box, by); })
      .map([&](std::int64_t changed) {
        if (caller.player.selection == box) {
          caller.player.selection = box + by;
        }
        return changed_reply("Changed", changed);
      });
}

Result<Reply> stack(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection(1);
  const int count = arguments.integer("the count", 1, most_copies);
  const Face way = arguments.direction();
  return arguments.done()
      .and_then([&] { return stack_box(caller.player, caller.loader, box, count, way); })
      .map([](std::int64_t changed) { return changed_reply("Changed", changed); });
}

Result<Reply> mirror(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  const int axis = arguments.choice("axis", {"x", "y", "z"});
  return arguments.done()
      .and_then([&] { return mirror_box(caller.player, caller.loader, box, axis); })
      .map([](std::int64_t changed) { return changed_reply("Changed", changed); });
}

// By type, the commonest first.
Reply tell_counts(const BlockTable& blocks, std::span<const std::int64_t> by_state) {
  std::map<std::string_view, std::int64_t> by_name;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    if (by_state[block] > 0) {
      by_name[blocks.type(block).name] += by_state[block];
    }
  }
  std::vector<std::pair<std::string_view, std::int64_t>> counts(by_name.begin(), by_name.end());
  std::ranges::stable_sort(counts, std::greater(), [](const auto& each) { return each.second; });
  Value::Fields fields;
  std::vector<std::string> told;
  for (const auto& [name, count] : counts) {
    fields.push_back({std::string(name), count});
    told.push_back(fmt::format("{} {}", count, name));
  }
  if (told.size() > most_counts_told) {
    told.resize(most_counts_told);
    told.push_back(fmt::format("and {} more", counts.size() - most_counts_told));
  }
  return {join(told), {{"blocks", std::move(fields)}}};
}

Result<Reply> count_cells(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  return arguments.done()
      .and_then([&] { return count_blocks(caller.player, caller.loader, box); })
      .map([&](const std::vector<std::int64_t>& counts) {
        return tell_counts(caller.level().world().blocks(), counts);
      });
}

}  // namespace

std::span<const ServerCommand> selection_commands() {
  static constexpr std::array commands{
      ServerCommand{"mark", "[X0 Y0 Z0 X1 Y1 Z1]", Role::guest, mark, "selects a box, or nothing"},
      ServerCommand{"nudge", "DX DY DZ", Role::guest, nudge, "shifts the selection alone"},
      ServerCommand{"grow", "N [east|west|north|south|up|down]", Role::guest, grow,
                    "widens the selection, or narrows it"},
      ServerCommand{"move", "[X0 Y0 Z0 X1 Y1 Z1] DX DY DZ", Role::builder, move_cells,
                    "moves what a box holds"},
      ServerCommand{"stack", "[X0 Y0 Z0 X1 Y1 Z1] COUNT east|west|north|south|up|down",
                    Role::builder, stack, "repeats a box"},
      ServerCommand{"mirror", "[X0 Y0 Z0 X1 Y1 Z1] x|y|z", Role::builder, mirror,
                    "flips a box in place"},
      ServerCommand{"count", "[X0 Y0 Z0 X1 Y1 Z1]", Role::guest, count_cells,
                    "how many of each block a box holds"},
  };
  return commands;
}

}  // namespace terrapin::game
