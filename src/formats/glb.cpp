// A material for each texture, which repeats over merged faces. Plain colours share one strip.
#include <tiny_gltf.h>

#include <glm/common.hpp>
#include <sstream>

#include "formats/reading.hpp"
#include "mesh/corners.hpp"
#include "terrapin/mesh/mesher.hpp"
#include "terrapin/voxel/chunk_map.hpp"
#include "voxel/checks.hpp"

namespace terrapin {
namespace {

constexpr std::size_t most_quads = 12'000'000;  // keeps the file under glTF's 4 GiB
constexpr int strip = -1;

struct Look {
  int texture = strip;
  Surface surface = Surface::opaque;
  bool glows = false;

  friend std::strong_ordering operator<=>(const Look&, const Look&) = default;
};

struct Part {
  std::string name;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
};

class Writer {
 public:
  Writer(const BlockTable& blocks, std::span<const BlockTexture> textures)
      : blocks_(blocks), textures_(textures), strip_(0, 1) {
    for (const BlockTexture& texture : textures) {
      const std::vector<Rgba>& pixels = texture.colours.pixels;
      strip_.pixels.push_back(pixels.empty() ? Rgba() : pixels.front());
      is_plain_.push_back(std::ranges::count(pixels, strip_.pixels.back()) == std::ssize(pixels));
    }
    for (BlockId block = air; block < blocks.size(); ++block) {
      const BlockTraits& traits = blocks.traits(block);
      colour_places_.push_back(static_cast<int>(strip_.pixels.size()));
      const auto lacks_own = [&](const ShapeBox& box) {
        return box.texture && !has_texture({*box.texture});
      };
      if (!std::ranges::all_of(traits.faces, [&](FaceLook look) { return has_texture(look); }) ||
          (traits.shape && std::ranges::any_of(traits.shape->boxes, lacks_own))) {
        strip_.pixels.push_back(traits.colour);
      }
    }
    strip_.width = static_cast<int>(strip_.pixels.size());
    model_.asset.generator = "Terrapin";
    model_.buffers.resize(1);
    model_.meshes.resize(1);
    model_.nodes.emplace_back().mesh = 0;
    model_.scenes.emplace_back().nodes = {0};
    model_.defaultScene = 0;
    tinygltf::Sampler& sampler = model_.samplers.emplace_back();
    sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
  }

  void add(const Quad& quad, const glm::vec3& origin) {
    const BlockTraits& traits = blocks_.traits(quad.block);
    const FaceLook look = look_of(blocks_, quad);
    const bool glows =
        traits.emitter() && !(quad.is_shaped() && traits.shape->boxes[quad.box()].texture);
    const int texture = has_texture(look) ? look.texture : colour_places_[quad.block];
    const bool is_plain = !has_texture(look) || is_plain_[texture];
    Part& part = parts_[{is_plain ? strip : texture, traits.surface, glows}];
    if (part.name.empty()) {
      part.name.append(is_plain ? "colours" : blocks_.type(quad.block).name);
    }
    for (const QuadCorner& corner : corners_of(blocks_, quad)) {
      part.positions.push_back(origin + corner.position);
      part.normals.emplace_back(corner_of(normal_of(quad.face())));
      part.uvs.push_back(is_plain ? glm::vec2((texture + 0.5) / strip_.width, 0.5)
                                  : corner.uv / static_cast<float>(textures_[texture].blocks));
    }
  }

  Result<std::string> finish() {
    for (const auto& [look, part] : parts_) {
      const Result<std::string> png =
          encode_png(look.texture == strip ? strip_ : textures_[look.texture].colours);
      if (!png) {
        return png;
      }
      add_material(look, part.name, *png);
      add_primitive(part);
    }
    std::ostringstream stream;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, stream, false, true)) {
      return fail(ErrorKind::invalid, "the glTF could not be put together");
    }
    return std::move(stream).str();
  }

 private:
  bool has_texture(FaceLook look) const {
    return look.texture < textures_.size() && !textures_[look.texture].colours.pixels.empty();
  }

