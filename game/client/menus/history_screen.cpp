// The world's steps, beside the world: the chosen one is outlined, and can be undone or gone back
// to.
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <set>
#include "client/camera.hpp"
#include "client/hud/overlays.hpp"
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr float least_history_width = 340;
constexpr float most_history_width = 400;
constexpr float step_height = 46;
constexpr float step_gap = 4;

glm::dvec3 middle_of(const Box& box) {
  return (corner_of(box.min) + corner_of(box.max) + 1.0) / 2.0;
}

// Shared with the server's answers, which may outlive the screen.
struct Listing {
  std::vector<NamedStep> steps;
  std::set<StepId> undone;  ///< By a step that still stands itself.
  bool has_more = false;
  bool is_stale = true;
  bool has_moved = false;
};

class HistoryScreen final : public Screen {
 public:
  bool is_busy() const override { return listing_->is_stale || listing_->has_moved; }

  float covered_width() const override { return panel_width_ + 12; }

  void show(Ui& ui, MenuContext& context) override {
    Client& client = context.client;
    canvas_size_ = ui.canvas.area().size();
    panel_width_ = std::clamp(canvas_size_.x * 0.45F, least_history_width, most_history_width);
    if (std::exchange(listing_->is_stale, false)) {
      listing_->steps.clear();
      listing_->undone.clear();
      ui.focus = chosen_ = 0;
      offset_ = 0;
      ask_for_more(client);
    }
    chosen_ =
        std::clamp<int>(chosen_, 0, std::max<int>(static_cast<int>(listing_->steps.size()) - 1, 0));
    if (std::exchange(listing_->has_moved, false)) {
      face_chosen(client);
    }
    outline_chosen(ui.canvas, client);

    Rect panel = ui.canvas.area().grown(-12);
    panel = panel.cut_left(std::min(panel_width_, panel.size().x));
    Rect inside = draw_panel(ui, "History", panel, context.requests.goes_back);
    const Rect naming = inside.cut_bottom(row_height, 10);
    const Rect buttons = inside.cut_bottom(row_height, 10);
    if (!listing_->steps.empty()) {
      ui.canvas.label(inside.cut_bottom(14, 4),
                      "↑ ↓ choose a step;  → goes to its buttons, and ← back",
                      {faded(faint_ink, 0.7), from_left, Type::small});
    }
    show_steps(ui, client, inside);
    ui.focus = std::exchange(goes_to_buttons_, false) ? ui.next_widget() : ui.focus;
    const bool leaves_buttons = ui.focus == ui.next_widget() && ui.key() == SDLK_LEFT;
    show_buttons(ui, context, buttons);
    ui.focus = leaves_buttons ? chosen_ : ui.focus;
    const bool is_naming = ui.focus == ui.next_widget();
    show_naming(ui, context, naming);
    context.requests.resumes |= context.press.control == Control::history && !is_naming;
  }

 private:
  const NamedStep* chosen() const {
    return listing_->steps.empty() ? nullptr : &listing_->steps[chosen_];
  }
  const NamedStep* chosen_here(const Client& client) const {
    return chosen() != nullptr && !chosen()->box.empty() &&
                   chosen()->dimension == client.dimension()
               ? chosen()
               : nullptr;
  }

  void ask_for_more(Client& client) {
    const actions::ListSteps list = listing_->steps.empty()
                                        ? actions::ListSteps()
                                        : actions::ListSteps{listing_->steps.back().id};
    listing_->has_more = false;
    const auto take = [listing = listing_](Answer answer) {
      listing->has_more = answer.steps.size() >= actions::ListSteps::page;
      for (const NamedStep& step : answer.steps) {
        if (!listing->undone.contains(step.id)) {
          listing->undone.insert(step.undoes);
        }
      }
      std::ranges::move(answer.steps, std::back_inserter(listing->steps));
      return Reply();
    };
    client.carry_out(Request{list, take});
  }

  void outline_chosen(Canvas& canvas, const Client& client) const {
    if (const NamedStep* step = chosen_here(client)) {
      const glm::vec2 size = canvas.area().size();
      const WorldPen pen(canvas, camera_of(client, 1, size.x / size.y));
      pen.box(step->box, well, 6);
      pen.box(step->box, accent, 3);
    }
  }

  // So that it lies in the middle of what the panel leaves free: `aside` to the right for each
  // metre ahead.
  void face_chosen(Client& client) const {
    if (const NamedStep* step = chosen_here(client)) {
      const glm::dvec3 way = middle_of(step->box) - client.player().eye();
      const double aside = camera_of(client).half_height() * covered_width() / canvas_size_.y;
      const double rise = way.y / std::max(glm::length(way), 0.01) * std::hypot(1, aside);
      const double pitch = std::asin(std::clamp(rise, -1.0, 1.0));
      client.look(glm::degrees(std::atan2(way.x, -way.z) - std::atan2(aside, std::cos(pitch))),
                  glm::degrees(pitch));
    }
  }

