#include "tools/diorama_viewer.hpp"

#include <chrono>

namespace terrapin::game {
namespace {

constexpr float panel_width = 330;
constexpr float line_height = 24;
constexpr int viewer_wait_ms = 250;
constexpr int picture_pixels = 1280;

constexpr std::array<std::pair<std::string_view, Face>, 3> cut_sides{
    {{"South", Face::south}, {"East", Face::east}, {"Top", Face::up}}};
constexpr std::array<std::string_view, 5> formats{".png", ".vox", ".schem", ".glb", ".json"};

int stepped(int index, int step, std::size_t count) {
  return (index + step + static_cast<int>(count)) % static_cast<int>(count);
}

Rect next_line(Rect& rows) {
  return rows.cut_top(line_height, 4);
}

// Nothing unless the player moved it.
std::optional<double> slide(Ui& ui, Rect& rows, std::string_view label, std::string_view shown,
                            double value, double least, double most, double step) {
  const RowChange change =
      slider(ui, next_line(rows), label, shown, (value - least) / std::max(most - least, step));
  const double wanted =
      change.share ? std::lerp(least, most, *change.share) : value + change.step * step;
  return change.share || change.step != 0
             ? std::optional(std::clamp(std::round(wanted / step) * step, least, most))
             : std::nullopt;
}

// Its leftmost place leaves the choice to the seed.
template <class T>
bool slide_optional(Ui& ui, Rect& rows, std::string_view label, std::optional<T>& value,
                    double least, double most, double step) {
  const std::optional<double> moved =
      slide(ui, rows, label, value ? Line("{:.3g}", static_cast<double>(*value)) : Line("By seed"),
            value ? static_cast<double>(*value) : least - step, least - step, most, step);
  const std::optional<T> wanted =
      moved && *moved >= least ? std::optional(static_cast<T>(*moved)) : std::nullopt;
  return moved && std::exchange(value, wanted) != wanted;
}

}  // namespace

DioramaViewer::DioramaViewer(const Translator& translator, Stage& stage, Window& window,
                             Subject subject, double interface_scale)
    : translator_(translator),
      stage_(stage),
      window_(window),
      subject_(std::move(subject)),
      volume_(Exhibit::of(translator, subject_.build).made.volume),
      interface_scale_(interface_scale) {}

Box DioramaViewer::uncut() const {
  Box part = volume_.box();
  const int axis = axis_of(cut_sides[cut_side_].second);
  part.max[axis] -= static_cast<int>(std::lround(cut_share_ * part.max[axis]));
  return part;
}

Result<> DioramaViewer::refresh() {
  if (std::exchange(needs_making_, false)) {
    if (Result<Subject> next = Subject::of(*subject_.recipe, translator_.content());
        notices_.check(next)) {
      subject_ = std::move(*next);
      volume_ = translator_.to_blocks(subject_.build).volume;
      needs_meshing_ = true;
    }
  }
  return std::exchange(needs_meshing_, false) ? stage_.show(volume_, uncut()) : Result<>();
}

// What shows, into the folder that the program was started in, and never over another file.
void DioramaViewer::export_subject() {
  std::filesystem::path path = fmt::format("{}{}", subject_.name, formats[format_]);
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(path, ignored); ++number) {
    path = fmt::format("{} ({}){}", subject_.name, number, formats[format_]);
  }
  const auto write = [&]() -> Result<> {
    if (format_ > 0) {
      return write_build(translator_, cut_build(subject_.build, uncut()), path, subject_.extras)
          .map([](const auto&) {});
    }
    Frame frame = stage_.frame(picture_pixels, picture_pixels);
    frame.effects = Effects::high;
    return stage_.renderer().capture(frame).and_then(
        [&](const Image& image) { return write_png(image, path); });
  };
  if (notices_.check(refresh().and_then(write))) {
    notices_.say("Saved " + std::filesystem::absolute(path, ignored).string());
  }
}

