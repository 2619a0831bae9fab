#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "formats/reading.hpp"

namespace terrapin::formats {
namespace {

constexpr int any_header = 32 + MAX_WBITS;
constexpr int gzip_header = 16 + MAX_WBITS;

z_stream stream_of(std::string_view bytes) {
  return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
          .avail_in = static_cast<uInt>(bytes.size())};
}

template <class Take>
void inflate_pieces(std::string_view packed, Take take) {
  z_stream stream = stream_of(packed);
  int status = inflateInit2(&stream, any_header);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
  std::string piece(1 << 16, '\0');
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    take(std::string_view(piece).substr(0, piece.size() - stream.avail_out));
    if (status == Z_STREAM_END &&
        packed.substr(packed.size() - stream.avail_in).starts_with("\x1F\x8B\x08")) {
      status = inflateReset(&stream);
    }
  }
  if (status == Z_BUF_ERROR) {
    refuse("it is truncated: its compressed data ends too soon");
  }
  if (status != Z_STREAM_END) {
    refuse("its compressed data is damaged: {}",
           stream.msg != nullptr ? stream.msg : zError(status));
  }
}

}  // namespace

// It is measured first, so that a small file cannot take much memory and then be refused.
std::string unpack(std::string_view packed, std::optional<char> first) {
  std::size_t size = 0;
  inflate_pieces(packed, [&](std::string_view piece) {
    if (size == 0 && first && !piece.empty() && piece.front() != *first) {
      refuse("it is compressed, but what is inside is not NBT");
    }
    size += piece.size();
    if (size > Build::most_bytes) {
      refuse_too_large("it is too large when unpacked; the limit is {} MiB",
                       Build::most_bytes >> 20);
    }
  });
  std::string bytes;
  bytes.reserve(size);
  inflate_pieces(packed, [&](std::string_view piece) { bytes.append(piece); });
  return bytes;
}

Result<std::string> gzip(std::string_view bytes) {
  z_stream stream = stream_of(bytes);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_header, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return fail(ErrorKind::out_of_memory, "there is no memory to compress it");
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> end(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);  // with that much room it cannot fail
  packed.resize(stream.total_out);
  return packed;
}

}  // namespace terrapin::formats
