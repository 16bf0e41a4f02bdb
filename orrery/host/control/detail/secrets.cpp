#include <orrery/base/core/assert.hpp>
#include <orrery/host/control/detail/secrets.hpp>

#include <sodium.h>

#include <algorithm>
#include <array>
#include <vector>

namespace orrery::detail {
namespace {

using Bytes = std::vector<unsigned char>;

void start_sodium() {
  const int status = sodium_init();
  ORRERY_ASSERT(status >= 0, "the system has entropy");
}

std::string hex_of(std::span<const unsigned char> bytes) {
  std::string text(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
  text.pop_back();
  return text;
}

/// Empty if it is neither hexadecimal nor base64.
Bytes decode(std::string_view text) {
  Bytes bytes(text.size() + 1);
  std::size_t size = 0;
  const char* const spaces = " \r\n";
  const bool read = sodium_hex2bin(bytes.data(), bytes.size(), text.begin(), text.size(), spaces,
                                   &size, nullptr) == 0 ||
                    sodium_base642bin(bytes.data(), bytes.size(), text.begin(), text.size(), spaces,
                                      &size, nullptr, sodium_base64_VARIANT_ORIGINAL) == 0;
  bytes.resize(read ? size : 0);
  return bytes;
}

std::string_view between(std::string_view text, std::string_view first, std::string_view last) {
  if (const std::size_t start = text.find(first); start != std::string_view::npos) {
    text.remove_prefix(start + first.size());
    return text.substr(0, text.find(last));
  }
  return text;
}

}  // namespace

std::string make_secret() {
  start_sodium();
  std::array<unsigned char, 32> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return hex_of(bytes);
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(a.begin(), b.begin(), a.size()) == 0;
}

Result<std::string> read_public_key(std::string_view text) {
  // What stands before the key's own bytes: nothing, its DER type, or its OpenSSH type.
  static constexpr std::string_view prefixes[] = {"", "302a300506032b6570032100",
                                                  "0000000b7373682d6564323535313900000020"};
  constexpr std::size_t digits = std::size_t{2} * crypto_sign_PUBLICKEYBYTES;
  start_sodium();
  const std::string hex =
      hex_of(decode(between(between(text, "BEGIN PUBLIC KEY-----", "-----"), "ssh-ed25519 ", " ")));
  for (const std::string_view prefix : prefixes) {
    if (hex.size() == prefix.size() + digits && hex.starts_with(prefix) &&
        crypto_core_ed25519_is_valid_point(decode(hex.substr(prefix.size())).data()) == 1) {
      return hex.substr(prefix.size());
    }
  }
  return fail("invalid_key", "this is not an Ed25519 public key")
      .hint("Give its 32 bytes in hexadecimal or base64, or the text of its PEM or .pub file.");
}

bool is_signed(std::string_view message, std::string_view signature, std::string_view key) {
  start_sodium();
  const Bytes signature_bytes = decode(signature);
  const Bytes key_bytes = decode(key);
  const Bytes message_bytes(message.begin(), message.end());
  return signature_bytes.size() == crypto_sign_BYTES &&
         key_bytes.size() == crypto_sign_PUBLICKEYBYTES &&
         crypto_sign_verify_detached(signature_bytes.data(), message_bytes.data(),
                                     message_bytes.size(), key_bytes.data()) == 0;
}

}  // namespace orrery::detail
