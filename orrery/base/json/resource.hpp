#pragma once

#include <orrery/base/json/json.hpp>

namespace orrery {

/// A text resource: JSON in an envelope of "kind", "version" and "id".
struct Resource {
  std::string id;  ///< Empty in a file that was written by hand without one.
  Value body;      ///< An object of the other members.
};

/// Refuses another kind, and a version that is newer than `version`.
Result<Resource> parse_resource(std::string_view text, std::string_view kind, int version);
/// Likewise for a file that has been parsed.
Result<Resource> to_resource(Value body, std::string_view kind, int version);

std::string write_resource(const Resource& resource, std::string_view kind, int version);

}  // namespace orrery
