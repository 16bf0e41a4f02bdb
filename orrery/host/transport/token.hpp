#pragma once

#include <orrery/base/core/result.hpp>

#include <array>

// A join token is some claims and a secret, which is a keyed hash of them. Only the claims travel.
// Whoever has the key works the secret out again, so a host needs no list of its tokens; and since
// the secret goes into a connection's keys, each side proves to the other that it knows it.

namespace orrery::transport {

using Key = std::array<std::uint8_t, 32>;

struct Claims {
  std::uint64_t id = 0;       ///< Who this is. It is never 0 in a token.
  std::uint64_t expires = 0;  ///< In seconds since 1970.
  std::uint32_t seat = 0;     ///< The game's own business.

  bool operator==(const Claims&) const = default;
};

struct Token {
  Claims claims;
  Key secret{};
};

Key random_key();
/// From a key's file, which may hold anything that is 32 bytes or longer.
Result<Key> key_from(std::string_view bytes);

/// With a new id.
Token issue_token(const Key& key, std::uint32_t seat, std::uint64_t expires);
Key secret_of(const Key& key, const Claims& claims);

/// Text that is safe in a URL and on a command line.
std::string to_string(const Token& token);
Result<Token> parse_token(std::string_view text);

std::uint64_t seconds_since_1970();

}  // namespace orrery::transport
