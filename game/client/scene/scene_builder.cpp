#include "client/scene/scene_builder.hpp"

#include <glm/geometric.hpp>
#include "client/camera.hpp"

namespace terrapin::game {
namespace {

constexpr int new_signs_a_frame = 2;
constexpr double creature_metres = 110;
constexpr double other_player_metres = 160;
// From nearer than this the camera would be inside them, as at the spawn.
constexpr double least_other_metres = 0.45;
constexpr std::size_t most_others = 100;
constexpr double toy_radii = 400;
constexpr double shade_metres = 32;
// What is this near the picture's edge may shadow something in it.
constexpr float margin_metres = 4;
constexpr std::size_t most_blobs_each = 256;  // with room for the player's
constexpr float bezel_metres = 0.06F;

// Blended between the open cells around.
LightLevels light_near(const World& world, const glm::dvec3& point) {
  const BlockPos first = cell_of(point - 0.5);
  BlockCursor cursor(world);
  LightLevels sum(0);
  float total = 0;
  for_each_cell({first, first + BlockPos{1, 1, 1}}, [&](BlockPos p) {
    if (!world.blocks().traits(cursor.at(p).block).opaque()) {
      const glm::vec3 near = 1.001 - glm::abs(corner_of(p) + 0.5 - point);
      const Light light = world.light_at(p).value_or(open_sky);
      sum += LightLevels(light.block[0], light.block[1], light.block[2], light.sky) *
             (near.x * near.y * near.z);
      total += near.x * near.y * near.z;
    }
  });
  return total > 0 ? sum / total : sum;
}

Image paint_shade() {
  constexpr int size = 32;
  Image image(size, size);
  for (int i = 0; i < size * size; ++i) {
    const glm::ivec2 texel(i % size, i / size);
    const float away = glm::length((glm::vec2(texel) + 0.5F) * (2.0F / size) - 1.0F);
    image.pixels[i] = {140, 146, 164,
                       static_cast<std::uint8_t>(255 * glm::smoothstep(1.0F, 0.45F, away))};
  }
  return image;
}

}  // namespace

Result<> SceneBuilder::prepare(const Client& client, Renderer& renderer) {
  puppet_.blobs.reserve(Figure::most_blobs_a_frame);  // figures point into it
  puppet_.parts.reserve(32);
  props_.reserve(1024);
  figures_.reserve(256);
  decals_.reserve(512);
  models_.clear();
  for (const Species& species : all_species()) {
    models_.emplace_back();
    for (const ModelMesh& mesh : species.look.make_meshes != nullptr ? species.look.make_meshes()
                                                                     : std::vector<ModelMesh>()) {
      const Result<ModelId> model = renderer.add_model(mesh);
      if (!model) {
        return fail(model.error());
      }
      models_.back().push_back(*model);
    }
  }
  return renderer.add_texture(paint_shade())
      .and_then([&](TextureId shade) {
        shade_ = shade;
        return renderer.add_model(make_screen_mesh());
      })
      .and_then([&](ModelId screen) {
        screen_model_ = screen;
        const std::vector<BlockTexture> textures = client.content().paint_textures();
        avatar_.emplace(textures);
        return ToyLooks::create(renderer, client.content(), textures);
      })
      .map([&](ToyLooks looks) { toy_looks_ = std::move(looks); });
}

void SceneBuilder::add_creature(const World& world, const CreatureState& creature, double blend) {
  const std::size_t first_blob = puppet_.blobs.size();
  if (first_blob + most_blobs_each > Figure::most_blobs_a_frame) {
    return;
  }
  puppet_.parts.clear();
  species_of(creature).look.pose(creature.stance, puppet_);
  const glm::dvec3 position = creature.shown_at(blend);
  const glm::mat3 axes(
      joint({}, 0, -static_cast<float>(glm::radians(std::fmod(creature.yaw_degrees, 360)))));
  const LightLevels light = light_near(
      world, creature.body.position + glm::dvec3(0, 0.7 * species_of(creature).height_metres, 0));
  for (const auto& [mesh, placing] : puppet_.parts) {
    props_.push_back({models_[creature.species_index][mesh],
                      position + glm::dvec3(axes * glm::vec3(placing[3])),
                      axes * glm::mat3(placing), light});
  }
  if (puppet_.blobs.size() > first_blob) {
    figures_.push_back({std::span(puppet_.blobs).subspan(first_blob), position, axes, light});
  }
}

// In a crowd, the nearest.
Result<> SceneBuilder::add_others(const Client& client, Renderer& renderer, const Frame& frame,
                                  double blend) {
  std::ranges::sort(others_, {}, [&](const PlayerState* other) {
    return glm::distance(other->body.position, frame.camera.position);
  });
  Result<> shown;
  for (const PlayerState* other : std::span(others_).first(std::min(others_.size(), most_others))) {
    shown = shown.and_then([&] {
      return avatar_->show_other(
          client, *other, renderer, frame, blend,
          light_near(client.world(), other->eye(blend) - glm::dvec3(0, 0.3, 0)), puppet_, props_,
          figures_);
    });
  }
  return shown;
}

Result<> SceneBuilder::add_screens(const Client& client, Renderer& renderer, const Frame& frame) {
  Result<> shown;
  auto* texture = screens_.begin();
  for (const std::shared_ptr<WallScreen>& screen : client.terminals.walls()) {
    const Wall& wall = screen->wall;
    const glm::vec3 out = corner_of(normal_of(wall.front));
    const glm::vec3 across = glm::cross({0, 1, 0}, out);
    const glm::vec2 size(wall.metres());
    const auto add = [&](const glm::vec2& metres, double lift, Colour tint,
                         std::optional<TextureId> skin) {
      props_.push_back({.model = screen_model_,
                        .position = wall.middle() + glm::dvec3(out) * lift,
                        .axes = {across * metres.x, {0, metres.y, 0}, out},
                        .tint = tint,
                        .glow = 1,
                        .skin = skin});
    };
    shown = shown
                .and_then([&] {
                  return texture++->show(renderer, screen->terminal,
                                         glm::ivec2(frame.width, frame.height) * 7 / 8);
                })
                .map([&](TextureId skin) {
                  add(size - bezel_metres, 0.002, Page::paper, std::nullopt);
                  add(size - 2 * bezel_metres, 0.004, 0xFFFFFF, skin);
                });
  }
  return shown;
}

// Where there are no shadows, a patch on the ground says where a thing is.
void SceneBuilder::add_shade(const World& world, const glm::dvec3& underside, double width_metres) {
  const RayResult ground =
      cast_ray(world, underside + glm::dvec3(0, 0.05, 0), {0, -1, 0}, 2, Liquids::hit);
  if (ground.hit() && world.blocks().traits(ground.block).surface != Surface::liquid) {
    const bool is_plant = !world.blocks().traits(ground.block).solid;
    const double y = is_plant ? ground.cell.y : underside.y + 0.05 - ground.distance_metres;
    const double width = 1.4 * width_metres;
    decals_.push_back({shade_,
                       {underside.x - width / 2, y, underside.z - width / 2},
                       {width, 0, 0},
                       {0, 0, width},
                       static_cast<float>(1 - ground.distance_metres / 2)});
  }
}

Result<> SceneBuilder::add_things(const Client& client, Renderer& renderer, Frame& frame,
                                  double blend, bool hurry) {
  const World& world = client.world();
  const glm::dvec3& eye = frame.camera.position;
  const auto writing = (toy_looks_ ? Result<>() : prepare(client, renderer)).and_then([&] {
    return signs_.collect(world, renderer, eye,
                          hurry ? new_signs_a_frame : std::numeric_limits<int>::max());
  });
  if (!writing) {
    return fail(writing.error());
  }
  decals_.assign(writing->begin(), writing->end());
  props_.clear();
  figures_.clear();
  puppet_.blobs.clear();

  const Frustum frustum(frame.camera);
  const bool has_shadows = frame.effects != Effects::low && !client.vault();
  const auto shows = [&](const glm::dvec3& underside, double width_metres, double most_metres) {
    const glm::vec3 from_eye(underside - eye);
    const bool is_seen = glm::length(from_eye) < most_metres &&
                         frustum.touches(from_eye - margin_metres, from_eye + margin_metres) &&
                         world.chunk_at(chunk_of(cell_of(underside))) != nullptr;
    if (is_seen && !has_shadows && width_metres > 0 && glm::length(from_eye) < shade_metres) {
      add_shade(world, underside, width_metres);
    }
    return is_seen;
  };
  others_.clear();
  for (const PlayerState& other : client.state().others) {
    if (glm::distance(other.eye(blend), eye) > least_other_metres &&
        shows(other.body.position, other.focus ? 0 : other.body.width_metres,
              other_player_metres)) {
      others_.push_back(&other);
    }
  }
  if (Result<> shown = add_others(client, renderer, frame, blend); !shown) {
    return shown;
  }
  for (const CreatureState& creature : client.state().creatures) {
    if (shows(creature.body.position, creature.body.width_metres, creature_metres)) {
      add_creature(world, creature, blend);
    }
  }
  for (const ToyState& toy : client.state().toys) {
    const double radius = toy.sphere.radius_metres;
    if (shows(toy.underside(), toy.id != 0 ? 2 * radius : 0, toy_radii * radius + shade_metres)) {
      Prop& prop =
          props_.emplace_back(toy_looks_->prop_for(toy, glm::distance(toy.sphere.position, eye)));
      prop.position = glm::mix(toy.position_before, toy.sphere.position, blend);
      prop.light = light_near(world, prop.position);
    }
  }
  frame.decals = decals_;
  const auto add_player = [&] {
    return shows_hands || is_seen_from_behind(client)
               ? avatar_->show(
                     client, renderer, frame, blend,
                     light_near(world, client.player().eye(blend) - glm::dvec3(0, 0.3, 0)), props_,
                     figures_)
               : Result<>();
  };
  return add_screens(client, renderer, frame).and_then(add_player).map([&] {
    std::ranges::sort(props_, {}, &Prop::model);
    frame.props = props_;
    frame.figures = figures_;
  });
}

}  // namespace terrapin::game
