// What the readers share. They leave by `refuse`, which `parse_build` turns into its error.
#pragma once

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "terrapin/formats/build.hpp"

namespace terrapin::formats {

struct Refusal : ResultError {
  using ResultError::ResultError;
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> why, Arguments&&... arguments) {
  throw Refusal({fmt::format(why, std::forward<Arguments>(arguments)...), ErrorKind::invalid});
}

template <class... Arguments>
[[noreturn]] void refuse_too_large(fmt::format_string<Arguments...> why, Arguments&&... arguments) {
  throw Refusal({fmt::format(why, std::forward<Arguments>(arguments)...), ErrorKind::too_large});
}

inline constexpr std::size_t most_sign_bytes = 8192;

/// For the writers: fails unless its size, its cells and its palette agree.
[[nodiscard]] Result<> check_build(const Build& build);

/// Takes values off the front of some bytes.
class Bytes {
 public:
  explicit Bytes(std::string_view all) : rest(all) {}

  std::string_view take(std::int64_t count) {
    if (count < 0) {
      refuse("it is damaged: it has a length of {}", count);
    }
    if (count > std::ssize(rest)) {
      refuse("it is truncated: {} more bytes were expected, and {} are left", count, rest.size());
    }
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  template <class T>
  T big() {
    std::uint64_t value = 0;
    for (const char byte : take(sizeof(T))) {
      value = value << 8 | static_cast<std::uint8_t>(byte);
    }
    return static_cast<T>(value);
  }
  std::int32_t little() {
    return static_cast<std::int32_t>(__builtin_bswap32(big<std::uint32_t>()));
  }

  std::string_view rest;
};

using Size = std::array<std::int64_t, 3>;

inline BlockPos narrowed(const Size& p) {
  return {static_cast<int>(p[0]), static_cast<int>(p[1]), static_cast<int>(p[2])};
}

/// How many cells it has, unless that is too many.
std::int64_t count_cells(const Size& size);

class Builder {
 public:
  explicit Builder(std::string_view format) { build.format = format; }

  void allocate(const Size& size);
  /// Its index in the palette, to which it is added if it is new.
  BlockId operator()(std::string name, Finish finish = Finish::plain);

  Build build;

 private:
  std::map<std::pair<std::string, Finish>, BlockId> known_;
};

/// A gzip or zlib stream; what follows it is ignored. `first`, if given, is the byte that the
/// contents must start with.
std::string unpack(std::string_view packed, std::optional<char> first = {});
[[nodiscard]] Result<std::string> gzip(std::string_view bytes);

class Tag;

Build read_vox(std::string_view bytes);
Build read_mts(std::string_view bytes);
bool is_luanti_worldedit(std::string_view text);
Build read_luanti_worldedit(std::string_view text);
Build read_bedrock(const Tag& root);
Build read_json(std::string_view text);
Build read_sponge(const Tag& root);
Build read_legacy(const Tag& root);
Build read_litematic(const Tag& root);
Build read_structure(const Tag& root);

/// In Minecraft's namespace, unless it has another. `game` takes the place of that one.
std::string qualified(std::string_view name, std::string_view game = "minecraft:");
/// What `qualified` takes for a file of that data version.
std::string_view game_of(int data_version);
/// Of a root's or a region's tag of that name; 0 if there is none.
int read_data_version(const Tag& root, std::string_view key);

/// Whether a Build's name is one of the kinds of air.
bool is_nothing(std::string_view name);

/// Empty unless the block entity is a sign's.
std::string read_sign_text(const Tag& entity, int data_version);
/// If the block entity is a sign's that is not blank, it adds its text.
void add_sign(const Tag& entity, const Size& cell, Build& build);
/// The same for a list of those that say where they are, counting from `corner`.
void add_signs(const std::optional<Tag>& entities, BlockPos corner, Build& build);
/// Minecraft's four lines, as that version has them.
std::array<std::string, 4> encode_sign_lines(std::string_view text, int data_version);

}  // namespace terrapin::formats
