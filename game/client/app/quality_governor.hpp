// Chooses how much to draw: little enough to hold the display's rate and to fit the GPU's memory,
// and no less. It sees only numbers, and does no drawing of its own.
#pragma once

#include <array>

#include "client/settings/settings.hpp"

namespace terrapin::game {

struct QualityStep {
  Quality detail = Quality::medium;
  Quality effects = Quality::medium;
  double resolution = 1;  ///< Of the world, as a share of the window's width and height.

  friend bool operator==(const QualityStep&, const QualityStep&) = default;
};

/// From the dearest to the cheapest: the resolution falls first, then the effects, then the detail.
inline constexpr std::array<QualityStep, 14> quality_steps{{
    {Quality::high, Quality::high, 1},
    {Quality::high, Quality::high, 0.85},
    {Quality::high, Quality::high, 0.7},
    {Quality::high, Quality::high, 0.6},
    {Quality::medium, Quality::medium, 1},
    {Quality::medium, Quality::medium, 0.85},
    {Quality::medium, Quality::medium, 0.7},
    {Quality::medium, Quality::medium, 0.6},
    {Quality::medium, Quality::low, 1},
    {Quality::low, Quality::low, 1},
    {Quality::low, Quality::low, 0.85},
    {Quality::low, Quality::low, 0.7},
    {Quality::low, Quality::low, 0.6},
    {Quality::low, Quality::low, 0.5},
}};

struct FrameTimes {
  double interval_seconds = 0;   ///< Since the frame before.
  double gpu_seconds = 0;        ///< 0 if it is not known.
  double processor_seconds = 0;  ///< The main thread's work, without its waiting.
};

/// What `auto` quality stands for. It steps down as soon as frames are late, and up only when what
/// it has measured says that the step above would fit.
class QualityGovernor {
 public:
  /// It never goes above medium.
  explicit QualityGovernor(Quality first);

  const QualityStep& step() const { return quality_steps[step_]; }
  /// `budget_seconds` is the interval to hold.
  void note(const FrameTimes& frame, double budget_seconds);
  /// The frames around a pause, or a change of size, say nothing about the next ones.
  void forget_recent_frames();

 private:
  void judge(const FrameTimes& usual, double budget_seconds);
  void move_to(int step, double load_seconds);

  int step_;
  std::array<FrameTimes, 256> recent_{};
  int recent_count_ = 0;
  double recent_seconds_ = 0;
  int frames_to_skip_ = 0;

  int last_step_;
  double last_load_seconds_ = 0;  // there, until the new step's is known
  double seconds_on_step_ = 0;
  double roomy_seconds_ = 0;  // on end
  /// For each step: how many times dearer it is than the next, and how long there must be room
  /// for it before it is tried.
  std::array<double, quality_steps.size()> cost_ratios_{};
  std::array<double, quality_steps.size()> patience_seconds_{};
};

/// The most that the GPU's memory has room for, whatever the quality.
class MemoryLimit {
 public:
  /// Its detail is left alone: meshes have a budget of their own.
  QualityStep apply(QualityStep wanted) const;
  /// There was no memory for `failed`. False if nothing is cheaper.
  bool lower(const QualityStep& failed);
  bool is_lowered() const { return step_ > 0; }

 private:
  int step_ = 0;
};

}  // namespace terrapin::game
