// Each compression that saves use. One thread uses it. Failures leave by formats::refuse.
#pragma once

#include <memory>
#include <string_view>

struct libdeflate_decompressor;
struct ZSTD_DCtx_s;

namespace terrapin::saves {

/// Each takes one stream off the front of `packed`. What it gives lasts until the next call.
class Unpacker {
 public:
  static constexpr std::size_t most_bytes = 64 << 20;

  Unpacker();
  ~Unpacker();
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;

  std::string_view zlib(std::string_view& packed) { return inflate(packed, false); }
  std::string_view gzip(std::string_view& packed) { return inflate(packed, true); }
  /// In the blocks of lz4-java's LZ4BlockOutputStream.
  std::string_view lz4(std::string_view& packed);
  std::string_view zstd(std::string_view& packed);

 private:
  std::string_view inflate(std::string_view& packed, bool is_gzip);
  void make_room(std::size_t bytes);

  libdeflate_decompressor* inflater_;
  ZSTD_DCtx_s* zstd_ = nullptr;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): left unfilled, so that only what is used takes memory
  std::unique_ptr<char[]> buffer_;
  std::size_t room_ = 0;
};

}  // namespace terrapin::saves
