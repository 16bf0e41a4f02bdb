#include <orrery/base/core/assert.hpp>
#include <orrery/host/transport/detail/crypto.hpp>

#include <sodium.h>

#include <algorithm>

namespace orrery::transport {
namespace {

constexpr int url_alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

static_assert(sizeof(Key) == crypto_kx_PUBLICKEYBYTES);
static_assert(sizeof(Key) == crypto_kx_SECRETKEYBYTES);
static_assert(sizeof(Key) == crypto_kx_SESSIONKEYBYTES);
static_assert(sizeof(Key) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(sizeof(Tag) == crypto_aead_chacha20poly1305_ietf_ABYTES);

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  ORRERY_ASSERT(started, "libsodium has a source of random numbers");
}

const std::uint8_t* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce_of(
    std::uint64_t number) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
  std::memcpy(nonce.data(), &number, sizeof number);
  return nonce;
}

}  // namespace

void fill_randomly(std::span<std::uint8_t> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

std::uint64_t random_number() {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  fill_randomly(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

Key keyed_hash(const Key& key, std::initializer_list<std::string_view> parts) {
  start_sodium();
  ByteWriter writer;
  for (const std::string_view part : parts) {
    writer.write_string(part);
  }
  Key hash;
  crypto_generichash(hash.data(), hash.size(), unsigned_data(writer.bytes()), writer.bytes().size(),
                     key.data(), key.size());
  return hash;
}

Tag tag_of(const Key& key, std::initializer_list<std::string_view> parts) {
  Tag tag;
  std::copy_n(keyed_hash(key, parts).begin(), tag.size(), tag.begin());
  return tag;
}

bool same_tag(const Tag& a, const Tag& b) {
  return crypto_verify_16(a.data(), b.data()) == 0;
}

KeyPair KeyPair::make() {
  start_sodium();
  KeyPair pair;
  crypto_kx_keypair(pair.shown.data(), pair.hidden.data());
  return pair;
}

std::optional<SessionKeys> agree(const KeyPair& own, const Key& other, bool listens,
                                 const Key& secret) {
  const auto exchange = listens ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
  SessionKeys keys;
  if (exchange(keys.receiving.data(), keys.sending.data(), own.shown.data(), own.hidden.data(),
               other.data()) != 0) {
    return std::nullopt;
  }
  return SessionKeys{keyed_hash(keys.receiving, {"orrery session", bytes_of(secret)}),
                     keyed_hash(keys.sending, {"orrery session", bytes_of(secret)})};
}

void seal(std::string& packet, std::size_t header, const Key& key, std::uint64_t number) {
  const std::size_t size = packet.size() - header;
  packet.resize(packet.size() + sizeof(Tag));
  auto* const bytes = reinterpret_cast<std::uint8_t*>(packet.data());
  crypto_aead_chacha20poly1305_ietf_encrypt(bytes + header, nullptr, bytes + header, size, bytes,
                                            header, nullptr, nonce_of(number).data(), key.data());
}

std::optional<std::string> unseal(std::string_view packet, std::size_t header, const Key& key,
                                  std::uint64_t number) {
  if (packet.size() < header + sizeof(Tag)) {
    return std::nullopt;
  }
  std::string plain(packet.size() - header - sizeof(Tag), '\0');
  const std::uint8_t* const bytes = unsigned_data(packet);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(
          reinterpret_cast<std::uint8_t*>(plain.data()), nullptr, nullptr, bytes + header,
          packet.size() - header, bytes, header, nonce_of(number).data(), key.data()) != 0) {
    return std::nullopt;
  }
  return plain;
}

std::string to_url_text(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), url_alphabet), '\0');
  sodium_bin2base64(text.data(), text.size(), unsigned_data(bytes), bytes.size(), url_alphabet);
  text.pop_back();
  return text;
}

std::string from_url_text(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  const bool read =
      sodium_base642bin(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, url_alphabet) == 0;
  bytes.resize(read ? size : 0);
  return bytes;
}

}  // namespace orrery::transport
