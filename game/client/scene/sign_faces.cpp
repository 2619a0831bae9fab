#include "client/scene/sign_faces.hpp"

#include <glm/geometric.hpp>

#include "client/scene/lettering.hpp"
#include "rules/signs.hpp"

namespace terrapin::game {
namespace {

constexpr int reading_metres = 48;
constexpr double fading_metres = 12;
constexpr std::size_t most_signs = 256;
constexpr glm::ivec2 plate_pixels(256, 128);
constexpr double plate_metres = 0.94;
constexpr Rgba sign_ink{46, 32, 26, 0};

Decal place(const BlockTable& blocks, BlockId sign, BlockPos cell) {
  const Shape& shape = *blocks.traits(sign).shape;
  const ShapeBox& board = shape.boxes.front();
  const glm::dvec3 out = corner_of(normal_of(shape.facing));
  const glm::dvec3 across = glm::cross(glm::dvec3(0, 1, 0), out) * plate_metres;
  const glm::dvec3 down(0, -plate_metres * plate_pixels.y / plate_pixels.x, 0);
  const glm::dvec3 middle =
      corner_of(cell) + (board.low + board.high + (board.high - board.low) * out) / 2.0;
  return {0, middle - (across + down) / 2.0, across, down};
}

}  // namespace

void SignFaces::find_signs(const World& world, const glm::dvec3& eye) {
  signs_.clear();
  for_each_chunk(
      Box{cell_of(eye), cell_of(eye)}.grown(reading_metres) & world.limits(), [&](ChunkPos pos) {
        const BlockEntities* entities = world.entities_in(pos);
        if (entities == nullptr) {
          return;
        }
        for (const auto& [index, text] : *entities) {
          const BlockPos cell = cell_in(pos, LocalPos::from_index(index));
          const double metres = glm::distance(corner_of(cell) + 0.5, eye);
          if (metres < reading_metres && is_sign(world.blocks(), world.cell_at(cell).block)) {
            signs_.push_back({metres, cell, text});
          }
        }
      });
  std::ranges::sort(signs_, {}, &Sign::metres);
  signs_.resize(std::min(signs_.size(), most_signs));
}

Result<SignFaces::Plate*> SignFaces::make_plate(Renderer& renderer, std::string_view text) {
  Image picture(plate_pixels.x, plate_pixels.y);
  std::ranges::fill(picture.pixels, sign_ink);
  letter(text, picture);
  if (plates_.size() < most_signs) {
    return renderer.add_texture(picture, true).map([&](TextureId texture) {
      return &plates_.emplace_back(Plate{std::string(text), texture});
    });
  }
  Plate& oldest = *std::ranges::min_element(plates_, {}, &Plate::used_in);
  return renderer.replace_texture(oldest.texture, picture).map([&] {
    oldest.text = text;
    return &oldest;
  });
}

Result<std::span<const Decal>> SignFaces::collect(const World& world, Renderer& renderer,
                                                  const glm::dvec3& eye, int most_new) {
  find_signs(world, eye);
  decals_.clear();
  ++calls_;
  for (const Sign& sign : signs_) {
    const auto known = std::ranges::find(plates_, sign.text, &Plate::text);
    if (known == plates_.end() && most_new-- <= 0) {
      continue;
    }
    const Result<Plate*> plate = known != plates_.end() ? &*known : make_plate(renderer, sign.text);
    if (!plate) {
      return fail(plate.error());
    }
    (*plate)->used_in = calls_;
    Decal& decal =
        decals_.emplace_back(place(world.blocks(), world.cell_at(sign.cell).block, sign.cell));
    decal.texture = (*plate)->texture;
    decal.strength =
        static_cast<float>(std::min((reading_metres - sign.metres) / fading_metres, 1.0));
  }
  return decals_;
}

}  // namespace terrapin::game
