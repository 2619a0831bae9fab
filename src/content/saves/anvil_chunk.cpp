#include "content/saves/anvil_chunk.hpp"

#include <endian.h>

#include <cstring>

#include "content/translation/biome_table.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::saves {
namespace {

using formats::Tag;
using TagType = Tag::Type;

constexpr std::size_t most_sections = 512;
constexpr int least_index_bits = 4;
constexpr int most_index_bits = 16;
constexpr int old_number_count = 1 << 12;

// In 1.13 a chunk has all its blocks some stages before the last.
bool is_last_status(std::string_view status) {
  constexpr std::array<std::string_view, 5> last{"full", "mobs_spawned", "finalized", "fullchunk",
                                                 "postprocessed"};
  return std::ranges::count(last, status.substr(status.find(':') + 1)) > 0;
}

// A chunk from before 1.18 starts its stages again to get its deep layers, and keeps here the stage
// that it had.
bool was_finished(const Tag& retrogen) {
  const std::optional<Tag> target = retrogen.find("target_status");
  const std::string_view status = target ? target->contents(TagType::text) : "";
  return status.ends_with("heightmaps") || status.ends_with("spawn") || is_last_status(status);
}

int to_int(const Tag& tag) {
  return static_cast<int>(std::clamp<std::int64_t>(tag.integer(), -max_coordinate, max_coordinate));
}

std::uint64_t long_at(std::string_view longs, std::size_t index) {
  std::uint64_t value = 0;
  std::memcpy(&value, longs.data() + sizeof value * index, sizeof value);
  return be64toh(value);
}

// From 1.16 on, no index runs over from one long into the next.
template <int bits>
void unpack_padded(std::string_view longs, const std::uint16_t* palette, Section& cells) {
  constexpr int in_a_long = 64 / bits;
  const auto unpack_long = [&](int index, int count) {
    const std::uint64_t packed = long_at(longs, index);
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) {
      cells[index * in_a_long + i] = palette[packed >> i * bits & ((1U << bits) - 1)];
    }
  };
  for (int index = 0; index < section_cells / in_a_long; ++index) {
    unpack_long(index, in_a_long);
  }
  if constexpr (section_cells % in_a_long != 0) {
    unpack_long(section_cells / in_a_long, section_cells % in_a_long);
  }
}

void unpack_tight(std::string_view longs, int bits, const std::uint16_t* palette, Section& cells) {
  for (int cell = 0; cell < section_cells; ++cell) {
    const int first_bit = cell * bits;
    std::uint64_t packed = long_at(longs, first_bit / 64) >> first_bit % 64;
    if (first_bit % 64 + bits > 64) {
      packed |= long_at(longs, first_bit / 64 + 1) << (64 - first_bit % 64);
    }
    cells[cell] = palette[packed & ((1U << bits) - 1)];
  }
}

// The length tells the two packings apart, except where they are the same. An index past the
// palette's end gives `beyond`.
void unpack_indices(std::string_view longs, std::vector<std::uint16_t>& palette,
                    std::uint16_t beyond, Section& cells) {
  constexpr std::array padded{unpack_padded<4>,  unpack_padded<5>,  unpack_padded<6>,
                              unpack_padded<7>,  unpack_padded<8>,  unpack_padded<9>,
                              unpack_padded<10>, unpack_padded<11>, unpack_padded<12>};
  const int bits = std::max(least_index_bits, static_cast<int>(std::bit_width(palette.size() - 1)));
  const int count = static_cast<int>(longs.size() / sizeof(std::uint64_t));
  const int tight_bits = count / (section_cells / 64);
  if (const int in_a_long = 64 / bits; count == (section_cells + in_a_long - 1) / in_a_long) {
    palette.resize(1 << bits, beyond);
    padded[bits - least_index_bits](longs, palette.data(), cells);
  } else if (count % (section_cells / 64) == 0 && tight_bits >= bits &&
             tight_bits <= most_index_bits) {
    palette.resize(1 << tight_bits, beyond);
    unpack_tight(longs, tight_bits, palette.data(), cells);
  } else {
    formats::refuse("{} longs cannot hold a section whose palette has {} blocks", count,
                    palette.size());
  }
}

// A state is a compound, or just a name.
std::string spell_state(const Tag& state) {
  std::string name;
  std::vector<std::string> pairs;
  const auto read_part = [&](const Tag& part) {
    if (part.type == TagType::text) {
      name = formats::qualified(part.contents(TagType::text));
    } else if (part.type == TagType::compound) {
      part.each_entry([&](const Tag& property) {
        pairs.push_back(fmt::format("{}={}", property.name, property.contents(TagType::text)));
      });
    }
  };
  state.type == TagType::compound ? state.each_entry(read_part) : read_part(state);
  if (name.empty()) {
    formats::refuse("a block of its palette has no name");
  }
  return pairs.empty() ? name : fmt::format("{}[{}]", name, join(pairs, ","));
}

