// The map: home, waypoints, and travel to any place on it.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/hud/company.hpp"
#include "client/menus/map_picture.hpp"
#include "client/menus/screen.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double least_metres_a_point = 0.25;
constexpr double most_metres_a_point = 128;
constexpr double stick_points_a_second = 420;
constexpr float marker_reach = 12;
constexpr Rgba outline{10, 16, 20, 230};

glm::dvec2 on_map(BlockPos cell) {
  return {cell.x + 0.5, cell.z + 0.5};
}

class MapScreen final : public Screen {
 public:
  explicit MapScreen(const Client& client)
      : places_(client.places().value_or(std::vector<Place>())),
        dimension_(client.dimension()),
        pin_{"", client.dimension(), cell_of(client.player().body.position), true},
        centre_(on_map(pin_.cell)) {}

  bool is_busy() const override { return picture_ && picture_->is_busy(); }
  bool takes_stick() const override { return true; }

  void show(Ui& ui, MenuContext& context) override {
    Rect inside = draw_sheet(ui, "Map", {1400, 900}, context.requests.goes_back);
    const Rect side = inside.cut_right(210, 14);
    ui.canvas.label(inside.cut_bottom(16, 6),
                    ui.uses_pad
                        ? "The left stick moves the pin; LB and RB zoom"
                        : "Click a place, or twice to go there; drag to move; the wheel zooms",
                    {faint_ink, from_left, Type::small});
    view_ = inside;
    bool travels = steer(ui, context);
    draw_land(ui.canvas, context, ui.event() == nullptr);
    travels |= show_side(ui, context, side);
    context.requests.resumes = context.press.control == Control::map &&
                               context.press.pad == unbound && ui.focus != name_widget;
    if (travels) {
      travel(context);
    }
    context.requests.resumes |= *has_arrived_ || context.client.dimension() != dimension_;
  }

 private:
  static constexpr int name_widget = 1;

  // The map stays open until the land there has loaded, and after a refusal. The player may close
  // it sooner.
  void travel(MenuContext& context) const {
    context.client.act(actions::Travel{pin_},
                       [&notices = context.notices, has_arrived = has_arrived_](
                           const Result<Reply>& reply) { *has_arrived = notices.check(reply); });
  }

  glm::vec2 to_canvas(glm::dvec2 place) const {
    return view_.middle() + glm::vec2((place - centre_) / metres_a_point_);
  }
  glm::dvec2 to_map(glm::vec2 point) const {
    return centre_ + glm::dvec2(point - view_.middle()) * metres_a_point_;
  }

  void put_pin(const Client& client, glm::vec2 point) {
    const Box limits = client.world().limits();
    const glm::ivec2 cell(
        glm::floor(glm::clamp(to_map(point), on_map(limits.min), on_map(limits.max))));
    pin_ = {"", client.dimension(), {cell.x, 0, cell.y}};
    for (const Place& place : places_) {
      if (place.dimension == pin_.dimension &&
          glm::distance(to_canvas(on_map(place.cell)), point) < marker_reach) {
        pin_ = place;
      }
    }
  }

  // True for a double click.
  bool steer(Ui& ui, const MenuContext& context) {
    const float wheel = ui.take_wheel(view_);
    const glm::vec2 fixed = wheel != 0 ? ui.pointer : view_.middle();
    const glm::dvec2 before = to_map(fixed);
    metres_a_point_ = std::clamp(
        metres_a_point_ * std::exp2(-glm::sign(wheel) - static_cast<float>(ui.take_page_step())),
        least_metres_a_point, most_metres_a_point);
    centre_ += before - to_map(fixed);

    glm::dvec2 push = context.pads.left_stick(context.client.preferences.dead_zone) *
                      glm::dvec2(1, -1) * stick_points_a_second * std::min(context.seconds, 0.2);
    constexpr std::array<glm::dvec2, 4> ways{{{0, -20}, {0, 20}, {-20, 0}, {20, 0}}};
    for (int way = 0; way < 4 && ui.key() != SDLK_UNKNOWN && ui.focus != name_widget; ++way) {
      push +=
          std::ranges::count(context.client.preferences.bindings[static_cast<Control>(way)].keys,
                             ui.event()->key.keysym.scancode) > 0
              ? ways[way]
              : glm::dvec2(0);
    }
    if (push != glm::dvec2(0)) {
      centre_ += push * metres_a_point_;
      put_pin(context.client, view_.middle());
    }

    const Uint32 type = ui.event() != nullptr ? ui.event()->type : 0;
    if (context.press.key == mouse_keys + SDL_BUTTON_LEFT && view_.contains(ui.pointer)) {
      grip_ = ui.pointer;
      is_panning_ = false;
    } else if (grip_ && type == SDL_MOUSEMOTION &&
               (is_panning_ || glm::distance(*grip_, ui.pointer) > 4)) {
      centre_ += to_map(*std::exchange(grip_, ui.pointer)) - to_map(ui.pointer);
      is_panning_ = true;
    } else if (type == SDL_MOUSEBUTTONUP && std::exchange(grip_, std::nullopt) && !is_panning_) {
      put_pin(context.client, ui.pointer);
      ui.focus = 0;
      return ui.event()->button.clicks > 1;
    }
    centre_ = glm::clamp(centre_, -1.0 * max_coordinate, 1.0 * max_coordinate);
    return false;
  }

