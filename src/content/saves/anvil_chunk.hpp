// The NBT of one chunk of Minecraft Java, from 1.2 on. Failures leave by formats::refuse.
#pragma once

#include "content/saves/block_names.hpp"
#include "content/saves/chunk_source.hpp"
#include "formats/nbt.hpp"

namespace terrapin::saves {

class AnvilChunk {
 public:
  explicit AnvilChunk(const BlockNames& names) : names_(names) {}

  /// It borrows the bytes, and unpacks no section yet.
  void parse(std::string_view nbt);

  bool is_finished() const { return is_finished_ || awaits_deepening_; }
  /// Where it says that it is.
  ChunkPlace place() const { return place_; }
  bool has_numbered_blocks() const { return has_numbered_blocks_; }
  /// Of those that have any blocks; the lowest is above the highest if none has.
  std::pair<int, int> section_range() const { return {lowest_, highest_}; }

  Fill read(int section, BlockMap map, Section& cells);
  std::uint8_t biome(int y) const;
  void add_signs(std::vector<SignText>& signs) const;

 private:
  using Tag = formats::Tag;

  struct Paletted {
    Tag palette;
    std::string_view longs;
  };
  struct StoredSection {
    int y = 0;
    Paletted blocks;
    Paletted biomes;
    // Before 1.13.
    std::string_view numbers;
    std::string_view high_numbers;
    std::string_view data;
  };

  void parse_entry(formats::TagWalk& walk, const Tag& head);
  void parse_section(formats::TagWalk& walk);
  const StoredSection* find(int section) const;
  Fill read_paletted(const Paletted& stored, BlockMap map, Section& cells);
  void read_numbered(const StoredSection& stored, BlockMap map, Section& cells);

  const BlockNames& names_;
  std::vector<StoredSection> sections_;
  Tag old_biomes_;
  Tag block_entities_;
  ChunkPlace place_;
  int data_version_ = 0;
  int lowest_ = 0;
  int highest_ = 0;
  bool is_finished_ = false;
  bool awaits_deepening_ = false;
  bool has_numbered_blocks_ = false;
  std::vector<std::uint16_t> palette_;
  std::vector<const BlockNames::Variants*> by_number_;
};

}  // namespace terrapin::saves
