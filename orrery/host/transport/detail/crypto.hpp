#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/host/transport/token.hpp>

#include <optional>

// libsodium's constructions, in this module's types: crypto_kx to agree on keys, BLAKE2b as the
// keyed hash, and ChaCha20-Poly1305 for packets.

namespace orrery::transport {

using Tag = std::array<std::uint8_t, 16>;

template <std::size_t Size>
std::string_view bytes_of(const std::array<std::uint8_t, Size>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), Size};
}

template <class Array>
Array read_bytes(ByteReader& reader) {
  Array bytes{};
  reader.read_raw(bytes.size()).copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
  return bytes;
}

void fill_randomly(std::span<std::uint8_t> bytes);
std::uint64_t random_number();

/// Of the parts, each with its length.
Key keyed_hash(const Key& key, std::initializer_list<std::string_view> parts);
Tag tag_of(const Key& key, std::initializer_list<std::string_view> parts);
/// In a time that does not depend on where they differ.
bool same_tag(const Tag& a, const Tag& b);

struct KeyPair {
  Key shown{};
  Key hidden{};

  static KeyPair make();
};

struct SessionKeys {
  Key receiving{};
  Key sending{};
};

/// `secret` is the token's, or zeros. Nothing if `other` is no key that a peer could have made.
std::optional<SessionKeys> agree(const KeyPair& own, const Key& other, bool listens,
                                 const Key& secret);

/// Encrypts all of `packet` behind its header, and appends the tag that vouches for both. A number
/// is used only once with a key.
void seal(std::string& packet, std::size_t header, const Key& key, std::uint64_t number);
/// What was sealed, unless anything has been changed.
std::optional<std::string> unseal(std::string_view packet, std::size_t header, const Key& key,
                                  std::uint64_t number);

std::string to_url_text(std::string_view bytes);
/// Empty if it is no such text.
std::string from_url_text(std::string_view text);

}  // namespace orrery::transport
