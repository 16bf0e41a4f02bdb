#include <orrery/host/transport/detail/crypto.hpp>
#include <orrery/host/transport/detail/handshake.hpp>
#include <orrery/host/transport/token.hpp>

#include <chrono>

namespace orrery::transport {
namespace {

/// It also keeps a token from beginning with '-', like a flag.
constexpr std::string_view token_prefix = "ot1";

}  // namespace

Key random_key() {
  Key key;
  fill_randomly(key);
  return key;
}

Result<Key> key_from(std::string_view bytes) {
  if (bytes.size() < sizeof(Key)) {
    return fail("invalid_key", "this key has {} bytes, and needs {}", bytes.size(), sizeof(Key))
        .hint("Name a file that does not exist, and 'orrery token' makes one.");
  }
  return keyed_hash({}, {"orrery key", bytes});
}

Token issue_token(const Key& key, std::uint32_t seat, std::uint64_t expires) {
  const Claims claims{random_number() | 1U, expires, seat};
  return {claims, secret_of(key, claims)};
}

Key secret_of(const Key& key, const Claims& claims) {
  ByteWriter writer;
  write_claims(writer, claims);
  return keyed_hash(key, {"orrery token", writer.bytes()});
}

std::string to_string(const Token& token) {
  ByteWriter writer;
  write_claims(writer, token.claims);
  writer.write_raw(bytes_of(token.secret));
  return std::string(token_prefix) + to_url_text(writer.bytes());
}

Result<Token> parse_token(std::string_view text) {
  const std::string bytes =
      text.starts_with(token_prefix) ? from_url_text(text.substr(token_prefix.size())) : "";
  ByteReader reader(bytes);
  const Token token{read_claims(reader), read_bytes<Key>(reader)};
  if (reader.failed() || !reader.rest().empty() || token.claims.id == 0) {
    return fail("invalid_token", "this is no join token")
        .hint("Copy all of what 'orrery token' or net.token gave. It begins with ot1.");
  }
  return token;
}

std::uint64_t seconds_since_1970() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(std::chrono::floor<std::chrono::seconds>(now).count());
}

}  // namespace orrery::transport
