#include "protocol/wire/invitation.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <array>
#include "platform/text.hpp"
#include "protocol/wire/keys.hpp"

namespace terrapin::game::wire {

Result<Address> Address::parse(std::string_view text, int port_if_none) {
  constexpr std::size_t most_host_letters = 253;
  const std::size_t colon = text.rfind(':');
  const bool has_port = colon != std::string_view::npos &&
                        (text.find(':') == colon || text.substr(0, colon).ends_with(']'));
  std::string host = lower_case(has_port ? text.substr(0, colon) : text);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  if (host.empty() || host.size() > most_host_letters ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:") != std::string::npos) {
    return fail(ErrorKind::invalid,
                fmt::format("'{:.80}' is no address; write one such as 192.168.1.5:{}, [::1]:{} or "
                            "a host's name",
                            text, usual_port, usual_port));
  }
  return (has_port ? parse_integer(text.substr(colon + 1), "port", 0, 65535) : port_if_none)
      .map([&](int number) {
        return Address{host, number};
      });
}

std::string Address::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::string find_own_host() {
  ifaddrs* first = nullptr;
  std::array<char, INET_ADDRSTRLEN> text{"127.0.0.1"};
  for (const ifaddrs* each = getifaddrs(&first) == 0 ? first : nullptr; each != nullptr;
       each = each->ifa_next) {
    if (each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET &&
        (each->ifa_flags & (IFF_LOOPBACK | IFF_RUNNING)) == IFF_RUNNING) {
      inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr,
                text.data(), text.size());
      break;
    }
  }
  freeifaddrs(first);
  return text.data();
}

Result<Invitation> Invitation::parse(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain, [](char byte) { return byte <= ' ' || byte > '~'; });
  const std::size_t start = plain.find(scheme);
  if (start == std::string::npos) {
    return fail(ErrorKind::invalid, fmt::format("an invitation starts with {}", scheme));
  }
  plain = plain.substr(start + scheme.size());
  plain.erase(plain.find_last_not_of("/.,;!?\"'`>)}]") + 1);
  const std::vector<std::string_view> parts = split(plain, '/');
  if (parts.size() != 3 || !is_hexadecimal(parts[1], sha256_letters) ||
      !is_hexadecimal(parts[2], secret_letters)) {
    return fail(ErrorKind::invalid,
                "that invitation is cut short or mistyped; copy all of it, and nothing after it");
  }
  return Address::parse(parts[0]).map([&](Address own) {
    return Invitation{std::move(own), std::string(parts[1]), std::string(parts[2])};
  });
}

std::string Invitation::text() const {
  return fmt::format("{}{}/{}/{}", scheme, address.text(), fingerprint, secret);
}

}  // namespace terrapin::game::wire
