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

// Without its blobs.
Figure place_body(const Client& client, const PlayerState& player, double blend,
                  const LightLevels& light) {
  const CreatureState* mount = client.state().find_creature(player.focus.mount());
  const double yaw_degrees = mount != nullptr ? mount->yaw_degrees : player.yaw_degrees;
  return {.position = feet_shown(client, player, blend),
          .axes = glm::mat3(
              joint({}, 0, -static_cast<float>(glm::radians(std::fmod(yaw_degrees, 360))))),
          .light = light};
}

}  // namespace

glm::dvec3 feet_shown(const Client& client, const PlayerState& player, double blend) {
  const CreatureState* mount = client.state().find_creature(player.focus.mount());
  return mount != nullptr
             ? mount->shown_at(blend) + glm::dvec3(0, species_of(*mount).seat_metres.value_or(0), 0)
             : player.eye(blend) - glm::dvec3(0, PlayerState::eye_metres, 0);
}

Avatar::Avatar(std::vector<BlockTexture> textures) {
  for (const ItemKind& kind : all_item_kinds()) {
    items_.push_back(items_.empty() ? make_held_block(std::exchange(textures, {}))
                                    : make_held_model(kind));
  }
  puppet_.blobs.reserve(128);  // figures point into it
  parts_.reserve(8);
}

Result<> Avatar::show_item(const Grip& grip, const Figure& from, std::vector<Prop>& props) {
  const PlayerAnimation& animation = grip.holder.animation;
  if (animation.shown == Item() || animation.raised == 0) {
    return {};
  }
  parts_.clear();
  return items_[animation.shown.kind]->show(grip, parts_).map([&] {
    for (auto& [placing, prop] : parts_) {
      prop.position = from.position + glm::dvec3(from.axes * glm::vec3(placing[3]));
      prop.axes = from.axes * glm::mat3(placing);
      prop.light = from.light;
      prop.layer = grip.is_first_person ? Layer::held : Layer::world;
      props.push_back(prop);
    }
  });
}

Result<> Avatar::show_other(const Client& client, const PlayerState& other, Renderer& renderer,
                            const Frame& frame, double blend, const LightLevels& light,
                            Puppet& puppet, std::vector<Prop>& props,
                            std::vector<Figure>& figures) {
  const std::size_t first = puppet.blobs.size();
  const glm::mat4 palm = pose_body(other, usual_build_, puppet);
  Figure& figure = figures.emplace_back(place_body(client, other, blend, light));
  figure.blobs = std::span(puppet.blobs).subspan(first);
  return show_item({client, other, renderer, frame, palm, false}, figure, props);
}

Result<> Avatar::show(const Client& client, Renderer& renderer, Frame& frame, double blend,
                      const LightLevels& light, std::vector<Prop>& props,
                      std::vector<Figure>& figures) {
  const PlayerState& player = client.player();
  const Camera& camera = frame.camera;
  const bool is_first_person = !is_seen_from_behind(client);
  frame.lamp = {player.eye(blend), light_of(client)};
  puppet_.blobs.clear();

  glm::mat4 palm = pose_body(player, client.preferences, puppet_);
  Figure& body = figures.emplace_back(place_body(client, player, blend, light));
  body.blobs = puppet_.blobs;
  body.layer = is_first_person ? Layer::unseen : Layer::world;
  if (is_first_person) {
    if (player.focus && player.animation.raised == 0) {
      return {};
    }
    for (const float side : {-1.0F, 1.0F}) {
      const std::size_t first = puppet_.blobs.size();
      palm = pose_own_arm(player, client.preferences, side,
                          glm::vec2(camera.aspect, 1) * camera.half_height(), puppet_);
      figures.push_back({std::span(puppet_.blobs).subspan(first),
                         camera.position,
                         {camera.right(), camera.up(), -camera.forward()},
                         light,
                         Layer::hands});
    }
  }
  return show_item({client, player, renderer, frame, palm, is_first_person}, figures.back(), props);
}

}  // namespace terrapin::game
