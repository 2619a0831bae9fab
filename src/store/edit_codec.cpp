#include "store/edit_codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "base/scratch.hpp"

namespace terrapin {
namespace {

// A run of one cell takes a byte for its length and at most three for its block.
constexpr std::size_t max_plain_bytes = 4 * chunk_cells;

struct Codec {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::array<char, max_plain_bytes> plain;
  DenseCells cells;
};

void put_varint(std::string& out, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) {
    out.push_back(static_cast<char>(value | 0x80));
  }
  out.push_back(static_cast<char>(value));
}

std::optional<std::uint32_t> take_varint(std::string_view& bytes) {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 28 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) {
      return value;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string encode_edits(const PaletteCube& edits,
                         const std::function<std::uint32_t(BlockId)>& number_of) {
  auto& codec = scratch<Codec>();
  edits.read(codec.cells);
  std::string plain;
  for (int start = 0, end = 0; start < chunk_cells; start = end) {
    const std::uint16_t value = codec.cells[start];
    while (end < chunk_cells && codec.cells[end] == value) {
      ++end;
    }
    put_varint(plain, end - start);
    put_varint(plain, value == unedited ? 0 : number_of(value));
  }

  std::string packed(ZSTD_compressBound(plain.size()), 0);
  ZSTD_CCtx_setParameter(codec.packer.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t size =
      ZSTD_compress2(codec.packer.get(), packed.data(), packed.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0) {
    throw std::bad_alloc();  // with room for the bound, nothing else can fail
  }
  packed.resize(size);
  return packed;
}

Result<PaletteCube> decode_edits(
    std::string_view bytes, const std::function<std::optional<BlockId>(std::uint32_t)>& block_of) {
  auto& codec = scratch<Codec>();
  const std::size_t size = ZSTD_decompressDCtx(codec.unpacker.get(), codec.plain.data(),
                                               codec.plain.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) {
    return fail(ZSTD_getErrorName(size));
  }

  std::string_view plain(codec.plain.data(), size);
  std::uint32_t filled = 0;
  while (!plain.empty()) {
    const std::optional<std::uint32_t> length = take_varint(plain);
    const std::optional<std::uint32_t> number = take_varint(plain);
    if (!length || !number || *length > chunk_cells - filled) {
      return fail("its runs do not fit a chunk");
    }
    const std::optional<BlockId> block = *number == 0 ? unedited : block_of(*number);
    if (!block) {
      return fail("it uses block number " + std::to_string(*number) + ", which has no name");
    }
    std::fill_n(codec.cells.begin() + filled, *length, *block);
    filled += *length;
  }
  if (filled != chunk_cells) {
    return fail("its runs do not fill a chunk");
  }
  return PaletteCube(codec.cells);
}

}  // namespace terrapin
