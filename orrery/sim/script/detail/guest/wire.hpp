#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/sim/script/detail/guest/values.hpp>

// A script's data as bytes, between processes and languages. sdk/README.md has the layout.

namespace orrery::detail {

enum class WireTag : std::uint8_t {
  null,
  no,
  yes,
  integer,
  big_integer,
  number,
  string,
  bytes,
  vec2,
  vec3,
  vec4,
  quat,
  color,
  matrix,
  entity,
  asset,
  list,
  map,
};

void write_wire(ByteWriter& writer, const Value& value);
/// Starts a list, whose items the caller then writes.
void write_wire_list(ByteWriter& writer, std::size_t count);

/// Refuses what no script may keep, such as a NaN, and calls the value `name` when it says so.
Result<Value> read_wire(ByteReader& reader, std::string_view name);

}  // namespace orrery::detail
