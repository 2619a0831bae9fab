// Writes Minecraft's chunks and regions, for tests and benchmarks. It shares no code with the
// reader.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace terrapin::test {

/// All but `big` give a whole tag.
namespace nbt {
std::string big(std::uint64_t value, int size);
std::string byte(const std::string& name, int value);
std::string integer(const std::string& name, int value);
std::string text(const std::string& name, const std::string& value);
std::string bytes(const std::string& name, const std::string& values);
std::string ints(const std::string& name, const std::vector<int>& values);
std::string doubles(const std::string& name, const std::vector<double>& values);
std::string floats(const std::string& name, const std::vector<float>& values);
std::string texts(const std::string& name, const std::vector<std::string>& values);
std::string compound(const std::string& name, const std::string& entries);
/// Of each compound, its entries.
std::string compounds(const std::string& name, const std::vector<std::string>& items);
}  // namespace nbt

/// The data versions of releases that changed the format.
enum class AnvilVersion : std::uint16_t {
  v1_2 = 0,
  v1_13 = 1519,
  v1_15 = 2225,
  v1_16 = 2566,
  v1_21 = 3955
};

struct AnvilChunkRecipe {
  int x = 0;
  int z = 0;
  AnvilVersion version = AnvilVersion::v1_21;
  /// Such as `oak_log[axis=x]`; before 1.13, `17:4`. The first is air.
  std::vector<std::string> palette;
  /// By the section's y: 4096 indices into the palette, x fastest and then z.
  std::map<int, std::vector<std::uint16_t>> sections;
  std::string biome = "plains";
  int old_biome = 1;
  bool is_finished = true;
  std::vector<std::string> block_entities;  ///< The entries of each.
};

std::string encode_anvil_chunk(const AnvilChunkRecipe& chunk);

std::string zlib_of(const std::string& plain);
std::string gzip_of(const std::string& plain);

class RegionWriter {
 public:
  /// `length_error` is added to the length that it states.
  void add(int chunk_x, int chunk_z, int compression, const std::string& packed,
           int length_error = 0);
  void add(const AnvilChunkRecipe& chunk) {
    add(chunk.x, chunk.z, 2, zlib_of(encode_anvil_chunk(chunk)));
  }

  std::string bytes = std::string(8192, '\0');
};

}  // namespace terrapin::test
