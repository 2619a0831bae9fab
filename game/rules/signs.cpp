#include "rules/signs.hpp"

#include <fmt/format.h>

#include "platform/text.hpp"

namespace terrapin::game {

bool is_sign(const BlockTable& blocks, BlockId block) {
  return !blocks.value(block, "mount").empty();
}

Result<> check_sign_text(std::string_view text) {
  const std::optional<std::u32string> letters = decode_utf8(text);
  if (!letters) {
    return fail("a sign's text must be UTF-8");
  }
  if (letters->size() > most_sign_letters) {
    return fail(
        fmt::format("a sign holds {} characters, not {}", most_sign_letters, letters->size()));
  }
  if (std::ranges::any_of(*letters,
                          [](char32_t letter) { return letter < ' ' && letter != '\n'; })) {
    return fail("a sign's text cannot hold tabs or other control characters");
  }
  return {};
}

std::string fit_sign_text(std::string_view text) {
  std::string fitted;
  int letters = 0;
  for (const char byte : decode_utf8(text) ? std::string(text) : escape_controls(text)) {
    letters += (byte & 0xC0) != 0x80 ? 1 : 0;
    if (letters > most_sign_letters) {
      break;
    }
    fitted += static_cast<unsigned char>(byte) < ' ' && byte != '\n' ? ' ' : byte;
  }
  return fitted;
}

Result<> check_sign(const BlockQuery& world, BlockPos cell) {
  const BlockId block = BlockCursor(world).at(cell).block;
  return is_sign(world.blocks(), block)
             ? Result<>()
             : fail(fmt::format("{} holds {}, not a sign; set an oak_sign there first",
                                to_string(cell), world.blocks().name(block)));
}

}  // namespace terrapin::game
