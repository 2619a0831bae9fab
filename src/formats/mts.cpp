// Luanti's schematics, versions 1 to 4. Its z runs the other way.
#include <unordered_map>

#include "formats/reading.hpp"

namespace terrapin::formats {

Build read_mts(std::string_view bytes) {
  Bytes from(bytes.substr(4));
  const int version = from.big<std::uint16_t>();
  if (version < 1 || version > 4) {
    refuse("it is a Luanti schematic of version {}; those known are 1 to 4", version);
  }
  const Size size{from.big<std::uint16_t>(), from.big<std::uint16_t>(), from.big<std::uint16_t>()};
  const std::int64_t count = count_cells(size);
  from.take(version >= 3 ? size[1] : 0);  // each slice's chance
  std::vector<std::string_view> names(from.big<std::uint16_t>());
  for (std::string_view& name : names) {
    name = from.take(from.big<std::uint16_t>());
  }
  const std::string nodes = unpack(from.rest);
  Bytes all(nodes);
  Bytes contents(all.take(2 * count));
  Bytes chances(all.take(count));
  Bytes turns(all.take(count));

  Builder builder("mts");
  builder.allocate(size);
  Volume& volume = builder.build.volume;
  std::unordered_map<std::size_t, BlockId> indices;
  for_each_cell({{}, {volume.size.x - 1, volume.size.z - 1, volume.size.y - 1}}, [&](BlockPos p) {
    const std::size_t content = contents.big<std::uint16_t>();
    const int chance = chances.big<std::uint8_t>() & (version < 4 ? 0xFE : 0x7F);
    const auto turn = turns.big<std::uint8_t>();
    if (content >= names.size()) {
      refuse("a node has the number {}, but there are {} names", content, names.size());
    }
    if (chance > 0 || version == 1) {
      const auto [entry, is_new] = indices.try_emplace(content << 8 | turn);
      if (is_new) {
        entry->second = builder(fmt::format("luanti:{}[param2={}]", names[content], turn));
      }
      volume[{p.x, p.z, volume.size.z - 1 - p.y}] = entry->second;
    }
  });
  return std::move(builder.build);
}

}  // namespace terrapin::formats
