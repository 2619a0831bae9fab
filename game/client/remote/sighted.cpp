#include "client/remote/sighted.hpp"

#include <glm/geometric.hpp>
#include "rules/creatures/creature.hpp"

namespace terrapin::game {
namespace {

using wire::Sighting;

constexpr float stance_easing_a_tick = 0.08F;

}  // namespace

void Sighted::see_player(const Sighting& sighting, const Glide::Pose& pose) {
  ShownPlayer& shown = players_[sighting.key.second];
  PlayerState player;
  player.name = sighting.identity ? sighting.identity->name : shown.state().name;
  player.body.position = pose.position;
  player.body.grounded = sighting.pose.grounded;
  player.yaw_degrees = pose.yaw_degrees;
  player.pitch_degrees = pose.pitch_degrees;
  player.flying = sighting.pose.flying;
  player.sneaking = sighting.pose.sneaking;
  player.taken_out = sighting.pose.held;
  player.animation.swings = sighting.pose.swings;
  player.focus = {Focus::Kind::ride, sighting.pose.mount};
  shown.see(player);
}

void Sighted::see_creature(const Sighting& sighting, const Glide::Pose& pose) {
  auto& [state, glide, wanted] = creatures_[sighting.key.second];
  glide.aim(pose);
  for (std::size_t i = 0; i < Sighting::stance_shares.size(); ++i) {
    wanted.*Sighting::stance_shares[i] =
        static_cast<float>(sighting.pose.shares[i]) / Sighting::steps_a_share;
  }
  if (sighting.identity) {
    state = {.id = sighting.key.second, .species_index = sighting.identity->type, .stance = wanted};
    state.stance.seed = sighting.identity->seed;
    state.body.width_metres = species_of(state).width_metres;
    state.body.height_metres = species_of(state).height_metres;
    state.body.position = state.shown_before = pose.position;
    state.yaw_degrees = pose.yaw_degrees;
  }
}

void Sighted::see_toy(const Sighting& sighting, const Glide::Pose& pose) {
  auto& [state, glide] = toys_[sighting.key.second];
  glide.aim(pose);
  if (sighting.identity) {
    const auto kind = static_cast<ToyKind>(sighting.identity->type);
    state = {.id = sighting.key.second,
             .kind = kind,
             .sphere = {.position = pose.position, .radius_metres = traits_of(kind).radius_metres},
             .look = static_cast<std::uint32_t>(sighting.identity->seed),
             .position_before = pose.position};
  }
}

Result<> Sighted::take(const wire::Sightings& sightings) {
  for (const auto& [kind, id] : sightings.gone) {
    if (kind == Sighting::Kind::player) {
      players_.erase(id);
    } else {
      kind == Sighting::Kind::creature ? creatures_.erase(id) : toys_.erase(id);
    }
  }
  for (const Sighting& sighting : sightings.seen) {
    const Glide::Pose pose{
        corner_of(sightings.origin) + glm::dvec3(sighting.offset) / Sighting::steps_a_metre,
        sighting.pose.yaw / Sighting::steps_a_degree,
        sighting.pose.pitch / Sighting::steps_a_degree};
    if (sighting.key.first == Sighting::Kind::player) {
      see_player(sighting, pose);
    } else {
      sighting.key.first == Sighting::Kind::creature ? see_creature(sighting, pose)
                                                     : see_toy(sighting, pose);
    }
  }
  return players_.size() + creatures_.size() + toys_.size() <= wire::Sightings::most_known
             ? Result<>()
             : fail(ErrorKind::too_large, "the server told of too many things at once");
}

void Sighted::hear(const SoundEvent& sound) {
  if (sound.broken != air) {
    debris_.burst(cell_of(sound.position), sound.broken);
  }
}

void Sighted::notice(const Box& changed) {
  debris_.notice(changed);
  fountains_.notice();
}

void Sighted::tick(const BlockQuery& world, const GameContent& content, BlockPos player) {
  for (auto& [id, shown] : players_) {
    shown.tick(world);
  }
  for (auto& [id, creature] : creatures_) {
    auto& [state, glide, wanted] = creature;
    state.shown_before = state.body.position;
    state.stance.metres_walked += glm::length(glide.advance() * glm::dvec3(1, 0, 1));
    state.stance.seconds += tick_seconds;
    state.body.position = glide.now().position;
    state.yaw_degrees = glide.now().yaw_degrees;
    for (const auto share : Sighting::stance_shares) {
      state.stance.*share += (wanted.*share - state.stance.*share) * stance_easing_a_tick;
    }
  }
  for (auto& [id, toy] : toys_) {
    Sphere& sphere = toy.state.sphere;
    toy.state.position_before = sphere.position;
    const glm::vec3 roll =
        glm::cross({0, 1, 0}, glm::vec3(toy.glide.advance())) / sphere.radius_metres;
    sphere.position = toy.glide.now().position;
    sphere.orientation = glm::normalize(glm::quat(1, roll / 2.0F) * sphere.orientation);
  }
  fountains_.tick(world, content, {&player, 1}, debris_);
  if (!debris_.all().empty()) {
    debris_.tick(world, {});
  }
}

void Sighted::write(Snapshot& snapshot) const {
  snapshot.others.resize(players_.size());
  std::ranges::transform(
      players_, snapshot.others.begin(),
      [](const auto& each) -> const PlayerState& { return each.second.state(); });
  snapshot.creatures.clear();
  for (const auto& [id, creature] : creatures_) {
    snapshot.creatures.push_back(creature.state);
  }
  snapshot.toys.assign(debris_.all().begin(), debris_.all().end());
  for (const auto& [id, toy] : toys_) {
    snapshot.toys.push_back(toy.state);
  }
}

const CreatureState* Sighted::find_creature(EntityId id) const {
  const auto found = creatures_.find(id);
  return found != creatures_.end() ? &found->second.state : nullptr;
}

}  // namespace terrapin::game
