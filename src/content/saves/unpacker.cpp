#include "content/saves/unpacker.hpp"

#include <libdeflate.h>
#include <lz4.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/reading.hpp"

namespace terrapin::saves {
namespace {

constexpr std::size_t usual_room = 256 << 10;

struct Lz4Block {
  bool is_raw = false;
  std::string_view bytes;
  int size = 0;  ///< Unpacked; 0 ends the stream.
};

Lz4Block take_lz4_block(formats::Bytes& from) {
  constexpr int raw_method = 1;
  if (from.take(8) != "LZ4Block") {
    formats::refuse("its LZ4 data is damaged");
  }
  Lz4Block block{.is_raw = from.big<std::uint8_t>() >> 4 == raw_method};
  const int packed_size = from.little();
  block.size = from.little();
  from.take(4);  // its checksum
  block.bytes = from.take(packed_size);
  if (block.size < 0 || (block.is_raw && block.size != packed_size)) {
    formats::refuse("its LZ4 data is damaged");
  }
  return block;
}

}  // namespace

Unpacker::Unpacker() : inflater_(libdeflate_alloc_decompressor()) {
  make_room(usual_room);
}

Unpacker::~Unpacker() {
  libdeflate_free_decompressor(inflater_);
  ZSTD_freeDCtx(zstd_);
}

void Unpacker::make_room(std::size_t bytes) {
  if (bytes > most_bytes) {
    formats::refuse_too_large("it is too large when unpacked; the limit is {} MiB",
                              most_bytes >> 20);
  }
  if (bytes > room_) {
    buffer_ = std::make_unique_for_overwrite<char[]>(bytes);  // NOLINT(modernize-avoid-c-arrays)
    room_ = bytes;
  }
}

std::string_view Unpacker::inflate(std::string_view& packed, bool is_gzip) {
  for (;; make_room(2 * std::bit_floor(room_))) {
    std::size_t taken = 0;
    std::size_t size = 0;
    const libdeflate_result result =
        (is_gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex)(
            inflater_, packed.data(), packed.size(), buffer_.get(), room_, &taken, &size);
    if (result == LIBDEFLATE_SUCCESS) {
      packed.remove_prefix(taken);
      return {buffer_.get(), size};
    }
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      formats::refuse("its compressed data is damaged");
    }
  }
}

std::string_view Unpacker::lz4(std::string_view& packed) {
  formats::Bytes from(packed);
  std::size_t total = 0;
  while (const int size = take_lz4_block(from).size) {
    total += size;
  }
  make_room(total);
  formats::Bytes again(std::exchange(packed, from.rest));
  for (char* out = buffer_.get(); out < buffer_.get() + total;) {
    const Lz4Block block = take_lz4_block(again);
    if (block.is_raw) {
      std::ranges::copy(block.bytes, out);
    } else if (LZ4_decompress_safe(block.bytes.data(), out, static_cast<int>(block.bytes.size()),
                                   block.size) != block.size) {
      formats::refuse("its LZ4 data is damaged");
    }
    out += block.size;
  }
  return {buffer_.get(), total};
}

std::string_view Unpacker::zstd(std::string_view& packed) {
  zstd_ = zstd_ != nullptr ? zstd_ : ZSTD_createDCtx();
  const std::string_view frame =
      packed.substr(0, ZSTD_findFrameCompressedSize(packed.data(), packed.size()));
  for (;; make_room(2 * std::bit_floor(room_))) {
    const std::size_t size =
        ZSTD_decompressDCtx(zstd_, buffer_.get(), room_, frame.data(), frame.size());
    if (ZSTD_isError(size) == 0) {
      packed.remove_prefix(frame.size());
      return {buffer_.get(), size};
    }
    if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
      formats::refuse("its compressed data is damaged");
    }
  }
}

}  // namespace terrapin::saves
