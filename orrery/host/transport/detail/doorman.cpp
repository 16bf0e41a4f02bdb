#include <orrery/base/core/hash.hpp>
#include <orrery/host/transport/detail/doorman.hpp>

namespace orrery::transport {
namespace {

constexpr std::uint64_t seconds_of_a_cookie = 10;
constexpr double seconds_of_a_guest = 5;
constexpr std::size_t most_guests = 256;
constexpr double hellos_per_second = 200;  ///< From one machine, which may be many players' router.
constexpr double agreements_per_second = 200;

}  // namespace

bool Doorman::has_time_for(const Address& address, double now) {
  const std::uint64_t machine = hash_text(bytes_of(address.ip), salt_);
  return by_machine_[machine % by_machine_.size()].admit(now, hellos_per_second, hellos_per_second);
}

Cookie Doorman::cookie_for(const Address& address, const Hello& hello, std::uint64_t second) const {
  ByteWriter numbers;
  numbers.write(address.port);
  numbers.write(hello.attempt);
  numbers.write(second);
  return {second,
          tag_of(cookie_key_, {bytes_of(address.ip), bytes_of(hello.caller), numbers.bytes()})};
}

std::optional<RefusalCause> Doorman::check_token(const Hello& hello) const {
  if (hello.claims.id == 0) {
    return key_ ? std::optional(RefusalCause::no_token) : std::nullopt;
  }
  if (!key_ || !same_tag(hello.proof, hello.proof_with(secret_of(*key_, hello.claims)))) {
    return RefusalCause::bad_token;
  }
  return hello.claims.expires < seconds_since_1970() ? std::optional(RefusalCause::old_token)
                                                     : std::nullopt;
}

std::string Doorman::answer(const Datagram& datagram, double now, Drops& drops,
                            FunctionRef<bool(std::uint64_t)> has_room) {
  const std::optional<Hello> hello = decode_hello(datagram.bytes);
  if (!hello || !has_time_for(datagram.address, now)) {
    ++(hello ? drops.flooding : drops.malformed);
    return {};
  }
  const auto refuse = [&](RefusalCause cause) {
    ++drops.refused;
    return encode(Answer{.attempt = hello->attempt, .cause = cause, .terms = terms_});
  };
  if (hello->terms.protocol != terms_.protocol || hello->terms.content != terms_.content) {
    return refuse(hello->terms.protocol != terms_.protocol ? RefusalCause::protocol
                                                           : RefusalCause::content);
  }
  const auto second = static_cast<std::uint64_t>(now);
  if (second - hello->cookie.second > seconds_of_a_cookie ||
      !same_tag(hello->cookie.tag,
                cookie_for(datagram.address, *hello, hello->cookie.second).tag)) {
    return encode(Answer{PacketKind::challenge, hello->attempt,
                         cookie_for(datagram.address, *hello, second)});
  }
  if (const Guest* guest = guest_at(datagram.address);
      guest != nullptr && guest->attempt == hello->attempt) {
    return guest->acceptance;
  }
  if (const std::optional<RefusalCause> cause = check_token(*hello)) {
    return refuse(*cause);
  }
  // With no token, a caller is known by its key, which nobody else can use.
  Claims claims = hello->claims;
  if (claims.id == 0) {
    const Key id = keyed_hash(cookie_key_, {"id", bytes_of(hello->caller)});
    claims = {.id = ByteReader(bytes_of(id)).read<std::uint64_t>()};
  }
  return has_room(claims.id) ? accept(datagram.address, *hello, claims, now, drops)
                             : refuse(RefusalCause::full);
}

std::string Doorman::accept(const Address& address, const Hello& hello, const Claims& claims,
                            double now, Drops& drops) {
  std::erase_if(guests_,
                [&](const auto& at) { return at.second.since + seconds_of_a_guest < now; });
  if (guests_.size() >= most_guests ||
      !agreements_.admit(now, agreements_per_second, agreements_per_second)) {
    ++drops.flooding;
    return {};
  }
  const KeyPair own = KeyPair::make();
  const std::optional<SessionKeys> keys =
      agree(own, hello.caller, true, key_ ? secret_of(*key_, claims) : Key());
  if (!keys) {
    ++drops.forged;
    return {};
  }
  std::string acceptance = encode(Answer{.kind = PacketKind::acceptance,
                                         .attempt = hello.attempt,
                                         .listener = own.shown,
                                         .proof = acceptance_proof(keys->sending, hello.attempt)});
  guests_[address] = {claims, hello.attempt, acceptance, now,
                      std::make_unique<Connection>(*keys, now)};
  return acceptance;
}

Doorman::Guest* Doorman::guest_at(const Address& address) {
  const auto found = guests_.find(address);
  return found != guests_.end() ? &found->second : nullptr;
}

Doorman::Guest Doorman::let_in(const Address& address) {
  return std::move(guests_.extract(address).mapped());
}

}  // namespace orrery::transport
