#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/world/assets/assets.hpp>

// The layout of a replay, which docs/formats.md describes.

namespace orrery::detail {

inline constexpr SealedFormat replay_format{.magic = "ORRYRPLY", .name = "replay", .version = 1};

/// In place of the hash of a tick that did not end.
inline constexpr std::uint64_t failed_tick = 0;

struct ReplayHeader {
  std::string_view engine;
  std::string_view scene;  ///< Empty if it starts from `start` alone.
  std::uint64_t seed = 0;
  std::vector<AssetVersion> files;
  std::string_view start;  ///< A saved game.
};

ReplayHeader read_header(ByteReader& reader);
void write_header(ByteWriter& writer, const ReplayHeader& header);

/// A tick is these, then its hash, and then what it changed as a string, which may be empty.
void write_commands(ByteWriter& writer, std::span<const std::string> commands);

}  // namespace orrery::detail
