#include "client/settings/setting_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/text.hpp"
#include "protocol/wire/invitation.hpp"
#include "rules/game_rules.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {
namespace {

using S = Settings;
using Words = std::vector<std::string_view>;

struct About {
  std::string_view key;
  Panel panel;
  std::string_view label;
  std::string_view meaning;
};

Setting declare(const About& about, Setting::Kind kind) {
  return {std::string(about.key), about.panel, about.label, "", about.meaning, kind};
}

std::string text_of(double value) {
  return fmt::format("{}", value);
}
std::string text_of(const std::optional<double>& value) {
  return value ? text_of(*value) : "auto";
}

template <class T>
Setting number(const About& about, T Preferences::*member, double least, double most,
               std::string_view unit, const Words& stops = {}) {
  Setting setting = declare(about, Setting::Kind::number);
  setting.unit = unit;
  setting.least = least;
  setting.most = most;
  setting.choices = stops;
  setting.assign = [=, key = about.key](S& settings, std::string_view text) {
    const auto store = [&](auto value) { settings.*member = value; };
    if constexpr (std::is_same_v<T, int>) {
      return parse_integer(text, key, static_cast<int>(least), static_cast<int>(most)).map(store);
    } else {
      return parse_number(text, key, least, most).map(store);
    }
  };
  setting.text = [=](const S& settings) { return text_of(settings.*member); };
  return setting;
}

Setting toggle(const About& about, bool Preferences::*member) {
  Setting setting = declare(about, Setting::Kind::toggle);
  setting.choices = {"true", "false"};
  setting.assign = [=, key = about.key](S& settings, std::string_view text) {
    return parse_switch(text, key).map([&](bool on) { settings.*member = on; });
  };
  setting.text = [=](const S& settings) { return settings.*member ? "true" : "false"; };
  return setting;
}

// The names are in the order of the enumeration.
template <class T>
Setting choice(const About& about, T Preferences::*member, const Words& names) {
  Setting setting = declare(about, Setting::Kind::word);
  setting.choices = names;
  setting.assign = [=, key = about.key](S& settings, std::string_view text) {
    return parse_choice(text, key, names).map([&](int index) {
      settings.*member = static_cast<T>(index);
    });
  };
  setting.text = [=](const S& settings) {
    return std::string(names[static_cast<int>(settings.*member)]);
  };
  return setting;
}

Setting game_rule(const GameRule& rule) {
  Setting setting = declare({rule.key, rule.key.starts_with("sky.") ? Panel::sky : Panel::physics,
                             rule.label, rule.meaning},
                            Setting::Kind::number);
  setting.unit = rule.unit;
  setting.least = rule.least;
  setting.most = rule.most;
  setting.assign = [&rule](S& settings, std::string_view text) {
    return parse_number(text, rule.key, rule.least, rule.most).map([&](double value) {
      settings.rules.*rule.member = value;
    });
  };
  setting.text = [&rule](const S& settings) { return text_of(settings.rules.*rule.member); };
  return setting;
}

Setting at_start(Setting setting) {
  setting.only_at_start = true;
  return setting;
}

Result<> assign_size(S& settings, std::string_view text) {
  constexpr int least = 16;
  constexpr int most = 8192;
  const std::string lower = lower_case(text);
  const Words sides = split(lower, 'x');
  const Result<int> width = parse_integer(sides.front(), "width", least, most);
  const Result<int> height = parse_integer(sides.back(), "height", least, most);
  if (sides.size() != 2 || !width || !height) {
    return fail(
        fmt::format("size must be WIDTHxHEIGHT, each from {} to {}, not '{}'", least, most, text));
  }
  settings.width = *width;
  settings.height = *height;
  settings.is_size_chosen = true;
  return {};
}

Setting size() {
  return {.key = "size",
          .unit = "WxH",
          .meaning = "of the window or picture, in pixels",
          .assign = assign_size,
          .text = [](const S& settings) {
            return fmt::format("{}x{}", settings.width, settings.height);
          }};
}

Setting device() {
  return {.key = "render.device",
          .unit = "auto|KIND|N|NAME",
          .meaning = "the GPU to try first; a KIND is discrete, integrated or software",
          .assign = [](S& settings, std::string_view text) -> Result<> {
            if (text.empty()) {
              return fail(
                  "render.device must be auto, discrete, integrated, software, a GPU's number or a "
                  "part of its name");
            }
            settings.device = lower_case(text) == "auto" ? "auto" : text;
            return {};
          },
          .text = [](const S& settings) { return settings.device; }};
}

Setting address(const About& about, std::string Preferences::*member, std::string_view if_empty) {
  Setting setting = declare(about, Setting::Kind::word);
  setting.unit = "HOST[:PORT]";
  setting.assign = [=](S& settings, std::string_view text) {
    const bool is_empty = !if_empty.empty() && lower_case(text) == if_empty;
    return (is_empty ? wire::Address() : wire::Address::parse(text)).map([&](const wire::Address&) {
      settings.*member = is_empty ? "" : text;
    });
  };
  setting.text = [=](const S& settings) {
    return (settings.*member).empty() ? std::string(if_empty) : settings.*member;
  };
  return at_start(setting);
}

void add_bindings(Control control, std::vector<Setting>& settings) {
  settings.push_back(
      {.key = fmt::format("keys.{}", name_of(control)),
       .panel = Panel::keys,
       .label = label_of(control),
       .assign = [=](S& own,
                     std::string_view text) { return own.bindings.bind_keys(control, text); },
       .text = [=](const S& own) { return own.bindings.key_names(control); }});
  settings.push_back(
      {.key = fmt::format("pad.{}", name_of(control)),
       .panel = Panel::pad,
       .label = label_of(control),
       .assign = [=](S& own,
                     std::string_view text) { return own.bindings.bind_pad(control, text); },
       .text = [=](const S& own) { return std::string(pad_name(own.bindings[control].pad)); }});
}

std::vector<Setting> declare_all() {
  using enum Panel;
  const Words qualities(quality_names.begin(), quality_names.end());
  std::vector settings{
      number({"view", picture, "View distance", "how far one sees"}, &S::view_metres,
             Viewer::least_metres, Viewer::most_view_metres, "m"),
      choice({"quality", picture, "Quality",
              "detail and effects; auto holds the display's frame rate"},
             &S::quality, qualities),
      number({"detail.distance", none, "", "how far full detail reaches"}, &S::full_detail_metres,
             Viewer::least_metres, Viewer::most_full_detail_metres, "m"),
      number({"detail.cell_pixels", none, "", "the widest that a far cell looks at 1080p"},
             &S::far_cell_pixels, Viewer::least_cell_pixels, Viewer::most_cell_pixels, "px"),
      choice({"render.effects", picture, "Effects",
              "low has no shadows, antialiasing or bloom; auto follows the quality"},
             &S::effects_quality, qualities),
      number({"player.field_of_view", picture, "Field of view",
              "from the top of the picture to its bottom"},
             &S::field_of_view_degrees, 20, 120, "°"),
      number({"render.frame_cap", picture, "Frame cap", "the most frames a second; 0 is no limit"},
             &S::frame_cap, 0, 1000, "fps", {"0", "20", "30", "60", "90", "120", "144", "240"}),
      toggle({"interface.full_screen", picture, "Full screen", "the game covers the desktop"},
             &S::full_screen),
      size(),
      at_start(
          number({"threads", none, "", "workers; 0 suits the machine"}, &S::threads, 0, 256, "")),
      at_start(choice({"simd", none, "", "vector code; the results are the same"}, &S::simd,
                      {"best", "scalar"})),

      number({"sound.volume", game, "Volume", "0 is silent"}, &S::volume, 0, 1, ""),
      number({"interface.scale", game, "Interface scale",
              "times the size that suits the window, as far as it fits"},
             &S::interface_scale, 0.5, 4, "×", {"0.75", "1", "1.25", "1.5", "2", "3"}),
      number({"player.bobbing", game, "Bobbing", "how much the arms move with each step"},
             &S::bobbing, 0, 2, "×"),
      toggle({"player.third_person", game, "See yourself", "the camera follows from behind"},
             &S::third_person),
      toggle({"interface.hud", game, "Show the HUD", "the hotbar, the crosshair and your hands"},
             &S::shows_hud),
      toggle({"interface.keep_console", game, "Keep the console open",
              "after Enter; Shift-Enter does the other"},
             &S::keeps_console_open),

      number({"history.keep_days", game, "Keep history",
              "older steps go when a world next opens; 0 days is for good"},
             &S::history_days, 0, 36'500, "days", {"7", "30", "90", "365", "0"}),
      number({"backups.count", game, "Automatic backups",
              "how many of each world are kept, from when it next opens"},
             &S::backup_count, 0, 100, "kept", {"0", "1", "2", "3", "5", "10"}),
      number(
          {"backups.size", none, "", "the most that one world's automatic backups take together"},
          &S::backup_mebibytes, 1, 1 << 20, "MiB"),
      number({"backups.minutes", none, "", "the least time between automatic backups"},
             &S::backup_minutes, 0.01, 1e6, "min"),

      address(
          {"server.listen", none, "", "where a world is opened to others; port 0 is any free one"},
          &S::listen, ""),
      address({"server.address", none, "", "what invitations name; auto is this machine's"},
              &S::address, "auto"),
      at_start(number({"server.players", none, "", "the most at once"}, &S::most_players, 1, 10'000,
                      "")),
      at_start(number(
          {"server.simulated_radius", none, "", "how far from a player liquids and creatures move"},
          &S::simulated_metres, 32, 96, "m")),
      at_start(number(
          {"server.command_cells", none, "", "the most that one command may touch, among others"},
          &S::command_cells, 1, 1 << 24, "")),
      at_start(number({"server.claim_cells", none, "", "the most that one builder may claim"},
                      &S::claim_cells, 0, 2e9, "")),
      at_start(choice({"server.log", none, "", "the least level that `serve` logs"}, &S::log_level,
                      {"debug", "info", "warning", "error"})),

      number({"input.mouse_speed", input, "Mouse sensitivity",
              "how far the view turns for each count"},
             &S::mouse_degrees_per_count, 0.01, 2, "°"),
      number(
          {"input.stick_speed", input, "Stick sensitivity", "how fast the view turns at full tilt"},
          &S::stick_degrees_per_second, 20, 720, "°/s"),
      number({"input.dead_zone", input, "Stick dead zone",
              "the share of a stick's travel that is ignored"},
             &S::dead_zone, 0, 0.9, ""),
      toggle({"input.invert_look", input, "Inverted look", "pushing forward looks down"},
             &S::inverts_look),

      number({"body.arm_radius", body, "Arm radius", "how thick the arms are"},
             &S::arm_radius_metres, 0.02, 0.09, "m"),
      number({"body.hand_size", body, "Hand size", "times the usual"}, &S::hand_size, 0.6, 1.8,
             "×"),
      number({"body.sleeve_length", body, "Sleeves", "the share of the arm that they cover"},
             &S::sleeve_share, 0, 1, ""),
      number({"body.shoulder_spread", body, "Shoulders", "how far apart they are"},
             &S::shoulder_metres, 0.3, 0.7, "m"),
      number({"body.smoothing", body, "Smoothing", "how far parts melt together"},
             &S::smoothing_metres, 0, 0.06, "m"),

      number({"sky.clouds", sky, "Clouds", "how much of the sky they cover"}, &S::cloud_cover, 0, 1,
             ""),

      toggle({"inspector.details", overlays, "Details",
              "frame times, the world's figures and the aimed cell"},
             &S::shows_details),
      toggle({"inspector.borders", overlays, "Chunk borders", "of the chunk that the eye is in"},
             &S::shows_borders),
      toggle(
          {"inspector.paths", overlays, "Paths", "where creatures mean to go, and the last `path`"},
          &S::shows_paths),
      choice({"render.debug", overlays, "Colour land",
              "coverage: grey on magenta; levels: coloured by detail"},
             &S::debug_view, {"none", "coverage", "levels"}),
      toggle(
          {"render.occlusion", overlays, "Occlusion culling", "false: cull by the frustum alone"},
          &S::occlusion),
      at_start(number({"render.mesh_budget", none, "", "GPU memory for meshes"},
                      &S::mesh_budget_mebibytes, 1, 65536, "MiB")),
      at_start(device()),
      at_start(toggle({"render.vsync", none, "", "wait for the display"}, &S::vsync)),
      at_start(toggle({"render.validate", none, "", "fail on any Vulkan validation message"},
                      &S::validate)),
  };
  const auto first_of_sky = std::ranges::find(settings, sky, &Setting::panel);
  std::ranges::transform(all_game_rules(), std::inserter(settings, first_of_sky), game_rule);
  for (int control = 0; control < static_cast<int>(Control::pause); ++control) {
    add_bindings(static_cast<Control>(control), settings);
  }
  return settings;
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = declare_all();
  return settings;
}

Result<const Setting*> find_setting(std::string_view key) {
  Words keys(all_settings().size());
  std::ranges::transform(all_settings(), keys.begin(), &Setting::key);
  if (const auto found = std::ranges::find(keys, lower_case(key)); found != keys.end()) {
    return &all_settings()[found - keys.begin()];
  }
  const std::string hint = suggest(key, keys);
  return fail(fmt::format("unknown setting '{}'{}", key,
                          hint.empty() ? "; `terrapin play --help` lists them" : hint));
}

Result<> Settings::set(std::string_view key, std::string_view value) {
  return find_setting(key).and_then(
      [&](const Setting* setting) { return setting->assign(*this, value); });
}

std::string describe_settings() {
  std::string text;
  Words controls;
  const auto add = [&](std::string_view key, std::string_view values, std::string_view meaning) {
    text += fmt::format("  {:<23} {:<24} {}\n", key, values, meaning);
  };
  for (const Setting& setting : all_settings()) {
    if (setting.panel == Panel::keys) {
      controls.push_back(std::string_view(setting.key).substr(setting.key.find('.') + 1));
    } else if (setting.kind == Setting::Kind::number) {
      add(setting.key, fmt::format("{}..{} {}", setting.least, setting.most, setting.unit),
          setting.meaning);
    } else if (setting.panel != Panel::pad) {
      add(setting.key, join(setting.choices, "|").append(setting.unit), setting.meaning);
    }
  }
  add("keys.ACTION", "KEY[,KEY]|none", "positions, named as on a US keyboard");
  add("pad.ACTION", "BUTTON|none", "a, b, left_shoulder, right_trigger and so on");
  return text + "Actions: " + join(controls) + "\n";
}

}  // namespace terrapin::game
