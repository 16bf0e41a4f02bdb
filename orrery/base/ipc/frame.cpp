#include <orrery/base/core/bytes.hpp>
#include <orrery/base/ipc/frame.hpp>

namespace orrery::ipc {
namespace {

constexpr std::string_view magic = "ORRY";
constexpr std::size_t preamble_size = 8;  ///< The magic number and the version.
constexpr std::size_t fields_size = 16;   ///< The rest of the header.
constexpr std::size_t largest_joined = 16384;

constexpr std::string_view reinstall_hint =
    "Build or install Orrery again, so that all its programs are of one release.";

}  // namespace

Result<> send_frame(LocalSocket& socket, const FrameHeader& header, std::string_view payload,
                    const Deadline& deadline) {
  if (payload.size() > max_payload_size) {
    return fail("too_large", "a message has {} bytes, and the limit is {}", payload.size(),
                max_payload_size)
        .hint("Split the work into smaller parts.");
  }
  ByteWriter writer;
  writer.write_raw(magic);
  writer.write(header.major);
  writer.write(header.minor);
  writer.write(std::to_underlying(header.role));
  writer.write(std::to_underlying(header.kind));
  writer.write(header.request);
  writer.write(static_cast<std::uint32_t>(payload.size()));
  // In one piece, a small frame wakes its reader once.
  if (payload.size() <= largest_joined) {
    writer.write_raw(payload);
    return socket.send(writer.bytes(), deadline);
  }
  ORRERY_TRY(socket.send(writer.bytes(), deadline));
  return socket.send(payload, deadline);
}

Result<Frame> receive_frame(LocalSocket& socket, const Deadline& deadline,
                            std::uint32_t size_limit) {
  ORRERY_TRY_ASSIGN(const std::string preamble, socket.receive(preamble_size, deadline));
  ByteReader reader(preamble);
  if (reader.read_raw(magic.size()) != magic) {
    return protocol_error("something that is not a frame");
  }
  Frame frame;
  FrameHeader& header = frame.header;
  header.major = reader.read<std::uint16_t>();
  header.minor = reader.read<std::uint16_t>();
  if (header.major != protocol_major) {
    return fail("version_mismatch", "the other process speaks protocol {}.{}, and this one {}.{}",
                header.major, header.minor, protocol_major, protocol_minor)
        .hint(std::string(reinstall_hint));
  }
  ORRERY_TRY_ASSIGN(const std::string fields, socket.receive(fields_size, deadline));
  reader = ByteReader(fields);
  header.role = Role{reader.read<std::uint16_t>()};
  header.kind = FrameKind{reader.read<std::uint16_t>()};
  header.request = reader.read<std::uint64_t>();
  const auto size = reader.read<std::uint32_t>();
  if (size > size_limit) {
    return protocol_error(
        format_text("a frame of {} bytes, and the limit is {}", size, size_limit));
  }
  ORRERY_TRY_ASSIGN(frame.payload, socket.receive(size, deadline));
  return frame;
}

Failure protocol_error(std::string_view what) {
  return fail("protocol_error", "the other process sent {}", what)
      .hint(std::string(reinstall_hint));
}

std::string encode_error(const Error& error) {
  ByteWriter writer;
  for (const std::string* text : {&error.code, &error.message, &error.hint, &error.file}) {
    writer.write_string(*text);
  }
  writer.write<std::int32_t>(error.line);
  writer.write_string(error.stack);
  return std::move(writer).take();
}

Error decode_error(std::string_view payload) {
  ByteReader reader(payload);
  Error error;
  for (std::string* text : {&error.code, &error.message, &error.hint, &error.file}) {
    *text = reader.read_string();
  }
  error.line = reader.read<std::int32_t>();
  if (!reader.rest().empty()) {
    error.stack = reader.read_string();
  }
  return reader.failed() ? protocol_error("an error that cannot be read").error() : error;
}

}  // namespace orrery::ipc
