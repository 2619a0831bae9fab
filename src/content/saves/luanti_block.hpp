// One of Luanti's map blocks, in its formats 25 to 29. Failures leave by formats::refuse.
#pragma once

#include "content/saves/block_names.hpp"
#include "content/saves/chunk_source.hpp"
#include "content/saves/unpacker.hpp"
#include "formats/reading.hpp"

namespace terrapin::saves {

class LuantiBlock {
 public:
  explicit LuantiBlock(const BlockNames& names) : names_(names) {}

  /// False if it was never generated, and holds at most the edges of its neighbours' trees.
  bool parse(std::string_view stored);

  /// These two mirror its z, and last until the next `parse`.
  Fill read(BlockMap map, Section& cells) const;
  void add_signs(int bottom_y, std::vector<SignText>& signs) const;

 private:
  bool parse_anew(std::string_view stored);
  void parse_names(formats::Bytes& from);
  BlockId block_of(int key) const;

  const BlockNames& names_;
  Unpacker unpacker_;
  Unpacker metadata_unpacker_;  // before format 29 that is a stream of its own
  std::string_view nodes_;
  std::string_view metadata_;
  std::vector<const BlockNames::Variants*> by_number_;
  int name_count_ = 0;
  /// If it is all one node, without metadata.
  std::optional<BlockId> uniform_;
  /// Most of a map is air or stone, in the same few bytes. Nothing for one that was not generated.
  std::map<std::string, std::optional<BlockId>, std::less<>> known_;
};

}  // namespace terrapin::saves
