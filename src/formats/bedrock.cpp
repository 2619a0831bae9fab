// The .mcstructure of Minecraft's Bedrock edition.
#include <charconv>

#include "formats/nbt.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::formats {
namespace {

struct BedrockState {
  BlockId index_in(Builder& builder, bool is_wet) {
    std::optional<BlockId>& known = indices[is_wet ? 1 : 0];
    if (!known) {
      std::vector<std::string> all = pairs;
      all.resize(all.size() + (is_wet ? 1 : 0), "waterlogged=true");
      known = builder(all.empty() ? name : fmt::format("{}[{}]", name, join(all, ",")));
    }
    return *known;
  }

  std::string name;
  std::vector<std::string> pairs;
  std::array<std::optional<BlockId>, 2> indices{};  // dry, and waterlogged
};

std::vector<BedrockState> read_bedrock_palette(const Tag& list) {
  std::vector<BedrockState> palette;
  list.each_item([&](const Tag& entry) {
    BedrockState& state = palette.emplace_back();
    state.name = qualified(entry["name"].contents(Tag::Type::text), "bedrock:");
    entry["states"].each_entry([&](const Tag& property) {
      state.pairs.push_back(
          property.type == Tag::Type::text
              ? fmt::format("{}={}", property.name, property.contents(Tag::Type::text))
              : fmt::format("{}={}", property.name, property.integer()));
    });
  });
  return palette;
}

// A cell has a block in each of two layers, or -1. The second is for the water that the first
// stands in.
std::array<Bytes, 2> read_layers(const Tag& list, std::int64_t cells) {
  constexpr std::size_t list_head_bytes = 5;
  std::vector<std::string_view> layers;
  list.each_item([&](const Tag& layer) {
    if (layer.type != Tag::Type::list) {
      refuse("its block indices are not lists");
    }
    layers.push_back(layer.payload.substr(list_head_bytes));
  });
  layers.resize(2);
  if (std::ssize(layers[0]) != 4 * cells) {
    refuse("it has {} blocks for {} cells", layers[0].size() / 4, cells);
  }
  return {Bytes(layers[0]), Bytes(layers[1])};
}

}  // namespace

Build read_bedrock(const Tag& root) {
  const Size size = root["size"].triple();
  const Tag structure = root["structure"];
  auto [blocks, liquids] = read_layers(structure["block_indices"], count_cells(size));
  const Tag contents = structure["palette"]["default"];
  std::vector<BedrockState> palette = read_bedrock_palette(contents["block_palette"]);

  Builder builder("mcstructure");
  builder.allocate(size);
  Volume& volume = builder.build.volume;
  // z runs fastest, then y, then x.
  const auto cell_at = [&](std::int64_t index) {
    return Size{index / size[2] / size[1], index / size[2] % size[1], index % size[2]};
  };
  for (std::int64_t index = 0; index < std::ssize(volume.cells); ++index) {
    const int number = blocks.little();
    const int second = liquids.rest.empty() ? -1 : liquids.little();
    if (std::max(number, second) >= std::ssize(palette)) {
      refuse("a block has the number {}, but its palette has {} entries", std::max(number, second),
             palette.size());
    }
    if (number >= 0) {
      const bool is_wet = second >= 0 && palette[second].name.ends_with("water");
      volume[narrowed(cell_at(index))] = palette[number].index_in(builder, is_wet);
    }
  }
  if (const std::optional<Tag> data = contents.find("block_position_data")) {
    data->each_entry([&](const Tag& entry) {
      std::int64_t index = -1;
      std::from_chars(entry.name.data(), entry.name.data() + entry.name.size(), index);
      if (const std::optional<Tag> entity = entry.find("block_entity_data");
          entity && index >= 0 && index < std::ssize(volume.cells)) {
        add_sign(*entity, cell_at(index), builder.build);
      }
    });
  }
  return std::move(builder.build);
}

}  // namespace terrapin::formats
