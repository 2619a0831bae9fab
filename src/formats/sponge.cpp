// Sponge schematics, versions 1 to 3.
#include <unordered_map>

#include "formats/nbt.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin {
namespace formats {
namespace {

using Type = Tag::Type;

constexpr int minecraft_1_20_1 = 3465;

std::uint32_t take_varint(Bytes& from) {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    const auto byte = from.big<std::uint8_t>();
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) {
      return value;
    }
  }
  refuse("its block data is damaged: a number has more than five bytes");
}

// Of the blocks that an original was written beside.
std::int64_t fingerprint(const Tag& palette, const Tag& data) {
  return static_cast<std::int64_t>(hash(hash_text(palette.payload), hash_text(data.payload)));
}

Build read_cells(const Size& size, const Tag& palette, const Tag& data, bool is_original) {
  Bytes cells(data.contents(Type::bytes));
  if (count_cells(size) > std::ssize(cells.rest)) {
    refuse("it is truncated: {} bytes of block data cannot hold {} cells", cells.rest.size(),
           count_cells(size));
  }
  Builder builder("schem");
  std::unordered_map<std::int64_t, BlockId> indices;
  palette.each_entry([&](const Tag& entry) {
    indices[entry.integer()] =
        builder(is_original ? std::string(entry.name) : qualified(entry.name));
  });
  builder.allocate(size);
  auto last = indices.end();
  for (BlockId& cell : builder.build.volume.cells) {
    const std::uint32_t number = take_varint(cells);
    last = last != indices.end() && last->first == number ? last : indices.find(number);
    if (last == indices.end()) {
      refuse("its block data has the number {}, which is not in its palette", number);
    }
    cell = last->second;
  }
  return std::move(builder.build);
}

void write_cells(TagWriter& out, const Build& build) {
  out.open("Palette");
  for (int index = 0; index < std::ssize(build.palette); ++index) {
    out.integer(Type::int32, index == 0 ? "minecraft:air" : build.palette[index], index);
  }
  out.close();
  std::string data;
  for (unsigned cell : build.volume.cells) {
    for (; cell >= 0x80; cell >>= 7) {
      data.push_back(static_cast<char>(cell | 0x80));
    }
    data.push_back(static_cast<char>(cell));
  }
  out.array("BlockData", data);
}

// Each version of Minecraft reads its own form, and passes over the other.
void write_signs(TagWriter& out, const Build& build) {
  out.list_compounds("BlockEntities", std::ssize(build.signs));
  for (const auto& [cell, text] : build.signs) {
    const bool hangs = build.palette[build.volume[cell]].find("hanging_sign") != std::string::npos;
    const std::array lines = encode_sign_lines(text, build.data_version);
    out.text("Id", hangs ? "minecraft:hanging_sign" : "minecraft:sign");
    out.cell("Pos", cell);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      out.text(fmt::format("Text{}", line + 1), lines[line]);
    }
    out.open("front_text");
    out.texts("messages", lines);
    out.close();
    out.close();
  }
}

// Ours may have more lines than Minecraft's four.
void write_own_signs(TagWriter& out, const Build& build) {
  out.list_compounds("Signs", std::ssize(build.signs));
  for (const auto& [cell, text] : build.signs) {
    out.cell("Pos", cell);
    out.text("Text", text);
    out.close();
  }
}

}  // namespace

Build read_sponge(const Tag& root) {
  const Size size{root["Width"].side(), root["Height"].side(), root["Length"].side()};
  count_cells(size);
  if (const std::optional<Tag> version = root.find("Version"); version && version->integer() > 3) {
    refuse("it is a Sponge schematic of version {}; those known are 1 to 3", version->integer());
  }
  const std::optional<Tag> blocks = root.find("Blocks");
  const Tag palette = blocks.value_or(root)["Palette"];
  const Tag data = blocks ? (*blocks)["Data"] : root["BlockData"];
  const std::optional<Tag> metadata = root.find("Metadata");
  if (const std::optional<Tag> own = metadata ? metadata->find("Terrapin") : std::nullopt;
      own && (*own)["Beside"].integer() == fingerprint(palette, data)) {
    Build build = read_cells(size, (*own)["Palette"], (*own)["BlockData"], true);
    add_signs(own->find("Signs"), {}, build);
    return build;
  }
  Build build = read_cells(size, palette, data, false);
  build.data_version = read_data_version(root, "DataVersion");
  add_signs(blocks.value_or(root).find("BlockEntities"), {}, build);
  add_signs(root.find("TileEntities"), {}, build);
  return build;
}

}  // namespace formats

Result<std::string> encode_schem(const Build& build, const Build* original) {
  using formats::Tag;
  for (const Build* each : {&build, original}) {
    if (const Result<> sound = each != nullptr ? formats::check_build(*each) : Result<>(); !sound) {
      return fail(sound.error());
    }
  }
  const BlockPos size = build.volume.size;
  if (std::max({size.x, size.y, size.z}) > 0xFFFF) {
    return fail(ErrorKind::too_large, "a .schem is at most 65535 cells a side");
  }
  formats::TagWriter out;
  out.open("Schematic");
  out.integer(Tag::Type::int32, "Version", 2);
  out.integer(Tag::Type::int32, "DataVersion",
              build.data_version > 0 ? build.data_version : formats::minecraft_1_20_1);
  out.integer(Tag::Type::int16, "Width", size.x);
  out.integer(Tag::Type::int16, "Height", size.y);
  out.integer(Tag::Type::int16, "Length", size.z);
  out.integer(Tag::Type::int32, "PaletteMax", std::ssize(build.palette));
  formats::write_cells(out, build);
  formats::write_signs(out, build);
  if (original != nullptr) {
    const std::string so_far = out.bytes + '\0';
    const Tag root = Tag::root(so_far);
    out.open("Metadata");
    out.open("Terrapin");
    out.integer(Tag::Type::int64, "Beside",
                formats::fingerprint(root["Palette"], root["BlockData"]));
    formats::write_cells(out, *original);
    formats::write_own_signs(out, *original);
    out.close();
    out.close();
  }
  out.close();
  if (out.bytes.size() > Build::most_bytes) {
    return fail(ErrorKind::too_large,
                fmt::format("it is too large to be read back; the limit is {} MiB unpacked",
                            Build::most_bytes >> 20));
  }
  return formats::gzip(out.bytes);
}

}  // namespace terrapin
