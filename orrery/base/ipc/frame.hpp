#pragma once

#include <orrery/base/platform/socket.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// What Orrery's processes say to each other. A frame is a little-endian header and a payload:
//
//     "ORRY" | major, 16 bits | minor, 16 | role, 16 | kind, 16 | request id, 64 | length, 32
//
// The first eight bytes keep their meaning in every version, so any two can tell that they differ.

namespace orrery::ipc {

/// A change that an older process would misread needs a new major; an addition, a new minor.
inline constexpr std::uint16_t protocol_major = 1;
inline constexpr std::uint16_t protocol_minor = 2;

inline constexpr std::uint32_t max_payload_size = std::uint32_t{1} << 31;

/// What the child of a connection is there for.
enum class Role : std::uint16_t {
  asset_worker = 1,
  gpu_probe = 2,
  runtime = 3,
  script_host = 4,
  sweep_worker = 5
};

enum class FrameKind : std::uint16_t {
  hello,     ///< The child's first frame. The payload is its token.
  request,   ///< From the parent, with a new id.
  reply,     ///< From the child, with the id of the request.
  failure,   ///< In place of a reply. The payload is an Error.
  progress,  ///< Any number of these may come before a reply. The payload is a float from 0 to 1.
};

struct FrameHeader {
  Role role{};
  FrameKind kind{};
  std::uint64_t request = 0;
  std::uint16_t major = protocol_major;
  std::uint16_t minor = protocol_minor;
};

struct Frame {
  FrameHeader header;
  std::string payload;
};

Result<> send_frame(LocalSocket& socket, const FrameHeader& header, std::string_view payload,
                    const Deadline& deadline);

/// Refuses another major version with `version_mismatch`, and anything else that is not a frame
/// within `size_limit` with `protocol_error`. After any failure the socket is of no further use.
Result<Frame> receive_frame(LocalSocket& socket, const Deadline& deadline,
                            std::uint32_t size_limit = max_payload_size);

Failure protocol_error(std::string_view what);

std::string encode_error(const Error& error);
Error decode_error(std::string_view payload);

}  // namespace orrery::ipc
