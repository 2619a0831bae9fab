#include "client/scene/avatar.hpp"

#include "client/scene/body_pose.hpp"

namespace terrapin::game {
namespace {

constexpr glm::vec3 phone_light(4, 5, 7);

glm::vec3 light_of(const Game& game) {
  const Holding held = game.player.animation.shown;
  const auto [red, green, blue] = game.content.blocks->traits(held.block).emits;
  return (held.is_phone ? phone_light : glm::vec3(red, green, blue)) * game.player.animation.raised;
}

}  // namespace

Avatar::Avatar(std::vector<BlockTexture> textures)
    : items_{make_held_phone(), make_held_ball(), make_held_block(std::move(textures))} {
  puppet_.blobs.reserve(128);  // figures point into it
  parts_.reserve(8);
}

Result<> Avatar::show(const Game& game, Renderer& renderer, Frame& frame, double blend,
                      const LightLevels& light, std::vector<Prop>& props,
                      std::vector<Figure>& figures) {
  const Player& player = game.player;
  const PlayerAnimation& animation = player.animation;
  const Camera& camera = frame.camera;
  const bool is_first_person = !game.is_seen_from_behind();
  const Creature* mount = game.entities().find_creature(game.attention.mount());
  glm::dvec3 origin = mount != nullptr
                          ? mount->shown_at(blend) + glm::dvec3(0, *mount->species->seat_metres, 0)
                          : player.eye(blend) - glm::dvec3(0, Player::eye_metres, 0);
  glm::mat3 axes(joint({}, 0,
                       -static_cast<float>(glm::radians(std::fmod(
                           mount != nullptr ? mount->yaw_degrees : player.yaw_degrees, 360)))));
  frame.lamp = {player.eye(blend), light_of(game)};
  puppet_.blobs.clear();
  parts_.clear();

  glm::mat4 palm = pose_body(animation, game.settings,
                             static_cast<float>(glm::radians(player.pitch_degrees)), puppet_);
  figures.push_back(
      {puppet_.blobs, origin, axes, light, is_first_person ? Layer::unseen : Layer::world});
  if (is_first_person) {
    if (game.attention.focus() != nullptr && animation.raised == 0) {
      return {};
    }
    origin = camera.position;
    axes = {camera.right(), camera.up(), -camera.forward()};
    for (const float side : {-1.0F, 1.0F}) {
      const std::size_t first = puppet_.blobs.size();
      palm = pose_own_arm(animation, game.settings, side,
                          glm::vec2(camera.aspect, 1) * camera.half_height(), puppet_);
      figures.push_back(
          {std::span(puppet_.blobs).subspan(first), origin, axes, light, Layer::hands});
    }
  }
  auto* const item = std::ranges::find_if(
      items_, [&](const auto& each) { return each->is_for(game.content, animation.shown); });
  if (item == items_.end() || animation.raised == 0) {
    return {};
  }
  return (*item)->show({game, renderer, frame, palm, is_first_person}, parts_).map([&] {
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
