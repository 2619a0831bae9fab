// Minecraft's Named Binary Tags, read in place: a tag is a view of its bytes, so a file takes no
// more memory than its own size.
#pragma once

#include <bit>
#include <functional>

#include "formats/reading.hpp"

namespace terrapin::formats {

class Tag {
 public:
  enum class Type : std::uint8_t {
    end,
    int8,
    int16,
    int32,
    int64,
    float32,
    float64,
    bytes,
    text,
    list,
    compound,
    ints,
    longs
  };

  /// It checks the shape of the whole.
  static Tag root(std::string_view bytes, std::endian byte_order = std::endian::big);

  // Each of these refuses a tag of another type.
  std::optional<Tag> find(std::string_view key) const;
  Tag operator[](std::string_view key) const;
  void each_entry(const std::function<void(const Tag&)>& visit) const;
  void each_item(const std::function<void(const Tag&)>& visit) const;
  std::int64_t integer() const;
  double real() const;
  /// A schematic's side, whose short is unsigned.
  std::int64_t side() const { return type == Type::int16 ? integer() & 0xFFFF : integer(); }
  /// From a list, an array, or a compound of x, y and z.
  Size triple() const;
  /// Of an array or a text, without its length.
  std::string_view contents(Type expected) const;

  Type type = Type::end;
  std::string_view name;
  std::string_view payload;
  std::endian order = std::endian::big;

 private:
  void expect(Type expected) const;
};

/// Goes through nested compounds in one pass, where Tag would go over the inner ones again at each
/// depth. After `next`, call one of the other two, or else go on with `next` into a compound.
class TagWalk {
 public:
  /// Inside the root, which is a big-endian compound.
  explicit TagWalk(std::string_view bytes);

  /// False at the end of the compound. The tag has no payload yet.
  bool next(Tag& tag);
  /// The same tag, with its payload.
  Tag take(Tag tag);
  /// How many compounds the list has. `next` goes through each in turn.
  int enter_list(const Tag& tag);

 private:
  std::string_view rest_;
};

/// Writes tags one after another; a compound lasts until its `close`.
class TagWriter {
 public:
  void open(std::string_view name) { head(Tag::Type::compound, name); }
  void close() { bytes.push_back('\0'); }
  void integer(Tag::Type type, std::string_view name, std::int64_t value);
  void text(std::string_view name, std::string_view contents);
  void texts(std::string_view name, std::span<const std::string> items);
  void cell(std::string_view name, BlockPos position);
  /// Each of them starts at once, without an `open`.
  void list_compounds(std::string_view name, std::int64_t count);
  void array(std::string_view name, std::string_view contents);

  std::string bytes;

 private:
  void head(Tag::Type type, std::string_view name);
  void put(std::int64_t value, int size);
};

}  // namespace terrapin::formats