  void draw_markers(Canvas& canvas, const Client& client) const {
    for (const Place& place : places_) {
      const glm::vec2 at = to_canvas(on_map(place.cell));
      if (place.dimension == client.dimension() && view_.contains(at)) {
        const glm::vec2 size = canvas.measure(place.name, Type::small);
        canvas.disc(at, 8, outline);
        canvas.disc(at, 5.5F, &place == places_.data() ? accent : Rgba{110, 220, 255, 255});
        canvas.fill(Rect::around(at + glm::vec2(0, 20), size).grown(3), smoke, 5);
        canvas.text(at + glm::vec2(0, 20), place.name, {ink, centred, Type::small});
      }
    }
    for (const ListedPlayer& other : client.listed_players()) {
      const glm::vec2 at = to_canvas({other.position.x, other.position.z});
      if (other.dimension == client.dimension() && view_.contains(at) &&
          other.name != shown_name(client.player().name)) {
        canvas.disc(at, 7.5F, outline);
        canvas.disc(at, 5.5F, ink_of_player(other.name));
        canvas.text(at - glm::vec2(0, 17), other.name,
                    {ink_of_player(other.name), centred, Type::small, 0, true});
      }
    }
    const glm::dvec3 facing = look_direction(client.player().yaw_degrees, 0);
    const glm::vec2 ahead(facing.x, facing.z);
    const glm::vec2 right(-ahead.y, ahead.x);
    const glm::vec2 you = glm::clamp(to_canvas(on_map(cell_of(client.player().body.position))),
                                     view_.low + 8.0F, view_.high - 8.0F);
    for (const auto& [size, colour] : {std::pair(9.0F, outline), std::pair(6.0F, ink)}) {
      canvas.polygon(std::array{you + ahead * (size * 1.7F), you + (right - ahead * 0.8F) * size,
                                you - (right + ahead * 0.8F) * size},
                     colour);
    }
    if (const glm::vec2 pin = to_canvas(on_map(pin_.cell)); view_.contains(pin)) {
      canvas.stroke(Rect{pin, pin}.grown(16), outline, 16, 5);
      canvas.stroke(Rect{pin, pin}.grown(16), alarm, 16, 2.5F);
    }
  }

