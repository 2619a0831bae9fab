#include <algorithm>
#include <charconv>
#include <fstream>

#include "base/errors.hpp"
#include "formats/nbt.hpp"
#include "voxel/checks.hpp"

namespace terrapin {
namespace formats {

Result<> check_build(const Build& build) {
  if (std::ranges::any_of(build.volume.cells,
                          [names = build.palette.size()](BlockId cell) { return cell >= names; }) ||
      build.palette.empty()) {
    return fail(ErrorKind::invalid, "the build has a cell that its palette has no name for");
  }
  for (const auto& [cell, text] : build.signs) {
    if (!build.volume.box().contains(cell) || text.size() > most_sign_bytes) {
      return fail(ErrorKind::invalid,
                  fmt::format("the sign at {} is outside the build, or has more than {} bytes",
                              to_string(cell), most_sign_bytes));
    }
  }
  return check_volume(build.volume, build.palette.size());
}

std::int64_t count_cells(const Size& size) {
  if (const Result<> allowed = Volume::check_size(size[0], size[1], size[2]); !allowed) {
    throw Refusal(allowed.error());
  }
  return size[0] * size[1] * size[2];
}

void Builder::allocate(const Size& size) {
  if (count_cells(size) > 0) {
    build.volume =
        Volume({static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2])});
  }
}

bool is_nothing(std::string_view name) {
  constexpr std::array<std::string_view, 14> nothings{"air",
                                                      "legacy:air",
                                                      "legacy:structure_void",
                                                      "bedrock:air",
                                                      "bedrock:structure_void",
                                                      "luanti:mg:ignore",
                                                      "minecraft:air",
                                                      "minecraft:cave_air",
                                                      "minecraft:void_air",
                                                      "minecraft:structure_void",
                                                      "legacy:0",
                                                      "legacy:217",
                                                      "luanti:air",
                                                      "luanti:ignore"};
  return std::ranges::count(nothings, name.substr(0, name.find('['))) > 0;
}

BlockId Builder::operator()(std::string name, Finish finish) {
  constexpr std::size_t most_name_bytes = 1024;
  if (is_nothing(name)) {
    return air;
  }
  const auto [entry, is_new] = known_.emplace(std::pair(name, finish), build.palette.size());
  if (is_new && (build.palette.size() == Volume::untouched || name.size() > most_name_bytes)) {
    refuse_too_large("its palette is too large; the limit is {} names of {} bytes",
                     Volume::untouched, most_name_bytes);
  }
  if (is_new) {
    build.palette.push_back(std::move(name));
  }
  if (is_new && finish != Finish::plain) {
    build.finishes.resize(build.palette.size());
    build.finishes.back() = finish;
  }
  return entry->second;
}

std::string qualified(std::string_view name, std::string_view game) {
  constexpr std::string_view own = "minecraft:";
  name.remove_prefix(name.starts_with(own) ? own.size() : 0);
  return fmt::format("{}{}", name.find(':') < name.find('[') ? "" : game, name);
}

std::string_view game_of(int data_version) {
  constexpr int first_with_new_names = 1451;
  return data_version > 0 && data_version < first_with_new_names ? "legacy:" : "minecraft:";
}

int read_data_version(const Tag& root, std::string_view key) {
  const std::optional<Tag> tag = root.find(key);
  return tag && tag->type == Tag::Type::int32 ? static_cast<int>(tag->integer()) : 0;
}

