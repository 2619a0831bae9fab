// Minecraft's structure .nbt and Litematica's .litematic, which share their palettes' form.
#include <bit>

#include "formats/nbt.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::formats {
namespace {

using Type = Tag::Type;

std::vector<BlockId> read_palette(const Tag& list, Builder& builder) {
  std::vector<BlockId> indices;
  list.each_item([&](const Tag& state) {
    std::vector<std::string> pairs;
    if (const std::optional<Tag> properties = state.find("Properties")) {
      properties->each_entry([&](const Tag& property) {
        pairs.push_back(fmt::format("{}={}", property.name, property.contents(Type::text)));
      });
    }
    std::ranges::sort(pairs);
    const std::string name =
        qualified(state["Name"].contents(Type::text), game_of(builder.build.data_version));
    indices.push_back(
        builder(pairs.empty() ? name : fmt::format("{}[{}]", name, join(pairs, ","))));
  });
  return indices;
}

BlockId look_up(const std::vector<BlockId>& palette, std::int64_t index) {
  if (index < 0 || index >= std::ssize(palette)) {
    refuse("a block has the number {}, but its palette has {} entries", index, palette.size());
  }
  return palette[index];
}

struct Region {
  Size low{};
  Size size{};
  std::vector<BlockId> palette;
  std::string_view longs;
  std::optional<Tag> entities;
  std::int64_t bits = 0;

  // Entries run on from one long into the next.
  BlockId block(std::int64_t cell) const {
    const auto word = [&](std::int64_t index) {
      return Bytes(longs.substr(8 * index)).big<std::uint64_t>();
    };
    const std::int64_t first = cell * bits / 64;
    const std::int64_t shift = cell * bits % 64;
    const std::uint64_t value =
        word(first) >> shift |
        (shift > 0 && shift + bits > 64 ? word(first + 1) << (64 - shift) : 0);
    return look_up(palette, static_cast<std::int64_t>(value & ((std::uint64_t{1} << bits) - 1)));
  }
};

Region read_region(const Tag& tag, Builder& builder) {
  Region region{tag["Position"].triple(), tag["Size"].triple(),
                read_palette(tag["BlockStatePalette"], builder),
                tag["BlockStates"].contents(Type::longs), tag.find("TileEntities")};
  for (int axis = 0; axis < 3; ++axis) {
    region.low[axis] += std::min<std::int64_t>(region.size[axis] + 1, 0);
    region.size[axis] = std::abs(region.size[axis]);
  }
  region.bits = static_cast<std::int64_t>(
      std::bit_width(std::max<std::size_t>(region.palette.size(), 4) - 1));
  if (count_cells(region.size) * region.bits > 8 * std::ssize(region.longs)) {
    refuse("it is truncated: its region '{}' has too few blocks for its size", tag.name);
  }
  return region;
}

}  // namespace

Build read_structure(const Tag& root) {
  const Size size = root["size"].triple();
  count_cells(size);
  std::optional<Tag> list = root.find("palette");
  if (const std::optional<Tag> choices = root.find("palettes"); !list && choices) {
    choices->each_item([&](const Tag& choice) { list = list.value_or(choice); });
  }
  Builder builder("nbt");
  builder.build.data_version = read_data_version(root, "DataVersion");
  const std::vector<BlockId> palette = read_palette(list ? *list : root["palette"], builder);
  builder.allocate(size);
  Volume& volume = builder.build.volume;
  root["blocks"].each_item([&](const Tag& block) {
    const BlockPos p = narrowed(block["pos"].triple());
    if (!volume.box().contains(p)) {
      refuse("its block at {} lies outside its size, {}", to_string(p), to_string(volume.size));
    }
    volume[p] = look_up(palette, block["state"].integer());
    if (const std::optional<Tag> entity = block.find("nbt")) {
      add_sign(*entity, {p.x, p.y, p.z}, builder.build);
    }
  });
  return std::move(builder.build);
}

Build read_litematic(const Tag& root) {
  Builder builder("litematic");
  builder.build.data_version = read_data_version(root, "MinecraftDataVersion");
  std::vector<Region> regions;
  root["Regions"].each_entry([&](const Tag& tag) {
    if (Region region = read_region(tag, builder); count_cells(region.size) > 0) {
      regions.push_back(std::move(region));
    }
  });
  Size low = regions.empty() ? Size{} : regions.front().low;
  Size size{};
  for (int axis = 0; axis < 3; ++axis) {
    for (const Region& region : regions) {
      low[axis] = std::min(low[axis], region.low[axis]);
    }
    for (const Region& region : regions) {
      size[axis] = std::max(size[axis], region.low[axis] + region.size[axis] - low[axis]);
    }
  }
  builder.allocate(size);
  for (const Region& region : regions) {
    const BlockPos corner =
        narrowed({region.low[0] - low[0], region.low[1] - low[1], region.low[2] - low[2]});
    std::int64_t cell = 0;
    for_each_cell({corner, corner + narrowed(region.size) - BlockPos{1, 1, 1}}, [&](BlockPos p) {
      if (const BlockId block = region.block(cell++); block != air) {
        builder.build.volume[p] = block;
      }
    });
    add_signs(region.entities, corner, builder.build);
  }
  return std::move(builder.build);
}

}  // namespace terrapin::formats