  template <class Values>
  int add_view(const Values& values, int target) {
    std::vector<unsigned char>& data = model_.buffers[0].data;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.target = target;
    view.byteOffset = data.size();
    view.byteLength = values.size() * sizeof(values[0]);
    data.resize(data.size() + (view.byteLength + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], values.data(), view.byteLength);
    return static_cast<int>(model_.bufferViews.size()) - 1;
  }

  template <class T>
  int add_accessor(const std::vector<T>& values, int type) {
    const bool is_index = type == TINYGLTF_TYPE_SCALAR;
    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = add_view(
        values, is_index ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType =
        is_index ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = type;
    accessor.count = values.size();
    return static_cast<int>(model_.accessors.size()) - 1;
  }

  void add_material(const Look& look, const std::string& name, const std::string& png) {
    const int index = static_cast<int>(model_.materials.size());
    tinygltf::Image& image = model_.images.emplace_back();
    image.bufferView = add_view(png, 0);
    image.mimeType.append("image/png");
    tinygltf::Texture& texture = model_.textures.emplace_back();
    texture.source = index;
    texture.sampler = 0;
    tinygltf::Material& material = model_.materials.emplace_back();
    material.name = fmt::format("{}.{}", name, index);
    material.pbrMetallicRoughness.baseColorTexture.index = index;
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.doubleSided = look.surface == Surface::cutout;
    if (look.surface == Surface::cutout) {
      material.alphaMode = std::string("MASK");
    } else if (look.surface == Surface::translucent ||
               (look.surface == Surface::liquid && !look.glows)) {
      material.alphaMode = std::string("BLEND");
      material.pbrMetallicRoughness.roughnessFactor = 0.15;
    }
    if (look.glows) {
      material.emissiveTexture.index = index;
      material.emissiveFactor = {1, 1, 1};
    }
  }

  void add_primitive(const Part& part) {
    std::vector<std::uint32_t> indices;
    glm::vec3 low = part.positions.front();
    glm::vec3 high = low;
    for (std::uint32_t i = 0; i < part.positions.size(); ++i) {
      low = glm::min(low, part.positions[i]);
      high = glm::max(high, part.positions[i]);
      if (i % 4 == 0) {
        indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
      }
    }
    tinygltf::Primitive& primitive = model_.meshes[0].primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = static_cast<int>(model_.materials.size()) - 1;
    primitive.attributes["POSITION"] = add_accessor(part.positions, TINYGLTF_TYPE_VEC3);
    model_.accessors.back().minValues = {low.x, low.y, low.z};
    model_.accessors.back().maxValues = {high.x, high.y, high.z};
    primitive.attributes["NORMAL"] = add_accessor(part.normals, TINYGLTF_TYPE_VEC3);
    primitive.attributes["TEXCOORD_0"] = add_accessor(part.uvs, TINYGLTF_TYPE_VEC2);
    primitive.indices = add_accessor(indices, TINYGLTF_TYPE_SCALAR);
  }

  const BlockTable& blocks_;
  std::span<const BlockTexture> textures_;
  Image strip_;
  std::vector<bool> is_plain_;
  std::vector<int> colour_places_;  // in the strip, by block, for those that lack a texture
  std::map<Look, Part> parts_;
  tinygltf::Model model_;
};

}  // namespace

Result<std::string> encode_glb(const Volume& volume, const BlockTable& blocks,
                               std::span<const BlockTexture> textures) {
  if (const Result<> sound = check_volume(volume, blocks.size()); !sound) {
    return fail(sound.error());
  }
  Writer writer(blocks, textures);
  ChunkMap cells(blocks);
  cells.write({}, volume);
  const glm::dvec3 foot(volume.size.x / 2.0, 0, volume.size.z / 2.0);
  std::size_t quads = 0;
  for_each_chunk(volume.box(), [&](ChunkPos pos) {
    const ChunkMesh mesh = mesh_chunk(cells, pos);
    for (const Quad& quad : mesh.quads) {
      if (++quads <= most_quads) {
        writer.add(quad, corner_of(origin_of(pos)) - foot);
      }
    }
  });
  if (quads == 0 || quads > most_quads) {
    return fail(quads == 0 ? ErrorKind::invalid : ErrorKind::too_large,
                fmt::format("a .glb holds from 1 to {} faces, and this has {}", most_quads, quads));
  }
  return writer.finish();
}

}  // namespace terrapin
