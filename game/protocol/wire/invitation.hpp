// Addresses, and the link that lets someone join: terrapin://HOST:PORT/FINGERPRINT/SECRET
#pragma once

#include <string>

#include "terrapin/base/result.hpp"

namespace terrapin::game::wire {

struct Address {
  static constexpr int usual_port = 28460;

  /// HOST:PORT, or HOST alone. An IPv6 address goes in brackets if a port follows.
  [[nodiscard]] static Result<Address> parse(std::string_view text, int port_if_none = usual_port);
  std::string text() const;

  std::string host;
  int port = usual_port;
};

/// The address by which others on this machine's own network can reach it. It asks nobody.
std::string find_own_host();

struct Invitation {
  static constexpr std::string_view scheme = "terrapin://";

  /// As it is pasted: with quotes, brackets, a full stop or line breaks. An error never repeats the
  /// secret.
  [[nodiscard]] static Result<Invitation> parse(std::string_view text);
  std::string text() const;

  Address address;
  std::string fingerprint;  ///< Of the server's key.
  std::string secret;
};

}  // namespace terrapin::game::wire
