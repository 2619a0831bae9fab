// Messages as bytes. A decoder trusts nothing: what it returns has every id, cell and size in
// range.
#pragma once

#include "protocol/wire/messages.hpp"

namespace terrapin::game::wire {

/// How many there are of each thing that a message may name by number.
struct Bounds {
  int blocks = 1;
  int item_kinds = 1;
  int species = 0;
  std::int64_t piece_cells = 0;  ///< The most in one piece.
};

std::string encode(const ToServer& message);
std::string encode(const ToClient& message);
[[nodiscard]] Result<ToServer> decode_to_server(std::string_view bytes, const Bounds& bounds);
[[nodiscard]] Result<ToClient> decode_to_client(std::string_view bytes, const Bounds& bounds);

/// Of all that Progress::self carries.
std::uint32_t hash_state(const PlayerState& player);
/// As the server will decode it, which is what a client must predict with.
Input as_sent(const Input& input);

}  // namespace terrapin::game::wire