void DioramaViewer::show_recipe(Rect& rows) {
  using Recipe = DioramaRecipe;
  Recipe& recipe = *subject_.recipe;
  const bool rerolls = button(ui_, next_line(rows), "Reroll", Tone::chief) || ui_.key() == SDLK_r;
  const int seed_step =
      stepper(ui_, next_line(rows), "Seed", Line("{}", static_cast<std::int64_t>(recipe.seed)))
          .step +
      (rerolls ? 1 : 0);
  const int kind = static_cast<int>(recipe.landscape);
  const int kind_step = stepper(ui_, next_line(rows), "Preset", landscape_names[kind]).step;
  recipe.seed += seed_step;
  recipe.landscape = static_cast<Landscape>(stepped(kind, kind_step, landscape_names.size()));
  needs_making_ |= seed_step != 0 || kind_step != 0;
  const double height = recipe.size.y;
  needs_making_ |= slide_optional(ui_, rows, "Roughness", recipe.roughness, 0, 1, 0.05);
  needs_making_ |=
      slide_optional(ui_, rows, "Amplitude", recipe.amplitude, 0, recipe.most_amplitude(), 1);
  needs_making_ |= slide_optional(ui_, rows, "Water level", recipe.water_level, 0, height - 1, 1);
  needs_making_ |= slide_optional(ui_, rows, "Snow line", recipe.snow_line, 0, height, 1);
  needs_making_ |= slide_optional(ui_, rows, "Lava depth", recipe.lava_depth,
                                  Recipe::least_lava_depth, height, 1);
  const auto share = [&](std::string_view label, double& value, double least, double most,
                         double step) {
    const double moved =
        slide(ui_, rows, label, Line("{:.0f}%", 100 * value), value, least, most, step)
            .value_or(value);
    needs_making_ |= std::exchange(value, moved) != moved;
  };
  share("Trees", recipe.trees, 0, Recipe::most_density, 0.1);
  share("Caves", recipe.caves, Recipe::least_caves, Recipe::most_caves, 0.01);
  share("Ores", recipe.ores, 0, Recipe::most_density, 0.1);
}

void DioramaViewer::show_cut(Rect& rows) {
  const Box before = uncut();
  cut_side_ =
      stepped(cut_side_, stepper(ui_, next_line(rows), "Cut from", cut_sides[cut_side_].first).step,
              cut_sides.size());
  const int axis = axis_of(cut_sides[cut_side_].second);
  const int most = std::max(volume_.size[axis] - 1, 1);
  const int depth = volume_.box().max[axis] - uncut().max[axis];
  const double wanted =
      slide(ui_, rows, "Cut", Line("{} deep", depth), depth, 0, most, 1).value_or(depth) +
      (ui_.key() == SDLK_RIGHTBRACKET ? 1 : 0) - (ui_.key() == SDLK_LEFTBRACKET ? 1 : 0);
  cut_share_ = std::clamp(wanted / most, 0.0, 1.0);
  needs_meshing_ |= uncut() != before;
}

void DioramaViewer::show_panel(Rect panel) {
  const float rows_height = (line_height + 4) * (subject_.recipe ? 15 : 4) + 20;
  panel_ = panel.cut_top(std::min(rows_height + 76, panel.size().y));
  canvas_.fill(panel_, sheet, 14);
  Rect inside = panel_.grown(-14);
  canvas_.label(inside.cut_top(28, 2), subject_.name, {accent, from_left, Type::title});
  canvas_.label(inside.cut_top(16),
                Line("{} × {} × {} cells", volume_.size.x, volume_.size.y, volume_.size.z),
                {faint_ink, from_left, Type::small});
  Rect rows = ui_.begin_scroll(inside, rows_height - 4, offset_);
  if (subject_.recipe) {
    show_recipe(rows);
  }
  rows.cut_top(10, 0);
  show_cut(rows);
  rows.cut_top(10, 0);
  format_ = stepped(format_, stepper(ui_, next_line(rows), "Format", formats[format_]).step,
                    formats.size());
  if (button(ui_, next_line(rows), "Export", Tone::chief) || ui_.key() == SDLK_e) {
    needs_exporting_ = true;
    notices_.say("Saving…");
  }
  ui_.end_scroll();
}

