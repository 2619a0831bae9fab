#include "sim/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "sim/text.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {
namespace {

struct Setting {
  std::string_view key;
  std::string values;
  std::string_view meaning;
  std::function<Result<>(Settings&, std::string_view)> assign;
};

template <class T, class Parse>
Setting declare(std::string_view key, T Settings::*member, std::string values,
                std::string_view meaning, Parse parse) {
  return {key, std::move(values), meaning, [=](Settings& settings, std::string_view text) {
            return parse(text).map([&](auto value) { settings.*member = static_cast<T>(value); });
          }};
}

template <class T>
Setting number(std::string_view key, T Settings::*member, double least, double most,
               std::string_view meaning) {
  return declare(key, member, fmt::format("{}..{}", least, most), meaning,
                 [=](std::string_view text) { return parse_number(text, key, least, most); });
}

Setting integer(std::string_view key, int Settings::*member, int least, int most,
                std::string_view meaning) {
  return declare(key, member, fmt::format("{}..{}", least, most), meaning,
                 [=](std::string_view text) { return parse_integer(text, key, least, most); });
}

Setting toggle(std::string_view key, bool Settings::*member, std::string_view meaning) {
  return declare(key, member, "true|false", meaning,
                 [=](std::string_view text) { return parse_switch(text, key); });
}

// The names are in the order of the enumeration.
template <class T>
Setting choice(std::string_view key, T Settings::*member,
               const std::vector<std::string_view>& names, std::string_view meaning) {
  return declare(key, member, join(names, "|"), meaning,
                 [=](std::string_view text) { return parse_choice(text, key, names); });
}

Result<> assign_size(Settings& settings, std::string_view text) {
  constexpr int least = 16;
  constexpr int most = 8192;
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  const Result<int> width = parse_integer(sides.front(), "width", least, most);
  const Result<int> height = parse_integer(sides.back(), "height", least, most);
  if (sides.size() != 2 || !width || !height) {
    return fail(
        fmt::format("size must be WIDTHxHEIGHT, each from {} to {}, not '{}'", least, most, text));
  }
  settings.width = *width;
  settings.height = *height;
  return {};
}

std::vector<Setting> all_settings() {
  using S = Settings;
  return {
      number("view", &S::view_metres, Viewer::least_metres, Viewer::most_view_metres,
             "how far one sees, in metres"),
      choice("quality", &S::quality, {"auto", "low", "medium", "high"}, "sets the next three"),
      number("detail.distance", &S::full_detail_metres, Viewer::least_metres,
             Viewer::most_full_detail_metres, "how far full detail reaches, in metres"),
      number("detail.cell_pixels", &S::far_cell_pixels, Viewer::least_cell_pixels,
             Viewer::most_cell_pixels, "the widest that a far cell looks at 1080p"),
      choice("render.effects", &S::effects_quality, {"auto", "low", "medium", "high"},
             "low has no shadows, antialiasing or bloom"),
      {"size", "WxH", "of the window or picture, in pixels", assign_size},
      integer("threads", &S::threads, 0, 256, "workers; 0 suits the machine"),
      choice("simd", &S::simd, {"best", "scalar"}, "vector code; the results are the same"),
      number("sky.day_minutes", &S::day_minutes, 0.1, 1440, "how long a day and a night last"),
      number("sky.clouds", &S::cloud_cover, 0, 1, "how much of the sky they cover"),
      number("player.step_height", &S::step_metres, 0, 4, "walked up without jumping, in metres"),
      number("player.jump_height", &S::jump_metres, 0, 50, "in metres"),
      number("player.fly_speed", &S::fly_speed, least_fly_speed, most_fly_speed,
             "in metres a second"),
      number("player.field_of_view", &S::field_of_view_degrees, 20, 120, "vertical, in degrees"),
      toggle("player.third_person", &S::third_person, "seen from behind"),
      number("player.bobbing", &S::bobbing, 0, 2, "how much the arms move with each step"),
      number("body.arm_radius", &S::arm_radius_metres, 0.02, 0.09, "in metres"),
      number("body.hand_size", &S::hand_size, 0.6, 1.8, "times the usual"),
      number("body.sleeve_length", &S::sleeve_share, 0, 1, "the share of the arm that it covers"),
      number("body.shoulder_spread", &S::shoulder_metres, 0.3, 0.7, "in metres"),
      number("body.smoothing", &S::smoothing_metres, 0, 0.06,
             "how far parts melt together, in metres"),
      number("input.mouse_speed", &S::mouse_degrees_per_count, 0.01, 2, "degrees for each count"),
      number("input.stick_speed", &S::stick_degrees_per_second, 20, 720, "degrees a second"),
      number("input.dead_zone", &S::dead_zone, 0, 0.9,
             "the share of a stick's travel that is ignored"),
      number("sound.volume", &S::volume, 0, 1, "0 is silent"),
      choice("render.debug", &S::debug_view, {"none", "coverage"},
             "coverage: grey terrain on magenta"),
      number("render.mesh_budget", &S::mesh_budget_mebibytes, 1, 65536,
             "GPU memory for meshes, in MiB"),
      toggle("render.occlusion", &S::occlusion, "false: cull by the frustum alone"),
      toggle("render.vsync", &S::vsync, "wait for the display"),
      toggle("render.validate", &S::validate, "fail on any Vulkan validation message"),
  };
}

}  // namespace

std::vector<std::string_view> setting_keys() {
  const std::vector<Setting> settings = all_settings();
  std::vector<std::string_view> keys(settings.size());
  std::ranges::transform(settings, keys.begin(), &Setting::key);
  return keys;
}

Result<> Settings::set(std::string_view key, std::string_view value) {
  return parse_choice(key, "setting", setting_keys()).and_then([&](int index) {
    return all_settings()[index].assign(*this, value);
  });
}

std::string describe_settings() {
  std::string text;
  for (const Setting& setting : all_settings()) {
    text += fmt::format("  {:<22}{:<22}{}\n", setting.key, setting.values, setting.meaning);
  }
  return text;
}

}  // namespace terrapin::game
