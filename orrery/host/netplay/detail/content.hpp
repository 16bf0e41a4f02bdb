#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/host/session/session.hpp>

// Whether two processes have the same game. What gives messages their meaning goes into one hash,
// which the handshake compares. The files are compared after it, so that one can be named.

namespace orrery::netplay {

std::uint64_t content_hash(const Session& session, const WorldView& world);

/// The scene, and those that the simulation has read so far.
void write_files(ByteWriter& writer, const Session& session, const WorldView& world);
/// Fails if any of the host's differs from this game's.
Result<> compare_files(ByteReader& reader, const Session& session, const WorldView& world);

}  // namespace orrery::netplay
