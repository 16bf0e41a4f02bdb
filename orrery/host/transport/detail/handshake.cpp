#include <orrery/host/transport/detail/handshake.hpp>

namespace orrery::transport {
namespace {

constexpr std::string_view hello_magic = "Orrery";

void write_terms(ByteWriter& writer, const Terms& terms) {
  writer.write(terms.protocol);
  writer.write(terms.content);
}

Terms read_terms(ByteReader& reader) {
  return {reader.read<std::uint32_t>(), reader.read<std::uint64_t>()};
}

void write_cookie(ByteWriter& writer, const Cookie& cookie) {
  writer.write(cookie.second);
  writer.write_raw(bytes_of(cookie.tag));
}

Cookie read_cookie(ByteReader& reader) {
  return {reader.read<std::uint64_t>(), read_bytes<Tag>(reader)};
}

ByteWriter unproved(const Hello& hello) {
  ByteWriter writer;
  writer.write(std::to_underlying(PacketKind::hello));
  writer.write_raw(hello_magic);
  write_terms(writer, hello.terms);
  writer.write(hello.attempt);
  writer.write_raw(bytes_of(hello.caller));
  write_claims(writer, hello.claims);
  write_cookie(writer, hello.cookie);
  return writer;
}

}  // namespace

Tag Hello::proof_with(const Key& secret) const {
  return tag_of(secret, {"orrery hello", unproved(*this).bytes()});
}

Tag acceptance_proof(const Key& listeners_sending_key, std::uint64_t attempt) {
  return tag_of(listeners_sending_key, {"orrery acceptance", to_hex(attempt)});
}

void write_claims(ByteWriter& writer, const Claims& claims) {
  writer.write(claims.id);
  writer.write(claims.expires);
  writer.write(claims.seat);
}

Claims read_claims(ByteReader& reader) {
  return {reader.read<std::uint64_t>(), reader.read<std::uint64_t>(), reader.read<std::uint32_t>()};
}

std::string encode(const Hello& hello) {
  ByteWriter writer = unproved(hello);
  writer.write_raw(bytes_of(hello.proof));
  std::string bytes = std::move(writer).take();
  bytes.resize(Hello::size);
  return bytes;
}

std::optional<Hello> decode_hello(std::string_view bytes) {
  ByteReader reader(bytes);
  if (bytes.size() < Hello::size || PacketKind{reader.read<std::uint8_t>()} != PacketKind::hello ||
      reader.read_raw(hello_magic.size()) != hello_magic) {
    return std::nullopt;
  }
  return Hello{read_terms(reader),  reader.read<std::uint64_t>(), read_bytes<Key>(reader),
               read_claims(reader), read_cookie(reader),          read_bytes<Tag>(reader)};
}

std::string encode(const Answer& answer) {
  ByteWriter writer;
  writer.write(std::to_underlying(answer.kind));
  writer.write(answer.attempt);
  if (answer.kind == PacketKind::challenge) {
    write_cookie(writer, answer.cookie);
  } else if (answer.kind == PacketKind::acceptance) {
    writer.write_raw(bytes_of(answer.listener));
    writer.write_raw(bytes_of(answer.proof));
  } else {
    writer.write(std::to_underlying(answer.cause));
    write_terms(writer, answer.terms);
  }
  return std::move(writer).take();
}

std::optional<Answer> decode_answer(std::string_view bytes) {
  ByteReader reader(bytes);
  Answer answer{PacketKind{reader.read<std::uint8_t>()}, reader.read<std::uint64_t>()};
  if (answer.kind == PacketKind::challenge) {
    answer.cookie = read_cookie(reader);
  } else if (answer.kind == PacketKind::acceptance) {
    answer.listener = read_bytes<Key>(reader);
    answer.proof = read_bytes<Tag>(reader);
  } else if (answer.kind == PacketKind::refusal) {
    answer.cause = RefusalCause{reader.read<std::uint8_t>()};
    answer.terms = read_terms(reader);
  } else {
    reader.fail();
  }
  return reader.failed() || !reader.rest().empty() ? std::nullopt : std::optional(answer);
}

Error explain_refusal(const Answer& refusal, const Terms& own) {
  switch (refusal.cause) {
    case RefusalCause::protocol:
      return fail("protocol_mismatch", "the host speaks protocol {}, and this program {}",
                  refusal.terms.protocol, own.protocol)
          .hint("Use the same version of the game on both.")
          .error();
    case RefusalCause::content:
      return fail("content_mismatch", "the host's content hash is {}, and this game's is {}",
                  to_hex(refusal.terms.content), to_hex(own.content))
          .hint("Both need the same project, components, tick rate and version of the engine.")
          .error();
    case RefusalCause::no_token:
      return {"invalid_token", "the host admits only those with a token", "Give one with --token."};
    case RefusalCause::bad_token:
      return {"invalid_token", "the token was not made with this host's key", "Ask for another."};
    case RefusalCause::old_token:
      return {"invalid_token", "the token has expired", "Ask for another."};
    default:
      return {"game_full", "the host has no room", "Try again later."};
  }
}

}  // namespace orrery::transport
