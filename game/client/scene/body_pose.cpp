#include "client/scene/body_pose.hpp"

#include <glm/common.hpp>
#include "protocol/steps.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr Colour skin_colour = 0xD9A07A;
constexpr Colour owners_shirt = 0x2F8878;
constexpr std::array<Colour, 12> shirts{0xD2483C, 0xE8822A, 0xE6B82E, 0x8DB83A, 0x3C9E4E, 0x38B0C8,
                                        0x3474D4, 0x6458CC, 0x9C4CC4, 0xD8589C, 0xE4E0D4, 0x9A6A44};
constexpr Colour trousers = 0x3A4460;
constexpr Colour leather = 0x4A3424;
constexpr Colour hair = 0x3C281C;
constexpr Colour eye_colour = 0x201814;
constexpr double stride = 2.6;
constexpr float limb_metres = 0.27F;

float swing_of(const PlayerAnimation& animation) {
  return std::sin(3.1415927F * std::sqrt(animation.swung));
}

// `hand` is at the wrist, with the fingers ahead and the palm up.
void add_arm(const Preferences& preferences, Colour shirt, const glm::vec3& shoulder,
             const glm::vec3& elbow, const glm::mat4& hand, float side, float curl,
             Puppet& puppet) {
  const auto radius = static_cast<float>(preferences.arm_radius_metres);
  const auto size = static_cast<float>(preferences.hand_size);
  const auto blend = static_cast<float>(preferences.smoothing_metres);
  const auto sleeve = static_cast<float>(2 * preferences.sleeve_share);
  const glm::vec3 wrist = hand[3];
  puppet.blobs.push_back({shoulder, radius, elbow, 0.92F * radius, skin_colour, blend});
  puppet.blobs.push_back({elbow, 0.92F * radius, wrist, 0.56F * radius, skin_colour, blend});
  const glm::mat4 scaled = glm::scale(hand, glm::vec3(size));
  const auto add = [&](const glm::vec3& from, float from_radius, const glm::vec3& to,
                       float to_radius, float melting) {
    attach(puppet, scaled,
           {from, from_radius * size, to, to_radius * size, skin_colour, blend * melting});
  };
  add({0.012F, 0, -0.02F}, 0.021F, {0.02F, 0, -0.075F}, 0.016F, 1);
  add({-0.012F, 0, -0.02F}, 0.021F, {-0.02F, 0, -0.075F}, 0.016F, 1);
  for (const float across : {-1.5F, -0.5F, 0.5F, 1.5F}) {
    const float length = 0.046F - 0.006F * std::abs(across - 0.4F * side);
    const glm::vec3 knuckle(0.018F * across, 0, -0.084F);
    const glm::vec3 middle =
        knuckle + length * glm::vec3(0.08F * across, std::sin(curl), -std::cos(curl));
    add(knuckle, 0.0115F, middle, 0.0102F, 0.25F);
    add(middle, 0.0102F,
        middle + 0.8F * length * glm::vec3(0, std::sin(2.3F * curl), -std::cos(2.3F * curl)),
        0.009F, 0.08F);
  }
  add({0.024F * side, 0.005F, -0.025F}, 0.016F, {(0.07F - 0.02F * curl) * side, 0.026F, -0.075F},
      0.0105F, 0.6F);
  if (sleeve > 0) {
    puppet.blobs.push_back({shoulder, 1.3F * radius,
                            glm::mix(shoulder, elbow, std::min(sleeve, 1.0F)), 1.15F * radius,
                            shirt, blend / 3});
  }
  if (sleeve > 1) {
    puppet.blobs.push_back({elbow, 1.15F * radius, glm::mix(elbow, wrist, sleeve - 1.08F),
                            (1.15F - 0.33F * (sleeve - 1)) * radius, shirt, blend / 3});
  }
}

glm::mat4 palm_of(const glm::mat4& hand, const Preferences& preferences) {
  return glm::translate(hand,
                        glm::vec3(0, 0.02F, -0.075F) * static_cast<float>(preferences.hand_size));
}

}  // namespace

Colour colour_of_player(std::string_view name) {
  return shown_name(name) == owner_name ? owners_shirt : shirts[hash_text(name) % shirts.size()];
}

