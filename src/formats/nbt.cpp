#include "formats/nbt.hpp"

namespace terrapin::formats {
namespace {

using Type = Tag::Type;

// Of a number, or of an array's element.
constexpr std::array<int, 13> sizes{0, 1, 2, 4, 8, 4, 8, 1, 1, 0, 0, 4, 8};

// Bytes whose numbers have either order.
struct TagBytes : Bytes {
  TagBytes(std::string_view all, std::endian byte_order) : Bytes(all), order(byte_order) {}

  int text_length() {
    const auto value = big<std::uint16_t>();
    return order == std::endian::big ? value : __builtin_bswap16(value);
  }
  std::int32_t count() { return order == std::endian::big ? big<std::int32_t>() : little(); }

  std::endian order;
};

Type take_type(Bytes& from) {
  const auto number = from.big<std::uint8_t>();
  if (number >= sizes.size()) {
    refuse("its NBT is damaged: there is no tag of type {}", number);
  }
  return static_cast<Type>(number);
}

Tag take_entry(TagBytes& from, int depth);

std::string_view take_payload(TagBytes& from, Type type, int depth) {
  if (depth > Build::most_nesting) {
    refuse_too_large("its tags are nested too deeply; the limit is {}", Build::most_nesting);
  }
  const std::string_view start = from.rest;
  const std::int64_t size = sizes[static_cast<int>(type)];
  if (type <= Type::float64) {
    from.take(size);
  } else if (type == Type::text) {
    from.take(from.text_length());
  } else if (type == Type::list) {
    const Type items = take_type(from);
    const std::int64_t count = std::max(from.count(), 0);
    from.take(items <= Type::float64 ? count * sizes[static_cast<int>(items)] : 0);
    for (int i = 0; i < count && items > Type::float64; ++i) {
      take_payload(from, items, depth + 1);
    }
  } else if (type == Type::compound) {
    while (take_entry(from, depth + 1).type != Type::end) {
    }
  } else {
    from.take(size * from.count());
  }
  return start.substr(0, start.size() - from.rest.size());
}

Tag take_entry(TagBytes& from, int depth) {
  Tag tag{.type = take_type(from), .order = from.order};
  if (tag.type != Type::end) {
    tag.name = from.take(from.text_length());
    tag.payload = take_payload(from, tag.type, depth);
  }
  return tag;
}

}  // namespace

Tag Tag::root(std::string_view bytes, std::endian byte_order) {
  TagBytes from(bytes, byte_order);
  return take_entry(from, 0);
}

void Tag::expect(Type expected) const {
  if (type != expected) {
    refuse("its tag '{}' is of type {}, not {}", name, static_cast<int>(type),
           static_cast<int>(expected));
  }
}

std::optional<Tag> Tag::find(std::string_view key) const {
  expect(Type::compound);
  TagBytes from(payload, order);
  for (Tag entry = take_entry(from, 0); entry.type != Type::end; entry = take_entry(from, 0)) {
    if (entry.name == key) {
      return entry;
    }
  }
  return std::nullopt;
}

Tag Tag::operator[](std::string_view key) const {
  const std::optional<Tag> found = find(key);
  if (!found) {
    refuse("its tag '{}' is missing", key);
  }
  return *found;
}

void Tag::each_entry(const std::function<void(const Tag&)>& visit) const {
  expect(Type::compound);
  TagBytes from(payload, order);
  for (Tag entry = take_entry(from, 0); entry.type != Type::end; entry = take_entry(from, 0)) {
    visit(entry);
  }
}

void Tag::each_item(const std::function<void(const Tag&)>& visit) const {
  expect(type == Type::ints ? type : Type::list);
  TagBytes from(payload, order);
  const Type items = type == Type::ints ? Type::int32 : take_type(from);
  from.take(4);
  while (!from.rest.empty()) {
    visit({items, name, take_payload(from, items, 0), order});
  }
}

std::int64_t Tag::integer() const {
  expect(type >= Type::int8 && type <= Type::int64 ? type : Type::int32);
  const std::string bytes = order == std::endian::big
                                ? std::string(payload)
                                : std::string(payload.rbegin(), payload.rend());
  std::uint64_t value = (bytes.front() & 0x80) != 0 ? ~std::uint64_t{0} : 0;
  for (const char byte : bytes) {
    value = value << 8 | static_cast<std::uint8_t>(byte);
  }
  return static_cast<std::int64_t>(value);
}

double Tag::real() const {
  const bool is_short = type == Type::float32;
  expect(is_short ? type : Type::float64);
  const std::int64_t bits =
      Tag{is_short ? Type::int32 : Type::int64, name, payload, order}.integer();
  return is_short ? std::bit_cast<float>(static_cast<std::int32_t>(bits))
                  : std::bit_cast<double>(bits);
}

Size Tag::triple() const {
  Size values{};
  std::size_t count = 0;
  const auto add = [&](const Tag& item) {
    item.expect(item.type == Type::int64 ? Type::int32 : item.type);
    values[count++ % 3] = item.integer();
  };
  if (type == Type::compound) {
    for (const std::string_view axis : {"x", "y", "z"}) {
      add((*this)[axis]);
    }
  } else {
    each_item(add);
  }
  if (count != 3) {
    refuse("its tag '{}' has {} numbers, not 3", name, count);
  }
  return values;
}

std::string_view Tag::contents(Type expected) const {
  expect(expected);
  return payload.substr(type == Type::text ? 2 : 4);
}

TagWalk::TagWalk(std::string_view bytes) : rest_(bytes) {
  if (Tag root; !next(root) || root.type != Type::compound) {
    refuse("it is not NBT");
  }
}

bool TagWalk::next(Tag& tag) {
  TagBytes from(rest_, std::endian::big);
  tag = {.type = take_type(from)};
  tag.name = from.take(tag.type != Type::end ? from.text_length() : 0);
  rest_ = from.rest;
  return tag.type != Type::end;
}

Tag TagWalk::take(Tag tag) {
  TagBytes from(rest_, std::endian::big);
  tag.payload = take_payload(from, tag.type, 0);
  rest_ = from.rest;
  return tag;
}

int TagWalk::enter_list(const Tag& tag) {
  TagBytes from(rest_, std::endian::big);
  const bool has_compounds = tag.type == Type::list && take_type(from) == Type::compound;
  const int count = from.count();
  if (tag.type != Type::list || (count > 0 && !has_compounds)) {
    refuse("its tag '{}' is no list of compounds", tag.name);
  }
  rest_ = from.rest;
  return count;
}

void TagWriter::put(std::int64_t value, int size) {
  for (int i = size - 1; i >= 0; --i) {
    bytes.push_back(static_cast<char>(value >> 8 * i));
  }
}

void TagWriter::head(Type type, std::string_view name) {
  put(static_cast<int>(type), 1);
  put(std::ssize(name), 2);
  bytes.append(name);
}

void TagWriter::integer(Type type, std::string_view name, std::int64_t value) {
  head(type, name);
  put(value, sizes[static_cast<int>(type)]);
}

void TagWriter::text(std::string_view name, std::string_view contents) {
  head(Type::text, name);
  put(std::ssize(contents), 2);
  bytes.append(contents);
}

void TagWriter::texts(std::string_view name, std::span<const std::string> items) {
  head(Type::list, name);
  put(static_cast<int>(Type::text), 1);
  put(std::ssize(items), 4);
  for (const std::string& item : items) {
    put(std::ssize(item), 2);
    bytes.append(item);
  }
}

void TagWriter::cell(std::string_view name, BlockPos position) {
  head(Type::ints, name);
  for (const int value : {3, position.x, position.y, position.z}) {
    put(value, 4);
  }
}

void TagWriter::list_compounds(std::string_view name, std::int64_t count) {
  head(Type::list, name);
  put(static_cast<int>(Type::compound), 1);
  put(count, 4);
}

void TagWriter::array(std::string_view name, std::string_view contents) {
  head(Type::bytes, name);
  put(std::ssize(contents), 4);
  bytes.append(contents);
}

}  // namespace terrapin::formats
