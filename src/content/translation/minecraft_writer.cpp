#include "content/translation/minecraft_writer.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>
#include <unordered_map>

#include "common/words.hpp"

namespace terrapin::content {
namespace {

// Björn Ottosson's space, in which equal distances look about equal.
glm::vec3 oklab(Rgba colour) {
  const glm::vec3 linear =
      glm::convertSRGBToLinear(glm::vec3(colour.r, colour.g, colour.b) / 255.0F);
  const glm::vec3 cones = linear * glm::mat3(0.41222, 0.53633, 0.05145, 0.21190, 0.68070, 0.10740,
                                             0.08830, 0.28172, 0.62998);
  return glm::pow(cones, glm::vec3(1 / 3.0F)) * glm::mat3(0.21045, 0.79362, -0.00407, 1.97800,
                                                          -2.42859, 0.45059, 0.02590, 0.78277,
                                                          -0.80868);
}

bool have_one_shape(const BlockTraits& a, const BlockTraits& b) {
  const auto is_same = [](const ShapeBox& first, const ShapeBox& second) {
    return first.low == second.low && first.high == second.high;
  };
  return a.shape && b.shape ? std::ranges::equal(a.shape->boxes, b.shape->boxes, is_same)
                            : a.shape == b.shape;
}

// Each difference in kind outweighs any in colour, and all those after it.
float unlikeness(const BlockTraits& a, const BlockTraits& b) {
  float sum = 0;
  for (const bool differs :
       {(a.surface == Surface::liquid) != (b.surface == Surface::liquid), !have_one_shape(a, b),
        a.solid != b.solid, a.surface != b.surface, a.emitter() != b.emitter()}) {
    sum = 2 * sum + (differs ? 2.0F : 0.0F);
  }
  return sum + colour_distance(a.colour, b.colour);
}

}  // namespace

float colour_distance(Rgba a, Rgba b) {
  return glm::distance(oklab(a), oklab(b));
}

std::string MinecraftWriter::find_stand_in(BlockId block) const {
  std::pair<float, std::string> best{std::numeric_limits<float>::max(), "stone"};
  for (const BlockType& type : blocks_.types().subspan(1)) {
    if (const float distance = unlikeness(blocks_.traits(block), type.states[0]);
        distance < best.first) {
      if (std::optional<std::string> name = names_.name_for_minecraft(type.name)) {
        best = {distance, std::move(*name)};
      }
    }
  }
  return best.second;
}

const std::string& MinecraftWriter::name_of(BlockId block) {
  const auto [entry, is_new] = by_type_.try_emplace(blocks_.default_of(block));
  if (is_new) {
    const std::optional<std::string> own = names_.name_for_minecraft(blocks_.type(block).name);
    entry->second = own ? *own : find_stand_in(entry->first);
  }
  return entry->second;
}

// WorldEdit refuses a property that the block lacks.
std::string MinecraftWriter::state_of(BlockId block, unsigned joints) {
  auto [name, states] = minecraft_state(blocks_, block, joints, name_of(block));
  if (!table_.minecraft_properties.contains(name)) {
    name = without_states(name_of(block));
  }
  std::vector<std::string> pairs;
  for (const auto& [property, value] : states) {
    if (std::ranges::count(table_.minecraft_properties.at(name), property) > 0) {
      pairs.push_back(fmt::format("{}={}", property, value));
    }
  }
  return pairs.empty() ? fmt::format("minecraft:{}", name)
                       : fmt::format("minecraft:{}[{}]", name, join(pairs, ","));
}

Build MinecraftWriter::write(const Volume& volume) {
  const auto block_at = [&](BlockPos p) {
    return volume.box().contains(p) && volume[p] != Volume::untouched ? volume[p] : air;
  };
  Build build{Volume(volume.size)};
  std::unordered_map<unsigned, BlockId> indices{{air, 0}};
  std::unordered_map<std::string, BlockId> by_name;
  for_each_cell(volume.box(), [&](BlockPos p) {
    const BlockId block = block_at(p);
    const Shape* shape = blocks_.traits(block).shape.get();
    const unsigned joints = shape == nullptr ? 0 : blocks_.joints(*shape, [&](Face side) {
      return block_at(p + normal_of(side));
    });
    const auto [entry, is_new] = indices.try_emplace(joints << 16 | block);
    if (is_new) {
      const auto [named, is_new_name] =
          by_name.try_emplace(state_of(block, joints), build.palette.size());
      if (is_new_name) {
        build.palette.push_back(named->first);
      }
      entry->second = named->second;
    }
    build.volume[p] = entry->second;
  });
  return build;
}

}  // namespace terrapin::content
