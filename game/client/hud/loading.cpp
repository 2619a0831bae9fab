#include "client/hud/loading.hpp"

#include <glm/geometric.hpp>

#include "client/ui/widgets.hpp"

namespace terrapin::game {
namespace {

constexpr double leap_metres = 800;
constexpr double most_curtain_seconds = 3;
constexpr double curtain_fading_seconds = 0.4;

}  // namespace

void Loading::begin(std::string world_name) {
  *this = {};
  name_ = std::move(world_name);
  curtain_ = bar_ = 1;
  share_ = 0;
}

void Loading::follow(const Client& client, const DrawList& drawn, double seconds) {
  const glm::dvec3& now = client.player().body.position;
  if (glm::distance(std::exchange(position_, now), now) > leap_metres) {
    bar_ = 1;
    share_ = most_pending_ = 0;
  }
  // Finer parts become known as coarser ones arrive, so the whole is a guess that only grows.
  const int pending = client.world().stats().pending;
  most_pending_ = std::max(most_pending_, pending);
  share_ = std::max(share_, 1 - pending / std::max<double>(most_pending_, 1));
  seconds_ += seconds;
  const double fade = seconds / curtain_fading_seconds;
  curtain_ -= drawn.drawn[0] > 0 || share_ == 1 || seconds_ > most_curtain_seconds ? fade : 0;
  bar_ -= share_ > 0.97 || bar_ < 1 ? fade : 0;
}

void Loading::draw(Canvas& canvas) const {
  const glm::vec2 middle = canvas.area().middle();
  if (curtain_ > 0) {
    canvas.fill(canvas.area(), faded({13, 24, 29, 255}, curtain_));
    draw_emblem(canvas, middle - glm::vec2(0, 70), 52, curtain_);
    canvas.text(middle + glm::vec2(0, 10), name_, {faded(ink, curtain_), centred, Type::title});
    draw_progress(canvas, Rect::around(middle + glm::vec2(0, 52), {260, 6}), 0.04 + share_,
                  curtain_);
  } else if (bar_ > 0) {
    const Rect card = Rect::around({middle.x, 34}, {200, 40});
    canvas.fill(card, faded(smoke, bar_), 10);
    canvas.text(card.at(0.5F, 0.34F), Line("Loading the land, {:.0f}%", 100 * share_),
                {faded(ink, bar_), centred, Type::small});
    draw_progress(canvas, Rect::around(card.at(0.5F, 0.75F), {172, 4}), share_, bar_);
  }
}

}  // namespace terrapin::game
