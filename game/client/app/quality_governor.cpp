#include "client/app/quality_governor.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace terrapin::game {
namespace {

constexpr int lowest_step = quality_steps.size() - 1;

// Frames are judged in batches that are at least this long and this many.
constexpr double batch_seconds = 1;
constexpr int batch_frames = 6;
// A change stalls one frame, and the GPU's times arrive two frames late.
constexpr int settling_frames = 4;

// Shares of the budget. The gap between the last two is what keeps it from hunting.
constexpr double late_share = 1.08;
constexpr double busy_share = 0.9;
constexpr double roomy_share = 0.75;

constexpr double first_patience_seconds = 3;
constexpr double most_patience_seconds = 600;
// A step up that lasts less than this was a mistake, and the next try waits several times as long.
constexpr double trial_seconds = 30;
constexpr double patience_growth = 4;

// Until it has been measured, for a step that changes the effects or the detail.
constexpr double guessed_cost_ratio = 1.5;
constexpr double least_cost_ratio = 1.05;
constexpr double most_cost_ratio = 4;

int first_step_with(Quality detail) {
  return static_cast<int>(std::ranges::find(quality_steps, detail, &QualityStep::detail) -
                          quality_steps.begin());
}

// Without the longest tenth, so that one stall decides nothing. It reorders the frames.
double trimmed_mean(std::span<FrameTimes> frames, double FrameTimes::*time) {
  std::ranges::sort(frames, {}, time);
  const std::span kept = frames.first(frames.size() * 9 / 10);
  double sum = 0;
  for (const FrameTimes& frame : kept) {
    sum += frame.*time;
  }
  return sum / static_cast<double>(kept.size());
}

}  // namespace

QualityGovernor::QualityGovernor(Quality first) : step_(first_step_with(first)), last_step_(step_) {
  for (int step = 0; step < lowest_step; ++step) {
    const double sides = quality_steps[step].resolution / quality_steps[step + 1].resolution;
    cost_ratios_[step] = sides > 1 ? sides * sides : guessed_cost_ratio;
  }
  patience_seconds_.fill(first_patience_seconds);
  forget_recent_frames();
}

void QualityGovernor::forget_recent_frames() {
  recent_count_ = 0;
  recent_seconds_ = 0;
  frames_to_skip_ = settling_frames;
  last_load_seconds_ = 0;
}

void QualityGovernor::note(const FrameTimes& frame, double budget_seconds) {
  if (frames_to_skip_ > 0) {
    --frames_to_skip_;
    return;
  }
  recent_[recent_count_++] = frame;
  recent_seconds_ += frame.interval_seconds;
  if (recent_count_ < std::ssize(recent_) &&
      (recent_count_ < batch_frames || recent_seconds_ < batch_seconds)) {
    return;
  }
  const std::span frames = std::span(recent_).first(std::exchange(recent_count_, 0));
  judge({trimmed_mean(frames, &FrameTimes::interval_seconds),
         trimmed_mean(frames, &FrameTimes::gpu_seconds),
         trimmed_mean(frames, &FrameTimes::processor_seconds)},
        budget_seconds);
  recent_seconds_ = 0;
}

void QualityGovernor::judge(const FrameTimes& usual, double budget_seconds) {
  // Waiting for the display hides how much room there is, so the work itself is what counts.
  const double gpu_seconds = usual.gpu_seconds > 0 ? usual.gpu_seconds : usual.interval_seconds;
  const double load_seconds = std::max(gpu_seconds, usual.processor_seconds);
  seconds_on_step_ += recent_seconds_;
  if (const double before = std::exchange(last_load_seconds_, 0); before > 0) {
    // Of a jump over several steps, it is the last that makes the difference.
    const double ratio = step_ > last_step_ ? before / load_seconds : load_seconds / before;
    cost_ratios_[std::max(step_, last_step_) - 1] =
        std::clamp(ratio, least_cost_ratio, most_cost_ratio);
  }

  if (usual.interval_seconds > late_share * budget_seconds &&
      load_seconds > busy_share * budget_seconds) {
    // Fewer pixels are no help to the processor, but less detail is.
    const int lower = gpu_seconds > busy_share * budget_seconds
                          ? std::min(step_ + 1, lowest_step)
                          : std::max(step_, first_step_with(Quality::low));
    if (step_ < last_step_ && seconds_on_step_ < trial_seconds) {
      patience_seconds_[step_] =
          std::min(patience_seconds_[step_] * patience_growth, most_patience_seconds);
    }
    move_to(lower, load_seconds);
  } else if (step_ > first_step_with(Quality::medium)) {
    const bool has_room = load_seconds * cost_ratios_[step_ - 1] < roomy_share * budget_seconds;
    roomy_seconds_ = has_room ? roomy_seconds_ + recent_seconds_ : 0;
    if (roomy_seconds_ >= patience_seconds_[step_ - 1]) {
      move_to(step_ - 1, load_seconds);
    }
  }
}

void QualityGovernor::move_to(int step, double load_seconds) {
  roomy_seconds_ = 0;
  if (step != step_) {
    forget_recent_frames();
    last_step_ = std::exchange(step_, step);
    last_load_seconds_ = load_seconds;
    seconds_on_step_ = 0;
  }
}

QualityStep MemoryLimit::apply(QualityStep wanted) const {
  const QualityStep& most = quality_steps[step_];
  if (wanted.effects >= most.effects) {
    wanted.effects = most.effects;
    wanted.resolution = std::min(wanted.resolution, most.resolution);
  }
  return wanted;
}

bool MemoryLimit::lower(const QualityStep& failed) {
  const auto is_cheaper = [&](const QualityStep& step) {
    return std::pair(step.effects, step.resolution) < std::pair(failed.effects, failed.resolution);
  };
  while (step_ < lowest_step && !is_cheaper(quality_steps[step_])) {
    ++step_;
  }
  return is_cheaper(quality_steps[step_]);
}

}  // namespace terrapin::game
