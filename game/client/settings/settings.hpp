// Everything that the player can set. setting_table.cpp declares each key once, with its unit and
// range, for `--set`, the file and the panels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/settings/bindings.hpp"
#include "protocol/snapshot.hpp"
#include "terrapin/base/simd.hpp"

namespace terrapin::game {

enum class DebugView : std::uint8_t { none, coverage, levels };

/// `automatic` follows the frame time in a window, and is otherwise medium.
enum class Quality : std::uint8_t { automatic, low, medium, high };

inline constexpr std::array<std::string_view, 4> quality_names{"auto", "low", "medium", "high"};
constexpr std::string_view name_of(Quality quality) {
  return quality_names[static_cast<int>(quality)];
}

/// The settings that belong to the client.
struct Preferences {
  double view_metres = 16000;
  std::optional<double> full_detail_metres;  ///< These three override the quality.
  std::optional<double> far_cell_pixels;
  Quality effects_quality = Quality::automatic;
  Quality quality = Quality::automatic;
  Quality automatic_detail = Quality::medium;  ///< These two have no key: the window decides.
  Quality automatic_effects = Quality::medium;
  Simd simd = Simd::best;
  bool third_person = false;
  int width = 1280;
  int height = 720;
  bool is_size_chosen = false;  ///< If not, a window takes its size from the display.
  int threads = 0;

  double cloud_cover = 0.4;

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
  double interface_scale = 1;
  double frame_cap = 0;

  // For a server in this process, from when it next opens a world.
  double history_days = 0;
  int backup_count = 3;
  double backup_mebibytes = 1024;
  double backup_minutes = 30;
  std::string listen = "0.0.0.0:28460";
  std::string address;
  int most_players = 1000;
  int simulated_metres = 96;
  int command_cells = 1 << 20;
  int claim_cells = 1 << 22;
  int log_level = 1;  ///< debug, info, warning or error

  std::string device = "auto";
  double mesh_budget_mebibytes = 1024;
  DebugView debug_view = DebugView::none;
  bool occlusion = true;
  bool vsync = true;
  bool validate = false;
  bool inverts_look = false;
  bool full_screen = false;
  bool shows_hud = true;
  bool keeps_console_open = false;
  bool shows_details = false;
  bool shows_borders = false;
  bool shows_paths = false;

  Bindings bindings{};

  Quality detail() const { return quality == Quality::automatic ? automatic_detail : quality; }
  Quality effects() const {
    if (effects_quality != Quality::automatic) {
      return effects_quality;
    }
    return quality == Quality::automatic ? automatic_effects : quality;
  }
};

/// As users see them: one list of keys, of which the game rules are passed on to the server.
struct Settings : Preferences {
  /// Changes nothing if the key or the value is wrong.
  [[nodiscard]] Result<> set(std::string_view key, std::string_view value);

  GameRules rules;
};

}  // namespace terrapin::game
