#pragma once

#include <orrery/base/core/result.hpp>

// Tokens, keys and signatures, by libsodium.

namespace orrery::detail {

/// 256 random bits, in hexadecimal.
std::string make_secret();

/// Takes the same time wherever they differ.
bool same_secret(std::string_view a, std::string_view b);

/// An Ed25519 public key, in lower-case hexadecimal, from that or base64, or from the PEM or
/// OpenSSH form of one.
Result<std::string> read_public_key(std::string_view text);

/// `key` is from read_public_key; `signature` is in hexadecimal or base64.
bool is_signed(std::string_view message, std::string_view signature, std::string_view key);

}  // namespace orrery::detail