glm::mat4 pose_body(const PlayerState& player, const Preferences& preferences, Puppet& puppet) {
  const PlayerAnimation& animation = player.animation;
  const Stance& stance = animation.stance;
  const Colour shirt = colour_of_player(player.name);
  // A flier or a swimmer leans into their speed, and the head looks up again.
  const float lean = -animation.flying * (0.1F + 0.85F * animation.haste) -
                     stance.swimming * (0.2F + 1.1F * animation.haste);
  const float kick = 0.3F * stance.swimming * stance.sway(0.7);
  const float stroke = stance.swimming * (1.5F + 1.1F * animation.haste * stance.sway(1.6));
  const float crouch = animation.crouched;
  const float blend = 2 * static_cast<float>(preferences.smoothing_metres);
  const float spread = static_cast<float>(preferences.shoulder_metres) / 2;
  const glm::vec3 hips(
      0,
      glm::mix(0.93F + 0.02F * stance.swing(stride / 2), 0.17F, animation.seated) - 0.2F * crouch,
      0.1F * animation.seated + 0.12F * crouch);
  const glm::mat4 trunk =
      joint(hips, -0.12F * stance.pace + lean - 0.5F * crouch, 0.1F * stance.swing(stride));
  attach(puppet, trunk, {{-0.06F, 0, 0}, 0.115F, {0.06F, 0, 0}, 0.115F, trousers});
  for (const float side : {-1.0F, 1.0F}) {
    const glm::mat4 thigh =
        joint(hips + glm::vec3(0.085F * side, -0.02F, 0),
              0.65F * side * stance.swing(stride) + 1.45F * animation.seated + lean + side * kick +
                  0.9F * crouch + animation.flying * (0.12F + 0.16F * side),
              -0.5F * side * animation.seated);
    const glm::mat4 shin =
        thigh * joint({0, -0.43F, 0}, -0.9F * std::max(side * stance.swing(stride, 0.25), 0.0F) -
                                          0.2F * stance.pace - 1.1F * animation.seated -
                                          1.3F * crouch - animation.flying * (0.5F + 0.3F * side));
    attach(puppet, thigh, {{0, 0, 0}, 0.09F, {0, -0.43F, 0}, 0.066F, trousers, blend / 2});
    attach(puppet, shin, {{0, 0, 0}, 0.064F, {0, -0.38F, 0}, 0.05F, trousers, blend / 3});
    attach(puppet, shin,
           {{0, -0.425F, 0.01F}, 0.056F, {0, -0.435F, -0.12F}, 0.047F, leather, blend / 3});
    attach(puppet, trunk,
           {{0.045F * side, 0.12F, 0},
            0.118F,
            {(spread - 0.14F) * side, 0.41F, 0},
            0.118F,
            shirt,
            blend / 2});
  }
  attach(puppet, trunk,
         {{0, 0.13F, 0}, 0.122F, {0, 0.42F, 0}, 0.122F + 0.003F * stance.sway(3.6), shirt, blend});
  const glm::mat4 head =
      trunk * joint({0, 0.6F, 0}, 0.6F * static_cast<float>(glm::radians(player.pitch_degrees)) -
                                      0.7F * lean + 0.4F * crouch);
  attach(puppet, head, {{0, -0.08F, 0}, 0.052F, {0, 0.04F, 0}, 0.048F, skin_colour, blend / 3});
  attach(puppet, head, {{0, 0.075F, -0.02F}, 0.088F, {0, 0.13F, 0}, 0.104F, skin_colour, blend});
  attach(puppet, head,
         {{0, 0.165F, -0.005F}, 0.102F, {0, 0.115F, 0.035F}, 0.094F, hair, blend / 4});
  attach(puppet, head,
         {{-0.098F, 0.1F, 0}, 0.02F, {0.098F, 0.1F, 0}, 0.02F, skin_colour, blend / 4});
  for (const float side : {-1.0F, 1.0F}) {
    const glm::vec3 eye(0.038F * side, 0.125F, -0.091F);
    attach(puppet, head, {eye, 0.013F, eye, 0.013F, eye_colour, 0});
  }
  attach(puppet, head,
         {{0, 0.11F, -0.1F}, 0.012F, {0, 0.085F, -0.112F}, 0.016F, skin_colour, blend / 3});

  glm::mat4 hand(1);
  for (const float side : {-1.0F, 1.0F}) {
    const float holds = side > 0 ? animation.raised : 0;
    const glm::mat4 upper =
        trunk * joint({spread * side, 0.46F, 0},
                      -0.6F * side * stance.swing(stride) * (1 - 0.7F * holds) +
                          holds * (0.15F + 1.2F * swing_of(animation)) + 0.4F * animation.seated +
                          stroke * (1 - 0.5F * holds) - 0.3F * animation.flying * (1 - holds),
                      0, side * (0.16F + 0.45F * animation.flying + 0.5F * stance.swimming));
    const glm::mat4 lower =
        upper * joint({0, -limb_metres, 0}, 0.25F + 0.5F * stance.pace * (1 - holds) +
                                                1.1F * holds + 0.6F * animation.seated);
    hand = lower * joint({0, -limb_metres, 0}, -1.5708F, 0, 1.4F * side * (1 - holds));
    add_arm(preferences, shirt, upper[3], lower[3], hand, side, 0.6F - 0.3F * holds, puppet);
  }
  return palm_of(hand, preferences);
}

glm::mat4 pose_own_arm(const PlayerState& player, const Preferences& preferences, float side,
                       const glm::vec2& corner, Puppet& puppet) {
  const PlayerAnimation& animation = player.animation;
  const Colour shirt = colour_of_player(player.name);
  const Stance& stance = animation.stance;
  const float bob = static_cast<float>(preferences.bobbing) * (0.4F + stance.pace);
  const float swing = side > 0 ? swing_of(animation) : 0;
  const float spread = static_cast<float>(preferences.shoulder_metres) / 2;
  const float lowered =
      std::max(side > 0 ? 1 - animation.raised : animation.seated, animation.squared);
  constexpr float reach = 0.46F;
  const glm::vec3 rest(side * (0.5F * corner.x * reach + spread - 0.17F),
                       -(side > 0 ? 0.8F : 0.92F) * corner.y * reach, -reach);
  const glm::vec3 moved =
      bob * glm::vec3(0.012F * stance.swing(stride), 0.01F * stance.swing(stride / 2),
                      0.025F * side * stance.swing(stride)) +
      glm::vec3(0, 0.004F * stance.sway(3.6) - 0.3F * lowered * lowered, 0) +
      swing * glm::vec3(-0.11F, 0.07F, -0.14F);
  const glm::mat4 hand =
      joint(rest + moved, 0.3F - 0.9F * swing, side * 0.35F, side > 0 ? 0.1F : -1.9F);
  const glm::vec3 elbow = rest + 0.5F * moved + glm::vec3(0.1F * side, -0.14F, 0.2F);
  add_arm(preferences, shirt, elbow + glm::vec3(-0.02F * side, 0, 0.22F), elbow, hand, side,
          side > 0 ? 0.3F : 0.65F, puppet);
  return palm_of(hand, preferences);
}

}  // namespace terrapin::game
