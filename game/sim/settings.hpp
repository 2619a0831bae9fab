// Everything that `--set KEY=VALUE` can change. settings.cpp declares each key once, with its
// range.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/base/simd.hpp"

namespace terrapin::game {

enum class DebugView : std::uint8_t { none, coverage };

/// `automatic` is low in a window on a software driver, and otherwise medium.
enum class Quality : std::uint8_t { automatic, low, medium, high };

inline constexpr double least_fly_speed = 1;
inline constexpr double most_fly_speed = 500;

struct Settings {
  double view_metres = 16000;
  std::optional<double> full_detail_metres;  ///< These three override the quality.
  std::optional<double> far_cell_pixels;
  Quality effects_quality = Quality::automatic;
  Quality quality = Quality::automatic;
  Simd simd = Simd::best;
  bool third_person = false;
  int width = 1280;
  int height = 720;
  int threads = 0;

  double day_minutes = 24;
  double cloud_cover = 0.4;

  double step_metres = 1;
  double jump_metres = 2.2;
  double fly_speed = 12;
  double field_of_view_degrees = 70;

  double bobbing = 1;

  double arm_radius_metres = 0.046;
  double hand_size = 1;
  double sleeve_share = 0.92;
  double shoulder_metres = 0.44;
  double smoothing_metres = 0.014;

  double mouse_degrees_per_count = 0.12;
  double stick_degrees_per_second = 200;
  double dead_zone = 0.2;

  double volume = 0.7;

  double mesh_budget_mebibytes = 1024;
  DebugView debug_view = DebugView::none;
  bool occlusion = true;
  bool vsync = true;
  bool validate = false;

  Quality effects() const {
    return effects_quality == Quality::automatic ? quality : effects_quality;
  }

  /// Changes nothing if the key or the value is wrong.
  Result<> set(std::string_view key, std::string_view value);
};

std::vector<std::string_view> setting_keys();

/// One line for each key, for --help.
std::string describe_settings();

}  // namespace terrapin::game
