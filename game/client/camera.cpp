#include "client/camera.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include "rules/creatures/creature.hpp"
#include "rules/moving.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr int gliding_ticks = ticks_in(0.6);
constexpr glm::dvec3 over_shoulder(0.6, 0.2, 3.2);  // right, up and back
constexpr double sway_stride_metres = 0.55;
constexpr double wall_share_of_picture = 0.88;
constexpr double wall_view_degrees = 45;

struct QualityPreset {
  double full_detail_metres;
  double far_cell_pixels;
};
constexpr std::array<QualityPreset, 4> quality_presets{{{256, 8}, {96, 24}, {256, 8}, {384, 5}}};

// It stops short of whatever is in the way.
glm::dvec3 from_behind(const BlockQuery& world, const Camera& camera) {
  const glm::dvec3 way = glm::dvec3(camera.right()) * over_shoulder.x +
                         glm::dvec3(camera.up()) * over_shoulder.y -
                         glm::dvec3(camera.forward()) * over_shoulder.z;
  const RayResult wall = cast_ray(world, camera.position, way, glm::length(way) + 0.3);
  return camera.position +
         glm::normalize(way) *
             (wall.hit() ? std::max(wall.distance_metres - 0.3, 0.0) : glm::length(way));
}

// Low, narrow and swaying with its stride.
Camera pose_riding(const CreatureState& mount, Camera own, double blend) {
  const Stance& stance = mount.stance;
  const double height = species_of(mount).seat_metres.value_or(0) + seated_eye_metres +
                        0.012 * stance.swing(sway_stride_metres / 2) - 0.12 * stance.hiding;
  own.position =
      mount.shown_at(blend) + glm::dvec3(0, height, 0) -
      look_direction(mount.yaw_degrees, 0) * 0.35 -
      look_direction(mount.yaw_degrees + 90, 0) * (0.04 * stance.swing(sway_stride_metres, 0.25));
  own.yaw_degrees -= 0.6 * stance.swing(sway_stride_metres);
  own.vertical_view_degrees *= 0.88;
  return own;
}

Camera pose_watching(const CreatureState& creature, Camera own, double blend) {
  const glm::dvec3 way =
      creature.shown_at(blend) + glm::dvec3(0, creature.body.height_metres / 2, 0) - own.position;
  own.yaw_degrees = glm::degrees(std::atan2(way.x, -way.z));
  own.pitch_degrees = glm::degrees(std::atan2(way.y, std::hypot(way.x, way.z)));
  own.vertical_view_degrees *= 0.5;
  return own;
}

// Square on, as far back as it takes or the room allows.
Camera pose_at_wall(const BlockQuery& world, const Wall& wall, double aspect) {
  const glm::dvec3 out = corner_of(normal_of(wall.front));
  const double half_height =
      std::max<double>(wall.metres().y, wall.metres().x / aspect) / 2 / wall_share_of_picture;
  const double wanted = half_height / std::tan(glm::radians(wall_view_degrees / 2));
  const RayResult behind = cast_ray(world, wall.middle() + out * 0.01, out, wanted + 0.2);
  const double metres = behind.hit() ? std::max(behind.distance_metres - 0.2, 0.3) : wanted;
  return {wall.middle() + out * metres, glm::degrees(std::atan2(-out.x, out.z)), 0,
          2 * glm::degrees(std::atan(half_height / metres)), aspect};
}

// A held screen comes to the eye, so it leaves the camera alone.
Camera pose_for_focus(const Client& client, const Camera& own, double blend) {
  const Focus& focus = client.player().focus;
  if (const CreatureState* creature = client.state().find_creature(focus.creature)) {
    return focus.kind == Focus::Kind::ride ? pose_riding(*creature, own, blend)
                                           : pose_watching(*creature, own, blend);
  }
  const std::shared_ptr<WallScreen> screen = client.terminals.focused_wall.lock();
  return focus.kind == Focus::Kind::wall_screen && screen
             ? pose_at_wall(client.world(), screen->wall, own.aspect)
             : own;
}

}  // namespace

bool is_seen_from_behind(const Client& client) {
  const Focus& focus = client.player().focus;
  return client.preferences.third_person && (!focus || focus.mount() != 0);
}

double view_metres(const Client& client) {
  const double wanted = client.preferences.view_metres;
  return client.vault() ? std::min<double>(wanted, client.vault()->view_metres()) : wanted;
}

Camera camera_of(const Client& client, double blend, double aspect) {
  const PlayerState& player = client.player();
  Camera camera = pose_for_focus(client,
                                 {player.eye(blend), player.yaw_degrees, player.pitch_degrees,
                                  client.preferences.field_of_view_degrees, aspect},
                                 blend);
  if (is_seen_from_behind(client)) {
    camera.position = from_behind(client.world(), camera);
  }
  const std::optional<CameraGlide>& glide = client.glide;
  if (const std::int64_t ticks_left = glide && glide->cuts == player.camera_cuts
                                          ? glide->start_tick + gliding_ticks - client.state().ticks
                                          : 0;
      ticks_left > 0) {
    const double share =
        glm::smoothstep(0.0, 1.0, (static_cast<double>(ticks_left) - blend) / gliding_ticks);
    const Camera& from = glide->from;
    camera.position = glm::mix(camera.position, from.position, share);
    camera.yaw_degrees += std::remainder(from.yaw_degrees - camera.yaw_degrees, 360) * share;
    camera.pitch_degrees = glm::mix(camera.pitch_degrees, from.pitch_degrees, share);
    camera.vertical_view_degrees =
        glm::mix(camera.vertical_view_degrees, from.vertical_view_degrees, share);
  }
  return camera;
}

Camera look_out(Client& client, double aspect, double blend) {
  client.aspect = aspect;
  const Camera camera = camera_of(client, blend, aspect);
  const Preferences& preferences = client.preferences;
  const QualityPreset preset = quality_presets[static_cast<int>(preferences.detail())];
  client.land().set_viewer(
      {camera, view_metres(client),
       preferences.full_detail_metres.value_or(preset.full_detail_metres),
       preferences.far_cell_pixels.value_or(preset.far_cell_pixels),
       preferences.effects() == Quality::low || client.vault() ? 0 : shadow_reach_metres,
       preferences.occlusion});
  return camera;
}

Result<> load_surroundings(Client& client) {
  look_out(client, client.aspect);
  client.land().trim();
  return client.land().load(simulated_area(client.player(), client.world().limits()),
                            Readiness::blocks);
}

}  // namespace terrapin::game