  void draw_land(Canvas& canvas, MenuContext& context, bool is_frame) {
    if (is_frame) {
      const double metres_a_pixel = std::max(metres_a_point_, 1.0);
      const glm::ivec2 pixels =
          (glm::ivec2(glm::dvec2(view_.size()) * metres_a_point_ / metres_a_pixel) / 2 + 2) * 2;
      const MapArea wanted{glm::round(centre_ / metres_a_pixel) * metres_a_pixel,
                           std::min(pixels.x, pixels.y) * metres_a_pixel / 2, pixels};
      context.notices.check((picture_ ? *picture_ : picture_.emplace(context.client))
                                .follow(wanted, context.renderer, context.map_texture));
      picture_->note_revision(context.client.land().summary_revision());
      if (context.client.state().is_shared) {
        context.client.renew_listed_players();
      }
    }
    canvas.fill(view_, {12, 20, 26, 255});
    canvas.clip(view_);
    if (picture_ && picture_->shown()) {
      const MapArea& area = *picture_->shown();
      const glm::dvec2 reach =
          glm::dvec2(area.size) * (area.radius_metres / std::min(area.size.x, area.size.y));
      canvas.image({to_canvas(area.centre - reach), to_canvas(area.centre + reach)},
                   *context.map_texture);
    }
    draw_markers(canvas, context.client);
    const double metres = std::pow(10, std::floor(std::log10(250 * metres_a_point_)));
    const glm::vec2 foot = view_.at(0, 1) + glm::vec2(16, -14);
    const glm::vec2 length(metres / metres_a_point_, 0);
    canvas.fill({foot - glm::vec2(8, 24), foot + glm::vec2(std::max(length.x, 50.0F) + 8, 8)},
                smoke, 6);
    canvas.line(foot, foot + length, ink, 2);
    canvas.text(foot - glm::vec2(0, 5),
                metres < 1000 ? Line("{} m", metres) : Line("{} km", metres / 1000),
                {ink, {0, 1}, Type::small});
    if (is_busy()) {
      draw_progress(canvas, {view_.low, view_.at(1, 0) + glm::vec2(0, 4)}, picture_->progress());
    }
    canvas.unclip();
  }

  // True if the player wants to go.
  bool show_side(Ui& ui, MenuContext& context, Rect side) {
    const std::vector<Place> before = places_;
    ui.canvas.label(side.cut_top(20), Line("x {}, z {}", pin_.cell.x, pin_.cell.z),
                    {faint_ink, from_left});
    const bool travels = button(ui, side.cut_top(row_height, 12), "Travel here", Tone::chief);
    const auto chosen = std::ranges::find(places_, pin_);
    const bool is_new = chosen == places_.end();
    const bool is_home = !is_new && chosen == places_.begin();
    std::string name = pin_.name;
    const bool is_entered = field(ui, side.cut_top(row_height), "Waypoint's name", name);
    pin_.name = is_home ? pin_.name : name;
    if (!is_new) {
      *chosen = pin_;
    }
    if (button(ui, side.cut_top(row_height),
               is_new || is_home ? "Add waypoint" : "Remove waypoint") ||
        (is_entered && is_new)) {
      if (is_new || is_home) {
        pin_.name =
            pin_.name.empty() || is_home ? fmt::format("Waypoint {}", places_.size()) : pin_.name;
        places_.push_back(pin_);
      } else {
        places_.erase(chosen);
      }
    }
    if (button(ui, side.cut_top(row_height, 16), "Make this home") && !places_.empty()) {
      pin_.name = places_.front().name;
      places_.front() = pin_;
    }
    show_places(ui, context.client, side);
    if (places_ != before) {
      context.client.set_places(places_);
    }
    return travels;
  }

  void show_places(Ui& ui, const Client& client, Rect window) {
    Rect rows = ui.begin_scroll(window, 36 * static_cast<float>(places_.size()), offset_);
    for (const Place& place : places_) {
      Rect row = rows.cut_top(32, 4);
      const Touch touch = ui.touch(row, place.name);
      if (touch.pressed) {
        pin_ = place;
        centre_ = on_map(place.cell);
        ui.focus = 0;
      }
      draw_plate(ui.canvas, row, touch);
      row = row.grown(-8);
      const double km =
          glm::distance(on_map(place.cell), on_map(cell_of(client.player().body.position))) / 1000;
      const Line away = km < 1 ? Line("{:.0f} m", 1000 * km) : Line("{:.1f} km", km);
      ui.canvas.label(
          row.cut_right(64),
          place.dimension == client.dimension() ? std::string_view(away) : place.dimension,
          {faint_ink, from_right, Type::small});
      ui.canvas.label(row, place.name, {place == pin_ ? accent : ink, from_left});
    }
    ui.end_scroll();
  }

  std::vector<Place> places_;
  std::string dimension_;  // that it shows
  Place pin_;
  glm::dvec2 centre_;
  double metres_a_point_ = 4;
  Rect view_;
  std::optional<glm::vec2> grip_;
  bool is_panning_ = false;
  float offset_ = 0;
  std::optional<MapPicture> picture_;
  std::shared_ptr<bool> has_arrived_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Screen> make_map_screen(const Client& client) {
  return std::make_unique<MapScreen>(client);
}

}  // namespace terrapin::game