  static std::string whereabouts(const Client& client, const NamedStep& step) {
    if (step.box.empty()) {
      return "";
    }
    if (step.dimension != client.dimension()) {
      return "  ·  in the " + step.dimension;
    }
    const double metres = glm::distance(middle_of(step.box), client.player().eye());
    return metres < 1000 ? fmt::format("  ·  {:.0f} m away", metres)
                         : fmt::format("  ·  {:.1f} km away", metres / 1000);
  }

  void show_step(Ui& ui, Client& client, Rect rect, int index) {
    const NamedStep& step = listing_->steps[index];
    const std::string words = describe_step(step);
    const Touch touch = ui.touch(rect, words, true);
    if (touch.pressed || (touch.focused && chosen_ != index)) {
      chosen_ = index;
      face_chosen(client);
    }
    goes_to_buttons_ |= touch.step > 0;
    if (chosen_ == index) {
      ui.canvas.fill(rect, {52, 110, 82, 150}, 8);
    }
    draw_plate(ui.canvas, rect, touch);
    const Rect text{rect.low + glm::vec2(12, 5), rect.high - glm::vec2(12, 5)};
    const std::string age = format_age(unix_now() - step.time);
    const bool is_undone = listing_->undone.contains(step.id);
    ui.canvas.label(text, words, {step.is_checkpoint() ? accent : faded(ink, is_undone ? 0.5 : 1)});
    ui.canvas.label(text,
                    step.is_checkpoint()
                        ? age
                        : fmt::format("{}  ·  {}{}", step.by, age,
                                      is_undone ? "  ·  undone" : whereabouts(client, step)),
                    {faint_ink, {0, 1}, Type::small});
    ui.canvas.label(text, Line("{}", step.id), {faint_ink, {1, 1}, Type::small});
  }

  void show_steps(Ui& ui, Client& client, Rect room) {
    const int count = static_cast<int>(listing_->steps.size());
    if (count == 0 && !client.is_waiting()) {
      ui.canvas.text(
          room.low,
          "Nothing has been changed here yet. Every edit will be listed, and can be undone.",
          {.colour = faint_ink, .wrap_width = room.size().x});
    }
    Rect rows = ui.begin_scroll(room,
                                (step_height + step_gap) * static_cast<float>(count) +
                                    (listing_->has_more ? row_height : 0),
                                offset_);
    for (int index = 0; index < count; ++index) {
      show_step(ui, client, rows.cut_top(step_height, step_gap), index);
    }
    if (listing_->has_more && button(ui, rows.cut_top(row_height), "Earlier steps")) {
      ask_for_more(client);
    }
    ui.end_scroll();
  }

  void run(MenuContext& context, std::vector<std::string> words) {
    run_and_tell(context, std::move(words), [listing = listing_] { listing->is_stale = true; });
  }

  // To the ground south of it, far enough to see it whole.
  void go_near(MenuContext& context, const NamedStep& step) {
    constexpr int least_metres = 4;
    const BlockPos size = size_of(step.box);
    const int distance = std::min(least_metres + std::max(size.x, size.y), 100);
    const BlockPos place{cell_of(middle_of(step.box)).x, step.box.min.y, step.box.max.z + distance};
    context.client.act(
        actions::Travel{{"", step.dimension, place, true}},
        [&notices = context.notices, listing = listing_](const Result<Reply>& reply) {
          listing->has_moved = notices.check(reply);
        });
  }

  void show_buttons(Ui& ui, MenuContext& context, Rect row) {
    const float third = (row.size().x - 12) / 3;
    const bool undoes = button(ui, row.cut_left(third - 8), "Undo it", Tone::chief);
    const bool restores = button(ui, row.cut_left(third + 16), "Go back to it");
    const bool visits = button(ui, row, "Visit");
    const NamedStep* step = chosen();
    if (step == nullptr) {
      return;
    }
    if ((undoes && step->is_checkpoint()) || (visits && step->box.empty())) {
      context.notices.say(step->is_checkpoint() ? "A checkpoint is a moment; you can go back to it"
                                                : "That step changed nothing",
                          true);
    } else if (undoes || restores) {
      run(context, {undoes ? "revert" : "restore", std::to_string(step->id)});
    } else if (visits) {
      go_near(context, *step);
    }
  }

  void show_naming(Ui& ui, MenuContext& context, Rect row) {
    const Rect add = row.cut_right(124);
    const bool is_entered = field(ui, row, "A name for this moment", name_);
    if (button(ui, add, "Checkpoint") || is_entered) {
      run(context, {"checkpoint", name_.empty() ? time_stamp() : std::exchange(name_, {})});
    }
  }

  std::shared_ptr<Listing> listing_ = std::make_shared<Listing>();
  std::string name_;
  int chosen_ = 0;
  glm::vec2 canvas_size_{1};
  float panel_width_ = 0;
  float offset_ = 0;
  bool goes_to_buttons_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_history_screen() {
  return std::make_unique<HistoryScreen>();
}

}  // namespace terrapin::game
