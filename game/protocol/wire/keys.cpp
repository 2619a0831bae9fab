#include "protocol/wire/keys.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <array>
#include <span>
#include "platform/private_files.hpp"

namespace terrapin::game::wire {
namespace {

using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;

// For calls that fail only if OpenSSL is broken, or memory has run out.
void expect_of_openssl(bool has_worked) {
  if (!has_worked) {
    throw std::runtime_error("OpenSSL has failed");
  }
}

std::string to_hexadecimal(std::span<const unsigned char> bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

std::string fingerprint_of(const EVP_PKEY* key) {
  unsigned char* bytes = nullptr;
  const int size = key != nullptr ? i2d_PUBKEY(key, &bytes) : 0;
  std::string fingerprint =
      size > 0 ? sha256({reinterpret_cast<char*>(bytes), static_cast<std::size_t>(size)}) : "";
  OPENSSL_free(bytes);
  return fingerprint;
}

std::string to_pem(EVP_PKEY* key) {
  const Bio out(BIO_new(BIO_s_mem()), BIO_free);
  expect_of_openssl(
      PEM_write_bio_PrivateKey(out.get(), key, nullptr, nullptr, 0, nullptr, nullptr) == 1);
  std::string text(BIO_ctrl_pending(out.get()), ' ');
  BIO_read(out.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, sha256_letters / 2> digest{};
  expect_of_openssl(
      EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr) == 1);
  return to_hexadecimal(digest);
}

std::string make_secret() {
  std::array<unsigned char, secret_letters / 2> bytes{};
  expect_of_openssl(RAND_bytes(bytes.data(), bytes.size()) == 1);
  return to_hexadecimal(bytes);
}

bool is_hexadecimal(std::string_view text, std::size_t letters) {
  return text.size() == letters &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_same_secret(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         CRYPTO_memcmp(first.data(), second.data(), first.size()) == 0;
}

Key::Key(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {
  expect_of_openssl(key != nullptr);
}

Key Key::make() {
  return Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
}

Result<Key> Key::load(const std::filesystem::path& path) {
  std::error_code ignored;
  const Result<> made = std::filesystem::exists(path, ignored)
                            ? Result<>()
                            : write_private_file(path, to_pem(make().key_.get()), IfPresent::keep);
  return made.and_then([&] { return read_file_if_any(path); })
      .and_then([&](const std::optional<std::string>& text) -> Result<Key> {
        const std::string pem = text.value_or("");
        const Bio in(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
        const auto no_password = [](char*, int, int, void*) { return 0; };
        EVP_PKEY* key = PEM_read_bio_PrivateKey(in.get(), nullptr, no_password, nullptr);
        if (key == nullptr || EVP_PKEY_is_a(key, "ED25519") != 1) {
          EVP_PKEY_free(key);
          return fail(
              ErrorKind::invalid,
              fmt::format("'{}' is not an Ed25519 key; put back a copy, or delete it to get "
                          "a new one",
                          path.string()));
        }
        return Key(key);
      });
}

std::string Key::fingerprint() const {
  return fingerprint_of(key_.get());
}

// The certificate only carries the key, so nothing else in it is checked.
void Key::use_in(SSL_CTX* context) const {
  const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
  X509* own = certificate.get();
  expect_of_openssl(own != nullptr && X509_gmtime_adj(X509_getm_notBefore(own), 0) != nullptr &&
                    X509_gmtime_adj(X509_getm_notAfter(own), 0) != nullptr &&
                    X509_set_pubkey(own, key_.get()) == 1 &&
                    X509_sign(own, key_.get(), nullptr) > 0 &&
                    SSL_CTX_use_certificate(context, own) == 1 &&
                    SSL_CTX_use_PrivateKey(context, key_.get()) == 1 &&
                    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                    SSL_CTX_set1_sigalgs_list(context, "ed25519") == 1);
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_cert_verify_callback(
      context, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
  SSL_CTX_set_max_cert_list(context, 4096);
  SSL_CTX_set_num_tickets(context, 0);
}

std::string peer_fingerprint(const SSL* connection) {
  const X509* certificate = SSL_get0_peer_certificate(connection);
  return fingerprint_of(certificate != nullptr ? X509_get0_pubkey(certificate) : nullptr);
}

}  // namespace terrapin::game::wire
