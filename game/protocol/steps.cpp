#include "protocol/steps.hpp"

#include <fmt/format.h>
#include "platform/text.hpp"
#include "protocol/reply.hpp"

namespace terrapin::game {
namespace {

struct StepWording {
  std::string_view kind;
  /// {0} is the step's detail, {1} its count of blocks, and {2} its detail as a block's name.
  std::string_view sentence;
  std::string_view noun;
};

constexpr std::array step_wordings{
    StepWording{"dig", "Dug {2}", "a dug block"},
    StepWording{"place", "Placed {2}", "a placed block"},
    StepWording{"open", "Opened or shut {2}", "opening or shutting"},
    StepWording{"set", "Set a block to {2}", "a set block"},
    StepWording{"fill", "Filled {1} with {2}", "a fill"},
    StepWording{"replace", "Replaced {1} with {2}", "a replacement"},
    StepWording{"paste", "Pasted {1}", "a paste"},
    StepWording{"sphere", "Made a sphere of {2}: {1}", "a sphere"},
    StepWording{"cylinder", "Made a cylinder of {2}: {1}", "a cylinder"},
    StepWording{"cone", "Made a cone of {2}: {1}", "a cone"},
    StepWording{"line", "Drew a line of {2}: {1}", "a line"},
    StepWording{"walls", "Built walls of {2}: {1}", "walls"},
    StepWording{"roof", "Built a roof of {2}: {1}", "a roof"},
    StepWording{"move", "Moved a box: {1}", "a move"},
    StepWording{"stack", "Stacked a box: {1}", "a stack"},
    StepWording{"mirror", "Mirrored a box: {1}", "mirroring"},
    StepWording{"raise", "Raised the land", "a brush stroke"},
    StepWording{"lower", "Lowered the land", "a brush stroke"},
    StepWording{"smooth", "Smoothed the land", "a brush stroke"},
    StepWording{"flatten", "Flattened the land", "a brush stroke"},
    StepWording{"paint", "Painted the land", "a brush stroke"},
    StepWording{"scatter", "Scattered plants", "a brush stroke"},
    StepWording{"sign", "Wrote on a sign", "writing on a sign"},
    StepWording{"portal", "Went through a new portal", "a portal"},
    StepWording{"landing", "Made a place to land", "a landing"},
    StepWording{"rollback", "Rolled back {0}: {1}", "a rollback"},
    StepWording{"restore", "Went back to {0}: {1}", "going back"},
    StepWording{"checkpoint", "Checkpoint “{0}”", ""},
    StepWording{"", "Changed it, in a step that is no longer kept", "an edit"},
};

StepWording wording_of(std::string_view kind) {
  const auto* const found = std::ranges::find(step_wordings, kind, &StepWording::kind);
  return found != step_wordings.end() ? *found : StepWording{kind, "Changed {1}", "an edit"};
}

}  // namespace

// An undo or a redo has as its detail the kind of the edit that it is about.
std::string describe_step(const Step& step) {
  std::string blocks = count_of(step.changed, "block");
  for (std::size_t end = blocks.find(' '); end > 3;) {
    blocks.insert(end -= 3, ",");
  }
  if (step.kind == "fill" && step.detail == "air") {
    return "Emptied " + blocks;
  }
  if (step.kind == "undo" || step.kind == "redo") {
    return fmt::format("{} {}{}", step.kind == "undo" ? "Undid" : "Redid",
                       step.detail == "undo" ? fmt::format("step {}", step.undoes)
                                             : std::string(wording_of(step.detail).noun),
                       step.changed > 1 ? ": " + blocks : "");
  }
  std::string block = step.detail;
  std::ranges::replace(block, '_', ' ');
  return fmt::format(fmt::runtime(wording_of(step.kind).sentence), step.detail, blocks, block);
}

std::string tell_step(const NamedStep& step) {
  return step.kind.empty() ? describe_step(step)
                           : fmt::format("{} ({}, {})", describe_step(step), step.by,
                                         format_age(unix_now() - step.time));
}

}  // namespace terrapin::game
