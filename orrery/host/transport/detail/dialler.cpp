#include <orrery/host/transport/detail/dialler.hpp>

namespace orrery::transport {

Dialler::Dialler(const Terms& terms, const Token& token)
    : secret_(token.secret), hello_{.terms = terms, .caller = own_.shown, .claims = token.claims} {}

void Dialler::begin(double now) {
  hello_.attempt = random_number();
  hello_.cookie = {};
  since_ = next_ = now;
}

std::string Dialler::due(double now) {
  constexpr double seconds_between_hellos = 0.25;
  if (!since_ || now < next_) {
    return {};
  }
  next_ = now + seconds_between_hellos;
  hello_.proof = hello_.proof_with(secret_);
  return encode(hello_);
}

Result<std::unique_ptr<Connection>> Dialler::hear(std::string_view bytes, double now,
                                                  Drops& drops) {
  const std::optional<Answer> answer = decode_answer(bytes);
  if (!answer || answer->attempt != hello_.attempt || !since_) {
    ++(!answer                             ? drops.malformed
       : answer->attempt != hello_.attempt ? drops.forged
                                           : drops.replayed);
    return nullptr;
  }
  if (answer->kind == PacketKind::challenge) {
    next_ = hello_.cookie.tag == Tag() ? now : next_;
    hello_.cookie = answer->cookie;
    return nullptr;
  }
  if (answer->kind == PacketKind::refusal) {
    since_.reset();
    return fail(explain_refusal(*answer, hello_.terms));
  }
  const std::optional<SessionKeys> keys = agree(own_, answer->listener, false, secret_);
  if (!keys || !same_tag(answer->proof, acceptance_proof(keys->receiving, hello_.attempt))) {
    ++drops.forged;
    return nullptr;
  }
  since_.reset();
  return std::make_unique<Connection>(*keys, now);
}

}  // namespace orrery::transport
