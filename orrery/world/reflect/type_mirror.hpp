#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/world/reflect/type.hpp>

// A type's description as bytes, for a process that lacks its code. The mirror has the same fields,
// ranges and defaults, and its objects hash and save as the original's do. It has no `check`, and
// its layout in memory is its own.

namespace orrery {

void write_type(ByteWriter& writer, const Type& type);

/// The mirror lives as long as the process, and equal descriptions share one. It is null, and the
/// reader has failed, if the bytes make no sense.
const Type* read_type(ByteReader& reader);

}  // namespace orrery
