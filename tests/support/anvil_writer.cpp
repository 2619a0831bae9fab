#include "support/anvil_writer.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <sstream>

namespace terrapin::test {
namespace nbt {
namespace {

std::string tag(int type, const std::string& name, const std::string& payload) {
  return big(type, 1) + big(name.size(), 2) + name + payload;
}

template <class Items, class Encode>
std::string counted(const Items& items, Encode encode) {
  std::string all = big(items.size(), 4);
  for (const auto& item : items) {
    all += encode(item);
  }
  return all;
}

std::string longs(const std::string& name, const std::vector<std::uint64_t>& values) {
  return tag(12, name, counted(values, [](std::uint64_t value) { return big(value, 8); }));
}

}  // namespace

std::string big(std::uint64_t value, int size) {
  std::string all;
  for (int i = size - 1; i >= 0; --i) {
    all.push_back(static_cast<char>(value >> 8 * i));
  }
  return all;
}
std::string byte(const std::string& name, int value) {
  return tag(1, name, big(value, 1));
}
std::string integer(const std::string& name, int value) {
  return tag(3, name, big(value, 4));
}
std::string text(const std::string& name, const std::string& value) {
  return tag(8, name, big(value.size(), 2) + value);
}
std::string bytes(const std::string& name, const std::string& values) {
  return tag(7, name, big(values.size(), 4) + values);
}
std::string ints(const std::string& name, const std::vector<int>& values) {
  return tag(11, name, counted(values, [](int value) { return big(value, 4); }));
}
std::string doubles(const std::string& name, const std::vector<double>& values) {
  return tag(9, name, big(6, 1) + counted(values, [](double value) {
                        return big(std::bit_cast<std::uint64_t>(value), 8);
                      }));
}
std::string floats(const std::string& name, const std::vector<float>& values) {
  return tag(9, name, big(5, 1) + counted(values, [](float value) {
                        return big(std::bit_cast<std::uint32_t>(value), 4);
                      }));
}
std::string texts(const std::string& name, const std::vector<std::string>& values) {
  return tag(9, name, big(8, 1) + counted(values, [](const std::string& value) {
                        return big(value.size(), 2) + value;
                      }));
}
std::string compound(const std::string& name, const std::string& entries) {
  return tag(10, name, entries + '\0');
}
std::string compounds(const std::string& name, const std::vector<std::string>& items) {
  return tag(9, name, big(items.empty() ? 0 : 10, 1) + counted(items, [](const std::string& item) {
                        return item + '\0';
                      }));
}

}  // namespace nbt

namespace {

using Indices = std::vector<std::uint16_t>;

std::string encode_state(std::string name) {
  std::ranges::replace_if(
      name,
      [](char letter) { return std::string_view("[=,]").find(letter) != std::string_view::npos; },
      ' ');
  std::istringstream words(name);
  words >> name;
  std::string properties;
  for (std::string key, value; words >> key >> value;) {
    properties += nbt::text(key, value);
  }
  return (properties.empty() ? "" : nbt::compound("Properties", properties)) +
         nbt::text("Name", "minecraft:" + name);
}

std::string encode_numbered(const AnvilChunkRecipe& chunk, const Indices& cells) {
  std::string numbers(4096, '\0');
  std::string data(2048, '\0');
  for (int i = 0; i < 4096; ++i) {
    const std::string& name = chunk.palette[cells[i]];
    numbers[i] = static_cast<char>(std::stoi(name));
    data[i / 2] =
        static_cast<char>(data[i / 2] | std::stoi(name.substr(name.find(':') + 1)) << i % 2 * 4);
  }
  return nbt::bytes("Blocks", numbers) + nbt::bytes("Data", data);
}

std::string encode_paletted(const AnvilChunkRecipe& chunk, const Indices& cells) {
  std::vector<int> places(chunk.palette.size(), -1);
  std::vector<std::string> states;
  for (const std::uint16_t cell : cells) {
    if (places[cell] < 0) {
      places[cell] = static_cast<int>(states.size());
      states.push_back(encode_state(chunk.palette[cell]));
    }
  }
  const int bits = std::max(4, static_cast<int>(std::bit_width(states.size() - 1)));
  std::vector<std::uint64_t> packed(1);
  int used = 0;
  for (const std::uint16_t cell : cells) {
    if (used == 64 || (chunk.version >= AnvilVersion::v1_16 && used + bits > 64)) {
      packed.push_back(used = 0);
    }
    const auto place = static_cast<std::uint64_t>(places[cell]);
    packed.back() |= place << used;
    used += bits;
    if (used > 64) {
      used -= 64;
      packed.push_back(place >> (bits - used));
    }
  }
  if (chunk.version < AnvilVersion::v1_21) {
    return nbt::longs("BlockStates", packed) + nbt::compounds("Palette", states);
  }
  return nbt::compound("block_states", (states.size() > 1 ? nbt::longs("data", packed) : "") +
                                           nbt::compounds("palette", states)) +
         nbt::compound("biomes", nbt::texts("palette", {"minecraft:" + chunk.biome}));
}

std::string deflated(const std::string& plain, int window_bits) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(plain.data()),
                  .avail_in = static_cast<uInt>(plain.size())};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace

std::string encode_anvil_chunk(const AnvilChunkRecipe& chunk) {
  using enum AnvilVersion;
  std::vector<std::string> sections;
  sections.reserve(chunk.sections.size());
  for (const auto& [y, cells] : chunk.sections) {
    sections.push_back((chunk.version == v1_2 ? encode_numbered : encode_paletted)(chunk, cells) +
                       nbt::byte("Y", y));
  }
  const std::string version = nbt::integer("DataVersion", static_cast<int>(chunk.version));
  const std::string place = nbt::integer("xPos", chunk.x) + nbt::integer("zPos", chunk.z);
  if (chunk.version == v1_21) {
    return nbt::compound(
        "", nbt::text("Status", chunk.is_finished ? "minecraft:full" : "minecraft:carvers") +
                place + nbt::compounds("block_entities", chunk.block_entities) +
                nbt::compounds("sections", sections) + version);
  }
  std::string level = place + nbt::compounds("Sections", sections) +
                      nbt::compounds("TileEntities", chunk.block_entities);
  if (chunk.version == v1_2) {
    return nbt::compound(
        "", nbt::compound(
                "Level", level + nbt::bytes("Biomes",
                                            std::string(256, static_cast<char>(chunk.old_biome)))));
  }
  const std::string finished = chunk.version == v1_13 ? "postprocessed" : "full";
  level += nbt::text("Status", chunk.is_finished ? finished : "liquid_carvers") +
           nbt::ints("Biomes", std::vector(chunk.version == v1_13 ? 256 : 1024, chunk.old_biome));
  return nbt::compound("", nbt::compound("Level", level) + version);
}

std::string zlib_of(const std::string& plain) {
  return deflated(plain, MAX_WBITS);
}

std::string gzip_of(const std::string& plain) {
  return deflated(plain, MAX_WBITS + 16);
}

void RegionWriter::add(int chunk_x, int chunk_z, int compression, const std::string& packed,
                       int length_error) {
  const std::size_t first = bytes.size() / 4096;
  bytes += nbt::big(packed.size() + 1 + length_error, 4) + nbt::big(compression, 1) + packed;
  bytes.resize((bytes.size() + 4095) / 4096 * 4096);
  bytes.replace(
      std::size_t{4} * ((chunk_x & 31) + 32 * (chunk_z & 31)), 4,
      nbt::big(first, 3) + nbt::big(std::min<std::size_t>(bytes.size() / 4096 - first, 255), 1));
}

}  // namespace terrapin::test