int count_items(const Tag& list) {
  return list.type == TagType::list ? formats::Bytes(list.payload.substr(1)).big<std::int32_t>()
                                    : 0;
}

// Minecraft keeps empty sections for their light and their biomes.
bool is_all_air(const Tag& palette) {
  const int count = count_items(palette);
  return count <= 0 ||
         (count == 1 && palette.payload.find("minecraft:air") != std::string_view::npos);
}

}  // namespace

void AnvilChunk::parse_section(formats::TagWalk& walk) {
  StoredSection section;
  const auto parse_paletted = [&](Paletted& paletted) {
    for (Tag head; walk.next(head);) {
      if (const Tag tag = walk.take(head); tag.name == "palette") {
        paletted.palette = tag;
      } else if (tag.name == "data") {
        paletted.longs = tag.contents(TagType::longs);
      }
    }
  };
  for (Tag head; walk.next(head);) {
    if (head.type == TagType::compound && (head.name == "block_states" || head.name == "biomes")) {
      parse_paletted(head.name == "biomes" ? section.biomes : section.blocks);
    } else if (const Tag tag = walk.take(head); tag.name == "Y") {
      section.y = std::clamp(to_int(tag), -most_y, most_y);
    } else if (tag.name == "Palette") {
      section.blocks.palette = tag;
    } else if (tag.name == "BlockStates") {
      section.blocks.longs = tag.contents(TagType::longs);
    } else if (tag.name == "Blocks") {
      section.numbers = tag.contents(TagType::bytes);
    } else if (tag.name == "Data" || tag.name == "Add") {
      (tag.name == "Data" ? section.data : section.high_numbers) = tag.contents(TagType::bytes);
    }
  }
  if (sections_.size() == most_sections) {
    formats::refuse_too_large("it has too many sections; the limit is {}", most_sections);
  }
  if (!section.numbers.empty() || !is_all_air(section.blocks.palette)) {
    lowest_ = std::min(lowest_, section.y);
    highest_ = std::max(highest_, section.y);
  }
  has_numbered_blocks_ |= !section.numbers.empty();
  sections_.push_back(section);
}

void AnvilChunk::parse_entry(formats::TagWalk& walk, const Tag& head) {
  if (head.name == "sections" || head.name == "Sections") {
    for (int left = walk.enter_list(head); left > 0; --left) {
      parse_section(walk);
    }
  } else if (const Tag tag = walk.take(head); tag.name == "DataVersion") {
    data_version_ = to_int(tag);
  } else if (tag.name == "Status" || tag.name == "status") {
    is_finished_ = is_last_status(tag.contents(TagType::text));
  } else if (tag.name == "below_zero_retrogen") {
    awaits_deepening_ = was_finished(tag);
  } else if (tag.name == "xPos" || tag.name == "zPos") {
    (tag.name == "xPos" ? place_.x : place_.z) = to_int(tag);
  } else if (tag.name == "block_entities" || tag.name == "TileEntities") {
    block_entities_ = tag;
  } else if (tag.name == "Biomes") {
    old_biomes_ = tag;
  }
}

// Before 1.18 all but the version is inside a compound. Before 1.13 there is no status.
void AnvilChunk::parse(std::string_view nbt) {
  sections_.clear();
  old_biomes_ = block_entities_ = {};
  place_ = {};
  data_version_ = 0;
  lowest_ = most_y;
  highest_ = -most_y;
  is_finished_ = true;
  awaits_deepening_ = has_numbered_blocks_ = false;
  formats::TagWalk walk(nbt);
  for (Tag head; walk.next(head);) {
    if (head.name != "Level" || head.type != TagType::compound) {
      parse_entry(walk, head);
      continue;
    }
    for (Tag inner; walk.next(inner);) {
      parse_entry(walk, inner);
    }
  }
}

const AnvilChunk::StoredSection* AnvilChunk::find(int section) const {
  const auto found = std::ranges::find(sections_, section, &StoredSection::y);
  return found != sections_.end() ? &*found : nullptr;
}

Fill AnvilChunk::read_paletted(const Paletted& stored, BlockMap map, Section& cells) {
  if (count_items(stored.palette) > section_cells) {
    formats::refuse("its palette has more blocks than a section has cells");
  }
  palette_.clear();
  stored.palette.each_item([&](const Tag& state) {
    palette_.push_back(map[names_.find(state.payload, [&] { return spell_state(state); })]);
  });
  cells[0] = palette_.empty() ? map[air] : palette_.front();
  if (std::ranges::count(palette_, cells[0]) == std::ssize(palette_)) {
    return Fill::uniform;
  }
  unpack_indices(stored.longs, palette_, map[air], cells);
  return Fill::mixed;
}

