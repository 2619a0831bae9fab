#include "store/packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "base/scratch.hpp"

namespace terrapin {
namespace {

constexpr int most_bytes_each = 4;

struct Contexts {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::string compress(std::string_view plain, Effort effort) {
  ZSTD_CCtx* packer = scratch<Contexts>().packer.get();
  std::string packed(ZSTD_compressBound(plain.size()), 0);
  ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel,
                         effort == Effort::least ? 1 : ZSTD_CLEVEL_DEFAULT);
  const std::size_t size =
      ZSTD_compress2(packer, packed.data(), packed.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0) {
    throw std::bad_alloc();  // with room for the bound, nothing else can fail
  }
  packed.resize(size);
  packed.shrink_to_fit();
  return packed;
}

Result<std::string> decompress(std::string_view bytes, std::size_t most_bytes) {
  const auto claimed = ZSTD_getFrameContentSize(bytes.data(), bytes.size());  // huge if unknown
  if (claimed > most_bytes) {
    return fail(ErrorKind::damaged, "its header is wrong");
  }
  std::string plain(claimed, 0);
  const std::size_t size = ZSTD_decompressDCtx(scratch<Contexts>().unpacker.get(), plain.data(),
                                               plain.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) {
    return fail(ErrorKind::damaged,
                "its bytes do not unpack to what their header and checksum say");
  }
  return plain;
}

std::string pack_numbers(std::span<const std::uint32_t> numbers, Effort effort) {
  std::string plain(numbers.size() * (most_bytes_each + 1), 0);
  char* next = plain.data();
  for (std::uint32_t value : numbers) {
    for (; value >= 0x80; value >>= 7) {
      *next++ = static_cast<char>(value | 0x80);
    }
    *next++ = static_cast<char>(value);
  }
  return compress({plain.data(), next}, effort);
}

Result<std::vector<std::uint32_t>> unpack_numbers(std::string_view bytes,
                                                  std::size_t most_numbers) {
  const Result<std::string> plain = decompress(bytes, most_numbers * most_bytes_each);
  if (!plain) {
    return fail(plain.error());
  }
  const auto is_last = [](char letter) { return (letter & 0x80) == 0; };
  std::vector<std::uint32_t> numbers(std::ranges::count_if(*plain, is_last) + 1);
  std::size_t count = 0;
  std::uint32_t number = 0;
  int length = 0;
  // Without branches, since lengths come in no order.
  for (const char letter : *plain) {
    if (length == most_bytes_each) {
      break;
    }
    number |= (letter & 0x7FU) << 7 * length;
    numbers[count] = number;
    const int goes_on = is_last(letter) ? 0 : 1;
    count += 1 - goes_on;
    number *= goes_on;
    length = (length + 1) * goes_on;
  }
  if (length != 0) {
    return fail(ErrorKind::damaged, "a number in it has no end");
  }
  numbers.pop_back();
  return numbers;
}

}  // namespace terrapin