namespace {

constexpr char compound_byte = static_cast<char>(Tag::Type::compound);

Build read_nbt(std::string_view bytes) {
  Tag root = Tag::root(bytes);
  root = root.find("Schematic").value_or(root);
  if (root.find("Regions")) {
    return read_litematic(root);
  }
  if (root.find("size") && root.find("blocks")) {
    return read_structure(root);
  }
  if (!root.find("Width")) {
    refuse("it is NBT, but no schematic, litematic or structure");
  }
  const std::optional<Tag> blocks = root.find("Blocks");
  return blocks && blocks->type == Tag::Type::bytes ? read_legacy(root) : read_sponge(root);
}

Build read_any(std::string_view bytes) {
  if (bytes.empty()) {
    refuse("it is empty");
  }
  if (bytes.starts_with("VOX ")) {
    return read_vox(bytes);
  }
  if (bytes.starts_with("MTSM")) {
    return read_mts(bytes);
  }
  if (bytes.starts_with("\x1F\x8B")) {
    return read_nbt(unpack(bytes, compound_byte));
  }
  if (is_luanti_worldedit(bytes)) {
    return read_luanti_worldedit(bytes);
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      bytes.substr(std::min(bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n"), bytes.size()))
          .starts_with('{')) {
    return read_json(bytes);
  }
  // Bedrock's lengths have their low byte first. That shows in the name of the first entry.
  if (bytes.starts_with(std::string_view("\n\0\0", 3)) && bytes.size() > 5 && bytes[4] != 0 &&
      bytes[5] == 0) {
    return read_bedrock(Tag::root(bytes, std::endian::little));
  }
  if (bytes.starts_with(compound_byte) && bytes.substr(1).starts_with('\0')) {
    return read_nbt(bytes);
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> strangers{
      {{"glTF", "a glTF mesh, which is written but not read"},
       {"\x89PNG", "a PNG picture"},
       {"PK", "a zip archive; unpack it first"},
       {"SQLite", "a world; open it with --world, and `export` a box"},
       {"<", "a web page, so the download may have failed"}}};
  for (const auto& [mark, what] : strangers) {
    if (bytes.starts_with(mark)) {
      refuse("it is {}", what);
    }
  }
  refuse(
      "its content is not that of a .vox, .schem, .litematic, .nbt, .schematic, .mcstructure, "
      ".mts, .we or JSON volume");
}

Result<std::string> read_bytes(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) {
    return fail(file_error(error));
  }
  if (size > Build::most_bytes) {
    return fail(ErrorKind::too_large,
                fmt::format("it is too large; the limit is {} MiB", Build::most_bytes >> 20));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return fail(file_error(errno));
  }
  return bytes;
}

}  // namespace
}  // namespace formats

Build Build::of(const BlockTable& blocks, Volume volume) {
  require_sound(volume, blocks.size());
  Build build{std::move(volume)};
  std::vector<BlockId> indices(blocks.size());
  for (BlockId& cell : build.volume.cells) {
    cell = cell == Volume::untouched ? air : cell;
    if (cell != air && indices[cell] == 0) {
      indices[cell] = static_cast<BlockId>(build.palette.size());
      build.palette.push_back(blocks.name(cell));
    }
    cell = indices[cell];
  }
  return build;
}

std::vector<std::int64_t> Build::counts() const {
  std::vector<std::int64_t> all(palette.size());
  for (const BlockId cell : volume.cells) {
    if (cell >= all.size()) {
      throw std::invalid_argument(unknown_id(cell).message);
    }
    ++all[cell];
  }
  return all;
}

Result<Build> parse_build(std::string_view bytes) {
  try {
    return formats::read_any(bytes);
  } catch (const formats::Refusal& refusal) {
    return fail(refusal.kind, refusal.what());
  }
}

Result<Build> read_build(const std::filesystem::path& path) {
  return formats::read_bytes(path).and_then(parse_build).map_error([&](const Error& cause) {
    return prefixed(fmt::format("cannot read '{}': ", path.string()), cause);
  });
}

std::optional<Rgba> parse_colour(std::string_view name) {
  std::uint32_t value = 0;
  if (name.size() != 7 || name[0] != '#' ||
      std::from_chars(&name[1], name.data() + 7, value, 16).ptr != name.data() + 7) {
    return std::nullopt;
  }
  const glm::vec<3, std::uint8_t> bytes(value >> 16, value >> 8, value);
  return Rgba{bytes.r, bytes.g, bytes.b, 255};
}

std::string colour_name(Rgba colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

}  // namespace terrapin
