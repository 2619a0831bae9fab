#include "client/scene/avatar.hpp"

#include "client/camera.hpp"
#include "client/scene/body_pose.hpp"
#include "rules/creatures/creature.hpp"

namespace terrapin::game {
namespace {

glm::vec3 light_of(const Client& client) {
  const PlayerAnimation& animation = client.player().animation;
  const auto [red, green, blue] = client.content().blocks->traits(animation.shown.block).emits;
  return (kind_of(animation.shown).light + glm::vec3(red, green, blue)) * animation.raised;
}

}  // namespace

Avatar::Avatar(std::vector<BlockTexture> textures) {
  for (const ItemKind& kind : all_item_kinds()) {
    items_.push_back(items_.empty() ? make_held_block(std::exchange(textures, {}))
                                    : make_held_model(kind));
  }
  puppet_.blobs.reserve(128);  // figures point into it
  parts_.reserve(8);
}

Result<> Avatar::show(const Client& client, Renderer& renderer, Frame& frame, double blend,
                      const LightLevels& light, std::vector<Prop>& props,
                      std::vector<Figure>& figures) {
  const PlayerState& player = client.player();
  const PlayerAnimation& animation = player.animation;
  const Camera& camera = frame.camera;
  const bool is_first_person = !is_seen_from_behind(client);
  const CreatureState* mount = client.state().find_creature(client.player().focus.mount());
  glm::dvec3 origin =
      mount != nullptr ? mount->shown_at(blend) + glm::dvec3(0, *species_of(*mount).seat_metres, 0)
                       : player.eye(blend) - glm::dvec3(0, PlayerState::eye_metres, 0);
  glm::mat3 axes(joint({}, 0,
                       -static_cast<float>(glm::radians(std::fmod(
                           mount != nullptr ? mount->yaw_degrees : player.yaw_degrees, 360)))));
  frame.lamp = {player.eye(blend), light_of(client)};
  puppet_.blobs.clear();
  parts_.clear();

  glm::mat4 palm = pose_body(animation, client.preferences,
                             static_cast<float>(glm::radians(player.pitch_degrees)), puppet_);
  figures.push_back(
      {puppet_.blobs, origin, axes, light, is_first_person ? Layer::unseen : Layer::world});
  if (is_first_person) {
    if (client.player().focus && animation.raised == 0) {
      return {};
    }
    origin = camera.position;
    axes = {camera.right(), camera.up(), -camera.forward()};
    for (const float side : {-1.0F, 1.0F}) {
      const std::size_t first = puppet_.blobs.size();
      palm = pose_own_arm(animation, client.preferences, side,
                          glm::vec2(camera.aspect, 1) * camera.half_height(), puppet_);
      figures.push_back(
          {std::span(puppet_.blobs).subspan(first), origin, axes, light, Layer::hands});
    }
  }
  if (animation.shown == Item() || animation.raised == 0) {
    return {};
  }
  return items_[animation.shown.kind]
      ->show({client, renderer, frame, palm, is_first_person}, parts_)
      .map([&] {
        for (auto& [placing, prop] : parts_) {
          prop.position = origin + glm::dvec3(axes * glm::vec3(placing[3]));
          prop.axes = axes * glm::mat3(placing);
          prop.light = light;
          prop.layer = is_first_person ? Layer::held : Layer::world;
          props.push_back(prop);
        }
      });
}

}  // namespace terrapin::game
