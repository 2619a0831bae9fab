// Who is who. A server and a player are each an Ed25519 key, and are known by its fingerprint.
// OpenSSL does all the cryptography.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "terrapin/base/result.hpp"

struct evp_pkey_st;
struct ssl_ctx_st;
struct ssl_st;

namespace terrapin::game::wire {

/// These two are in lower-case hexadecimal. A secret has 128 random bits.
std::string sha256(std::string_view bytes);
std::string make_secret();
inline constexpr std::size_t sha256_letters = 64;
inline constexpr std::size_t secret_letters = 32;
bool is_hexadecimal(std::string_view text, std::size_t letters);
/// In a time that does not tell where they differ.
bool is_same_secret(std::string_view first, std::string_view second);

class Key {
 public:
  static Key make();
  /// It is made the first time, in a file that only its user can read.
  [[nodiscard]] static Result<Key> load(const std::filesystem::path& path);

  /// The SHA-256 of its public half.
  std::string fingerprint() const;
  /// Makes a context speak TLS 1.3 only, prove this key, and demand a key of the other side.
  void use_in(ssl_ctx_st* context) const;

 private:
  explicit Key(evp_pkey_st* key);

  std::shared_ptr<evp_pkey_st> key_;
};

/// After a handshake: of the key that the other side has proved to have.
std::string peer_fingerprint(const ssl_st* connection);

}  // namespace terrapin::game::wire
