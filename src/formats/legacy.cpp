// MCEdit's .schematic, with the block numbers of Minecraft before 1.13.
#include <charconv>

#include "formats/nbt.hpp"

namespace terrapin::formats {
namespace {

// Mods' numbers differ from one game to the next, so Schematica and MCEdit add their names.
std::map<std::int64_t, std::string> read_mods_names(const Tag& root) {
  std::map<std::int64_t, std::string> names;
  if (const std::optional<Tag> by_name = root.find("SchematicaMapping")) {
    by_name->each_entry([&](const Tag& entry) { names[entry.integer()] = entry.name; });
  }
  if (const std::optional<Tag> by_number = root.find("BlockIDs")) {
    by_number->each_entry([&](const Tag& entry) {
      std::int64_t number = -1;
      std::from_chars(entry.name.data(), entry.name.data() + entry.name.size(), number);
      names[number] = entry.contents(Tag::Type::text);
    });
  }
  return names;
}

}  // namespace

Build read_legacy(const Tag& root) {
  const Size size{root["Width"].side(), root["Height"].side(), root["Length"].side()};
  const std::string_view ids = root["Blocks"].contents(Tag::Type::bytes);
  const auto optional_array = [&](std::string_view key) {
    const std::optional<Tag> tag = root.find(key);
    return tag ? tag->contents(Tag::Type::bytes) : std::string_view();
  };
  const std::string_view data = optional_array("Data");
  const std::string_view high = optional_array("AddBlocks");
  if (std::ssize(ids) < count_cells(size)) {
    refuse("it is truncated: it has {} blocks for {} cells", ids.size(), count_cells(size));
  }
  // WorldEdit puts the first of two cells in a byte's low half, and other tools in its high.
  const std::size_t odd_is_low = root.find("WEOriginX") || root.find("WEOffsetX") ? 0 : 1;
  const auto byte_at = [](std::string_view bytes, std::size_t i) {
    return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0;
  };

  const std::map<std::int64_t, std::string> names = read_mods_names(root);
  Builder builder("schematic");
  builder.allocate(size);
  std::vector<std::optional<BlockId>> indices(1 << 16);
  for (std::size_t i = 0; i < builder.build.volume.cells.size(); ++i) {
    const int id = byte_at(ids, i) | (byte_at(high, i / 2) >> (i + odd_is_low) % 2 * 4 & 15) << 8;
    const int variant = byte_at(data, i) & 15;
    std::optional<BlockId>& index = indices[id << 4 | variant];
    if (!index) {
      const std::string name = names.contains(id) ? names.at(id) : std::to_string(id);
      index = builder(fmt::format("{}[data={}]", qualified(name, "legacy:"), variant));
    }
    builder.build.volume.cells[i] = *index;
  }
  add_signs(root.find("TileEntities"), {}, builder.build);
  return std::move(builder.build);
}

}  // namespace terrapin::formats
