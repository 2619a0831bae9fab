// Rows for settings, made from their declarations.
#include "client/menus/screen.hpp"

namespace terrapin::game {
namespace {

constexpr int slider_steps = 40;

// A wide range slides by ratios.
class Range {
 public:
  explicit Range(const Setting& setting)
      : least_(setting.least), most_(setting.most), by_ratio_(least_ > 0 && most_ >= 30 * least_) {}

  double share(double value) const {
    return by_ratio_ ? std::log(value / least_) / std::log(most_ / least_)
                     : (value - least_) / (most_ - least_);
  }
  // To two or three figures.
  std::string text_at(double share) const {
    const double value =
        by_ratio_ ? least_ * std::pow(most_ / least_, share) : std::lerp(least_, most_, share);
    const double unit = std::pow(
        10, std::floor(std::log10(by_ratio_ ? value / 10 : (most_ - least_) / slider_steps)));
    return fmt::format("{:.6g}", std::clamp(std::round(value / unit) * unit, least_, most_));
  }

 private:
  double least_;
  double most_;
  bool by_ratio_;
};

std::string with_unit(const Setting& setting, double value) {
  if (setting.unit.empty()) {
    return fmt::format("{:.0f}%", 100 * value);
  }
  if (setting.unit == "m" && value >= 1000) {
    return fmt::format("{:.3g} km", value / 1000);
  }
  const bool is_sign = setting.unit.starts_with("°") || setting.unit == "×";
  if (setting.unit == "days" && value == 0) {
    return "For good";
  }
  return (setting.unit == "fps" || setting.unit == "kept") && value == 0
             ? "None"
             : fmt::format("{:.4g}{}{}", value, is_sign ? "" : " ", setting.unit);
}

// A span of days has "for good" last and does not wrap round, since one step from there to the
// shortest would drop history.
std::string_view step_choice(const Setting& setting, const std::string& text, int step) {
  const auto is_from_here_on = [&](std::string_view choice) {
    return setting.kind == Setting::Kind::number &&
           ((choice == "0" && setting.unit == "days") ||
            std::stod(std::string(choice)) >= std::stod(text));
  };
  const auto exact = std::ranges::find(setting.choices, text);
  const auto count = std::ssize(setting.choices);
  const auto index =
      (exact != setting.choices.end() ? exact
                                      : std::ranges::find_if(setting.choices, is_from_here_on)) -
      setting.choices.begin() + step;
  return setting.choices[setting.unit == "days" ? std::clamp<std::ptrdiff_t>(index, 0, count - 1)
                                                : (index + count) % count];
}

// `text` becomes what the player chose.
Touch show_row(Ui& ui, Rect rect, const Setting& setting, std::string& text) {
  const bool is_number = setting.kind == Setting::Kind::number;
  const double value = is_number ? std::stod(text) : 0;
  if (is_number && setting.choices.empty()) {
    const Range range(setting);
    const RowChange change =
        slider(ui, rect, setting.label, with_unit(setting, value), range.share(value));
    if (change.share || change.step != 0) {
      text = range.text_at(
          change.share.value_or(range.share(value) + 1.0 * change.step / slider_steps));
    }
    return change.touch;
  }
  std::string shown = is_number ? with_unit(setting, value) : text;
  shown[0] = static_cast<char>(std::toupper(shown[0]));
  const RowChange change = setting.kind == Setting::Kind::toggle
                               ? toggle(ui, rect, setting.label, text == "true")
                               : stepper(ui, rect, setting.label, shown);
  if (change.step != 0) {
    text = step_choice(setting, text, change.step);
  }
  return change.touch;
}

}  // namespace

float height_of_settings(Panel page) {
  return row_pitch * static_cast<float>(std::ranges::count(all_settings(), page, &Setting::panel));
}

const Setting* show_settings(Ui& ui, MenuContext& context, Panel page, Rect& rows, bool saves) {
  const Setting* focused = nullptr;
  const Setting* hovered = nullptr;
  Settings settings = context.client.settings();
  for (const Setting& setting : all_settings()) {
    if (setting.panel != page) {
      continue;
    }
    std::string text = setting.text(settings);
    const Touch touch = show_row(ui, rows.cut_top(row_height), setting, text);
    focused = touch.focused ? &setting : focused;
    hovered = touch.hovered ? &setting : hovered;
    if (text != setting.text(settings) && context.notices.check(setting.assign(settings, text))) {
      change_settings(context, settings, saves);
    }
  }
  return hovered != nullptr ? hovered : focused;
}

void change_settings(MenuContext& context, const Settings& wanted, bool saves) {
  const Settings before = context.client.settings();
  if (!context.notices.check(context.client.change_settings(wanted)) || !saves) {
    return;
  }
  for (const Setting& setting : all_settings()) {
    if (const std::string text = setting.text(wanted); text != setting.text(before)) {
      context.requests.saves_settings[setting.key] = text;
    }
  }
}

}  // namespace terrapin::game