void DioramaViewer::steer(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    is_orbiting_ = event.type == SDL_MOUSEBUTTONDOWN && !panel_.contains(ui_.pointer);
  } else if (event.type == SDL_MOUSEMOTION && is_orbiting_) {
    stage_.yaw_degrees += 0.3 * event.motion.xrel;
    stage_.pitch_degrees -= 0.3 * event.motion.yrel;
  }
  const auto is = [&](SDL_Keycode code) { return ui_.key() == code ? 1 : 0; };
  stage_.yaw_degrees += 10 * (is(SDLK_a) - is(SDLK_d));
  stage_.pitch_degrees += 6 * (is(SDLK_s) - is(SDLK_w));
  stage_.zoom *= std::pow(
      1.12, ui_.take_wheel(canvas_.area()) +
                static_cast<float>(is(SDLK_EQUALS) - is(SDLK_MINUS) + ui_.take_page_step()));
  quits_ |= event.type == SDL_QUIT || is(SDLK_q) != 0 || ui_.take_back();
}

// For an event, or without one for a picture.
Result<> DioramaViewer::pass(const SDL_Event* event) {
  const glm::ivec2 size = window_.size();
  if (Result<> begun = canvas_.begin(glm::max(size, 1), interface_scale_); !begun) {
    return begun;
  }
  ui_.begin(event, window_.density() / canvas_.scale());
  Rect room = canvas_.area().grown(-12);
  show_panel(room.cut_right(std::min(panel_width, room.size().x / 2)));
  if (event != nullptr) {
    steer(*event);
  }
  ui_.end();
  canvas_.label(room.cut_bottom(18),
                ui_.uses_pad
                    ? "The right stick turns it; LB and RB zoom; B closes"
                    : "Drag to turn it; the wheel zooms; [ and ] cut; E exports; Escape closes",
                {faint_ink, from_left, Type::small});
  notices_.draw(canvas_, room, false);
  const Overlay overlay = canvas_.end();
  stage_.pitch_degrees = std::clamp(stage_.pitch_degrees, -89.0, 60.0);
  stage_.zoom = std::clamp(stage_.zoom, 0.3, 12.0);
  if (event != nullptr) {
    return {};
  }
  Frame frame = stage_.frame(size.x, size.y, 0.5 * panel_.size().x / canvas_.area().size().x);
  frame.overlay = overlay;
  Result<> shown = stage_.renderer().present(frame);
  if (!shown && stage_.renderer().lacks_memory() && stage_.effects != Effects::low) {
    stage_.effects = stage_.effects == Effects::high ? Effects::medium : Effects::low;
    notices_.say("GPU memory is short, so the effects have been lowered", true);
    return {};
  }
  return shown;
}

Result<> DioramaViewer::run() {
  using Watch = std::chrono::steady_clock;
  Result<> result;
  int pictures_owed = 1;
  for (Watch::time_point last = Watch::now(); result && !quits_;) {
    const Watch::time_point now = Watch::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    for (SDL_Event event; result && SDL_PollEvent(&event) != 0; pictures_owed = 2) {
      ui_.uses_pad = pads_.handle(event).any() || (ui_.uses_pad && event.type != SDL_KEYDOWN);
      result = pass(&event);
    }
    if (const std::optional<int> held = pads_.repeat(seconds, true); held && result) {
      const SDL_Event event{
          .cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = static_cast<Uint8>(*held)}};
      result = pass(&event);
    }
    const glm::dvec2 tilt =
        pads_.right_stick(Settings().dead_zone) * 120.0 * std::min(seconds, 0.2);
    stage_.yaw_degrees += tilt.x;
    stage_.pitch_degrees += tilt.y;
    if (notices_.advance(seconds) || pictures_owed > 0 || pads_.is_steering()) {
      pictures_owed = std::max(pictures_owed - 1, 0);
      result = result.and_then([&] { return refresh(); }).and_then([&] { return pass(nullptr); });
      if (pictures_owed == 0 && std::exchange(needs_exporting_, false)) {
        export_subject();
        pictures_owed = 1;
      }
    } else {
      SDL_WaitEventTimeout(nullptr, viewer_wait_ms);
    }
  }
  return result;
}

}  // namespace terrapin::game
