// Minecraft's level.dat: the save's name, and where its player is.
#include <cmath>

#include "content/saves/games.hpp"
#include "content/saves/unpacker.hpp"
#include "formats/nbt.hpp"

namespace terrapin::saves {
namespace {

constexpr std::size_t most_level_bytes = 16 << 20;

std::string read_packed_nbt(const content::FileTree& tree, const std::string& name) {
  const std::string bytes = tree.read(name, most_level_bytes);
  std::string_view packed = bytes;
  return packed.starts_with("\x1F\x8B") ? std::string(Unpacker().gzip(packed)) : bytes;
}

std::vector<double> read_reals(const formats::Tag& list, std::size_t count) {
  std::vector<double> values;
  list.each_item([&](const formats::Tag& item) {
    if (values.size() == count || !std::isfinite(values.emplace_back(item.real()))) {
      formats::refuse("its tag '{}' is not {} numbers", list.name, count);
    }
  });
  values.resize(count);
  return values;
}

// A number before 1.16.
std::string_view dimension_of(const std::optional<formats::Tag>& tag) {
  if (!tag) {
    return WorldFile::first_dimension;
  }
  const std::string name = tag->type == formats::Tag::Type::text
                               ? std::string(tag->contents(tag->type))
                               : std::to_string(tag->integer());
  if (name == "0" || name == "minecraft:overworld") {
    return WorldFile::first_dimension;
  }
  if (name == "-1" || name == "minecraft:the_nether") {
    return ForeignSave::nether;
  }
  return name == "1" || name == "minecraft:the_end" ? ForeignSave::end : "";
}

// Minecraft's yaw starts from the south, and its pitch counts downward.
SaveStart read_anvil_player(const formats::Tag& player) {
  const std::vector<double> feet = read_reals(player["Pos"], 3);
  const std::vector<double> look =
      player.find("Rotation") ? read_reals(player["Rotation"], 2) : std::vector<double>(2);
  return {std::string(dimension_of(player.find("Dimension"))),
          {feet[0], feet[1], feet[2]},
          look[0] + 180,
          -look[1]};
}

// From 26.1 on, level.dat only names its player's file.
std::optional<SaveStart> read_named_player(const SaveFiles& files, const formats::Tag& uuid) {
  std::string name;
  for (const unsigned char byte : uuid.contents(formats::Tag::Type::ints).substr(0, 16)) {
    const bool ends_a_group =
        name.size() == 8 || name.size() == 13 || name.size() == 18 || name.size() == 23;
    name += fmt::format("{}{:02x}", ends_a_group ? "-" : "", byte);
  }
  const std::string bytes =
      read_packed_nbt(*files.tree, files.folder + fmt::format("players/data/{}.dat", name));
  return bytes.empty() ? std::nullopt : std::optional(read_anvil_player(formats::Tag::root(bytes)));
}

std::optional<SaveStart> read_world_spawn(const formats::Tag& level) {
  const std::optional<formats::Tag> spawn = level.find("spawn");
  if (!spawn && !level.find("SpawnX")) {
    return std::nullopt;
  }
  const formats::Size cell =
      spawn ? (*spawn)["pos"].triple()
            : formats::Size{level["SpawnX"].integer(), level["SpawnY"].integer(),
                            level["SpawnZ"].integer()};
  return SaveStart{.dimension = std::string(WorldFile::first_dimension),
                   .feet = glm::dvec3(cell[0], cell[1], cell[2]) + glm::dvec3(0.5, 0, 0.5)};
}

void read_level(const SaveFiles& files, const formats::Tag& level, FoundSave& save) {
  if (const std::optional<formats::Tag> name = level.find("LevelName")) {
    save.name = name->contents(formats::Tag::Type::text);
  }
  if (const std::optional<formats::Tag> player = level.find("Player")) {
    save.start = read_anvil_player(*player);
  } else if (const std::optional<formats::Tag> uuid = level.find("singleplayer_uuid")) {
    save.start = read_named_player(files, *uuid);
  }
  if (!save.start || !save.dimensions.contains(save.start->dimension)) {
    save.start = read_world_spawn(level);
  }
}

}  // namespace

// It went into a compound of its own in 1.16, and out of this file in 26.1.
std::optional<std::int64_t> read_anvil_seed(const content::FileTree& tree,
                                            const std::string& folder) {
  const std::string bytes = read_packed_nbt(tree, folder + "level.dat");
  if (bytes.empty()) {
    return std::nullopt;
  }
  const formats::Tag level = formats::Tag::root(bytes)["Data"];
  const std::optional<formats::Tag> settings = level.find("WorldGenSettings");
  const std::optional<formats::Tag> seed =
      settings ? settings->find("seed") : level.find("RandomSeed");
  return seed ? std::optional(seed->integer()) : std::nullopt;
}

// Minecraft keeps the one before, in case of this.
void read_anvil_level(const SaveFiles& files, FoundSave& save) {
  for (const char* name : {"level.dat", "level.dat_old"}) {
    try {
      if (const std::string bytes = read_packed_nbt(*files.tree, files.folder + name);
          !bytes.empty()) {
        read_level(files, formats::Tag::root(bytes)["Data"], save);
        return;
      }
    } catch (const ResultError& error) {
      files.notes.tell(
          {fmt::format("{} is damaged, and is left out: {}", name, error.what()), error.kind});
    }
  }
}

}  // namespace terrapin::saves