void AnvilChunk::read_numbered(const StoredSection& stored, BlockMap map, Section& cells) {
  const auto is_nibbles = [](std::string_view bytes) {
    return bytes.empty() || bytes.size() == section_cells / 2;
  };
  if (stored.numbers.size() != section_cells || !is_nibbles(stored.data) ||
      !is_nibbles(stored.high_numbers)) {
    formats::refuse("an array of its blocks has the wrong length");
  }
  const auto byte_at = [](std::string_view bytes, int index) {
    return bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[index]);
  };
  by_number_.resize(old_number_count);
  const auto translate = [&](int number, int data) {
    if (by_number_[number] == nullptr) {
      by_number_[number] = &names_.old_number(number);
    }
    return map[(*by_number_[number])[static_cast<std::uint8_t>(data)]];
  };
  // Two cells share a byte of data, and are mostly like the two before.
  int last_key = -1;
  std::array<std::uint16_t, 2> blocks{};
  for (int pair = 0; pair < section_cells / 2; ++pair) {
    const int first = byte_at(stored.numbers, 2 * pair);
    const int second = byte_at(stored.numbers, 2 * pair + 1);
    const int data = byte_at(stored.data, pair);
    const int high = byte_at(stored.high_numbers, pair);
    const int key = high == 0 ? first | second << 8 | data << 16 : -1;
    if (std::exchange(last_key, key) != key || key < 0) {
      blocks = {translate(first | (high & 15) << 8, data & 15),
                translate(second | high >> 4 << 8, data >> 4)};
    }
    std::ranges::copy(blocks, cells.begin() + std::ptrdiff_t{2} * pair);
  }
}

Fill AnvilChunk::read(int section, BlockMap map, Section& cells) {
  const StoredSection* stored = find(section);
  if (stored != nullptr && !stored->numbers.empty()) {
    read_numbered(*stored, map, cells);
    return Fill::mixed;
  }
  if (stored != nullptr && stored->blocks.palette.type == TagType::list) {
    return read_paletted(stored->blocks, map, cells);
  }
  cells[0] = map[air];
  return Fill::uniform;
}

// Until 1.15 there is one for each column, and since then one for each cube of 4 m.
std::uint8_t AnvilChunk::biome(int y) const {
  constexpr int middle_column = side / 2 * side + side / 2;
  constexpr int middle_of_cubes = 2 * 4 + 2;
  const content::BiomeTable& table = content::BiomeTable::builtin();
  if (old_biomes_.type == TagType::bytes || old_biomes_.type == TagType::ints) {
    const std::string_view bytes = old_biomes_.contents(old_biomes_.type);
    const std::size_t width = old_biomes_.type == TagType::ints ? 4 : 1;
    const std::size_t index = bytes.size() == width * layer_cells
                                  ? middle_column
                                  : std::clamp(y, 0, UINT8_MAX) / 4 * 16 + middle_of_cubes;
    const std::size_t last_byte = width * (index + 1) - 1;
    return last_byte < bytes.size() ? table.find(static_cast<std::uint8_t>(bytes[last_byte])) : 0;
  }
  const StoredSection* stored = find(y >> side_shift);
  const int count = stored != nullptr ? count_items(stored->biomes.palette) : 0;
  if (count <= 0) {
    return 0;
  }
  const int cube = (y & (side - 1)) / 4 * 16 + middle_of_cubes;
  const int bits = std::max<int>(std::bit_width(count - 1U), 1);
  const std::size_t which_long = cube / (64 / bits);
  std::uint64_t left =
      which_long < stored->biomes.longs.size() / sizeof(std::uint64_t)
          ? long_at(stored->biomes.longs, which_long) >> cube % (64 / bits) * bits &
                ((std::uint64_t{1} << bits) - 1)
          : 0;
  std::uint8_t found = 0;
  stored->biomes.palette.each_item([&](const Tag& name) {
    if (left-- == 0 && name.type == TagType::text) {
      found = table.find(name.contents(TagType::text));
    }
  });
  return found;
}

void AnvilChunk::add_signs(std::vector<SignText>& signs) const {
  if (block_entities_.type != TagType::list) {
    return;
  }
  block_entities_.each_item([&](const Tag& entity) {
    if (std::string text = formats::read_sign_text(entity, data_version_); !text.empty()) {
      signs.emplace_back(BlockPos{to_int(entity["x"]) & (side - 1), to_int(entity["y"]),
                                  to_int(entity["z"]) & (side - 1)},
                         std::move(text));
    }
  });
}

}  // namespace terrapin::saves
