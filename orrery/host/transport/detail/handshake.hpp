#pragma once

// How two strangers come to share keys:
//
//     caller                              listener
//     Hello                          ->
//                                    <-   Challenge, with a cookie; or Refusal
//     Hello, with the cookie         ->
//                                    <-   Acceptance, with a new public key; or Refusal
//     the first sealed packet        ->   only now has the caller joined
//
// The listener remembers nothing until a cookie has shown that the caller is where it claims to be.
// A Hello is padded to be longer than any answer, so nobody gains by forging where it comes from.
// An answer repeats the Hello's random `attempt`, so it cannot be made by one who did not see that.
//
// The fields of a Hello up to `attempt`, and all of a Refusal, are the same in every protocol.

#include <orrery/host/transport/detail/crypto.hpp>
#include <orrery/host/transport/terms.hpp>

namespace orrery::transport {

/// The first byte of each datagram.
enum class PacketKind : std::uint8_t { hello = 0xa1, challenge, acceptance, refusal, sealed };

struct Cookie {
  std::uint64_t second = 0;
  Tag tag{};
};

struct Hello {
  static constexpr std::size_t size = 192;

  Terms terms;
  std::uint64_t attempt = 0;
  Key caller{};
  Claims claims;
  Cookie cookie;
  Tag proof{};  ///< That the caller knows the token's secret.

  [[nodiscard]] Tag proof_with(const Key& secret) const;
};

enum class RefusalCause : std::uint8_t { protocol, content, no_token, bad_token, old_token, full };

/// Any of the listener's three.
struct Answer {
  PacketKind kind = PacketKind::refusal;
  std::uint64_t attempt = 0;
  Cookie cookie;
  Key listener{};
  Tag proof{};  ///< That the listener has come to the same keys.
  RefusalCause cause = RefusalCause::protocol;
  Terms terms;
};

Tag acceptance_proof(const Key& listeners_sending_key, std::uint64_t attempt);

void write_claims(ByteWriter& writer, const Claims& claims);
Claims read_claims(ByteReader& reader);

std::string encode(const Hello& hello);
std::string encode(const Answer& answer);
std::optional<Hello> decode_hello(std::string_view bytes);
std::optional<Answer> decode_answer(std::string_view bytes);

/// What to tell the caller's user.
Error explain_refusal(const Answer& refusal, const Terms& own);

}  // namespace orrery::transport
