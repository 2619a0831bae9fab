#include "server/hosting/sight_feed.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include "server/session.hpp"

namespace terrapin::game {
namespace {

using wire::Sighting;

// No creature is drawn further off.
constexpr double creature_sight_metres = 120;

int to_steps(double degrees) {
  return static_cast<int>(std::lround(std::remainder(degrees, 360) * Sighting::steps_a_degree));
}

Sighting::Pose pose_of(const Player& player) {
  return {.yaw = to_steps(player.yaw_degrees),
          .pitch = to_steps(player.pitch_degrees),
          .grounded = player.body.grounded,
          .flying = player.flying,
          .sneaking = player.sneaking,
          .held = player.in_hand(),
          .swings = player.animation.swings,
          .mount = player.focus.mount()};
}

Sighting::Pose pose_of(const Creature& creature) {
  Sighting::Pose pose{.yaw = to_steps(creature.yaw_degrees)};
  for (std::size_t i = 0; i < pose.shares.size(); ++i) {
    pose.shares[i] = static_cast<std::uint8_t>(
        std::lround(std::clamp(creature.stance.*Sighting::stance_shares[i], 0.0F, 1.0F) *
                    Sighting::steps_a_share));
  }
  return pose;
}

// In network ticks. Creatures are slow, so they can do with half as many.
double ticks_between_news(const Sights::Sight& sight, double metres, const Player& viewer) {
  constexpr double metres_a_tick = 16;
  const bool is_slow =
      sight.key.first == Sighting::Kind::creature && sight.key.second != viewer.focus.creature;
  return std::min(std::floor(1 + metres / metres_a_tick) * (is_slow ? 2 : 1), 10.0);
}

}  // namespace

void Sights::rebuild(const Level& level) {
  sights_.clear();
  for (const Player* player : level.players()) {
    sights_.push_back({{Sighting::Kind::player, player->number},
                       player->body.position,
                       pose_of(*player),
                       &player->name});
  }
  for (const Creature& creature : level.entities().creatures()) {
    sights_.push_back({{Sighting::Kind::creature, creature.id},
                       creature.shown_at(),
                       pose_of(creature),
                       nullptr,
                       creature.species_index,
                       creature.stance.seed});
  }
  for (const Toy& toy : level.entities().toys.all()) {
    if (toy.id != 0) {
      sights_.push_back({{Sighting::Kind::toy, toy.id},
                         toy.sphere.position,
                         {},
                         nullptr,
                         static_cast<int>(toy.kind),
                         toy.look});
    }
  }
  for (Sight& sight : sights_) {
    sight.position = glm::round(sight.position * Sighting::steps_a_metre) / Sighting::steps_a_metre;
  }
  std::ranges::sort(sights_, {}, [](const Sight& sight) { return sight.position.x; });
}

std::span<const Sights::Sight> Sights::beside(const glm::dvec3& point, double metres) const {
  const auto first_from = [&](double x) {
    return std::ranges::lower_bound(sights_, x, {},
                                    [](const Sight& sight) { return sight.position.x; });
  };
  return {first_from(point.x - metres), first_from(point.x + metres)};
}

std::vector<SightFeed::Known>::iterator SightFeed::place_of(Sighting::Key key) {
  return std::ranges::lower_bound(known_, key, {}, &Known::key);
}

void SightFeed::find_due(const Sights& sights, const Player& viewer) {
  constexpr double lateness_of_new = 40;
  const glm::dvec3& eye = viewer.body.position;
  due_.clear();
  for (const Sights::Sight& sight : sights.beside(eye, Session::snapshot_metres)) {
    const bool is_player = sight.key.first == Sighting::Kind::player;
    const double reach = is_player ? Session::snapshot_metres : creature_sight_metres;
    if (std::abs(sight.position.z - eye.z) > reach ||
        (is_player && sight.key.second == viewer.number)) {
      continue;
    }
    const double metres = glm::distance(sight.position, eye);
    if (metres > reach) {
      continue;
    }
    const double period = ticks_between_news(sight, metres, viewer);
    const auto known = place_of(sight.key);
    if (known == known_.end() || known->key != sight.key) {
      due_.push_back({lateness_of_new / period, &sight});
      continue;
    }
    known->seen_at = ticks_;
    if (const double lateness = static_cast<double>(ticks_ - known->told_at) / period;
        lateness >= 1 && (known->position != sight.position || known->pose != sight.pose)) {
      due_.push_back({lateness, &sight});
    }
  }
  if (due_.size() > most_at_once) {
    std::ranges::nth_element(due_, due_.begin() + most_at_once, std::greater(), &Due::lateness);
    due_.resize(most_at_once);
  }
}

std::optional<wire::Sightings> SightFeed::follow(const Sights& sights, const Player& viewer) {
  ++ticks_;
  find_due(sights, viewer);
  wire::Sightings news{cell_of(viewer.body.position)};
  std::erase_if(known_, [&](const Known& known) {
    return known.seen_at != ticks_ && (news.gone.push_back(known.key), true);
  });
  for (const auto& [lateness, sight] : due_) {
    auto known = place_of(sight->key);
    const bool is_new = known == known_.end() || known->key != sight->key;
    if (is_new && known_.size() == wire::Sightings::most_known) {
      continue;
    }
    *(is_new ? known_.emplace(known) : known) = {sight->key, sight->position, sight->pose, ticks_,
                                                 ticks_};
    const glm::ivec3 offset((sight->position - corner_of(news.origin)) * Sighting::steps_a_metre);
    news.seen.push_back({sight->key, offset, sight->pose});
    if (is_new) {
      news.seen.back().identity = {sight->name != nullptr ? *sight->name : "", sight->type,
                                   sight->seed};
    }
  }
  return news.seen.empty() && news.gone.empty() ? std::nullopt : std::optional(std::move(news));
}

}  // namespace terrapin::game
