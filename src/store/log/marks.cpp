#include "store/log/marks.hpp"

#include <fmt/format.h>
#include <sstream>
#include <utility>

namespace terrapin::store {
namespace {

constexpr std::string_view stacks_name = "stacks/";
constexpr std::string_view checkpoint_name = "checkpoint/";

std::string key_of_stacks(StackKey key) {
  return fmt::format("{}{}{}/{}", history_prefix, stacks_name, key.first, key.second);
}

std::string key_of_checkpoint(std::string_view name) {
  return fmt::format("{}{}{}", history_prefix, checkpoint_name, name);
}

}  // namespace

Marks::Marks(const std::map<std::string, std::string>& history_values) {
  for (const auto& [key, value] : history_values) {
    const std::string name = key.substr(history_prefix.size());
    std::istringstream numbers(value);
    if (StepId era = 0; key == history_start_key && numbers >> era) {
      first_era_ = era;
    } else if (name.starts_with(stacks_name)) {
      std::istringstream owner(name.substr(stacks_name.size()));
      StackKey whose;
      if (Stacks tops;
          (owner >> whose.first).ignore() >> whose.second && numbers >> tops.undo >> tops.redo) {
        stacks_[whose] = tops;
      }
    } else if (Checkpoint read;
               name.starts_with(checkpoint_name) && numbers >> read.id >> read.time) {
      read.name = name.substr(checkpoint_name.size());
      checkpoints_[read.name] = read;
    }
  }
}

void Marks::keep_checkpoints(EraRange eras, ValueCache& values) {
  std::erase_if(checkpoints_, [&](const auto& each) {
    if (!eras.contains(each.second.id)) {
      values.put(key_of_checkpoint(each.first), std::nullopt);
    }
    return !eras.contains(each.second.id);
  });
}

void Marks::start_at(StepId era, ValueCache& values) {
  first_era_ = era;
  values.put(history_start_key, std::to_string(era));
  keep_checkpoints({.first = era}, values);
}

void Marks::end_before(StepId era, ValueCache& values) {
  keep_checkpoints({.end = era}, values);
  for (const auto& [key, tops] : std::exchange(stacks_, {})) {
    values.put(key_of_stacks(key), std::nullopt);
  }
}

Stacks Marks::stacks(StackKey key) const {
  const auto found = stacks_.find(key);
  return found != stacks_.end() ? found->second : Stacks();
}

void Marks::push(StackKey key, StackMove move, StepId uncovered, StepRecord& step,
                 ValueCache& values) {
  if (move == StackMove::none) {
    return;
  }
  Stacks& tops = stacks_[key];
  if (move == StackMove::undo) {
    tops.undo = uncovered;
    step.below = std::exchange(tops.redo, step.id);
  } else {
    tops.redo = move == StackMove::redo ? uncovered : 0;
    step.below = std::exchange(tops.undo, step.id);
  }
  values.put(key_of_stacks(key), fmt::format("{} {}", tops.undo, tops.redo));
}

void Marks::add(const Checkpoint& checkpoint, ValueCache& values) {
  checkpoints_[checkpoint.name] = checkpoint;
  values.put(key_of_checkpoint(checkpoint.name),
             fmt::format("{} {}", checkpoint.id, checkpoint.time));
}

}  // namespace terrapin::store
