#pragma once

#include <orrery/base/json/resource.hpp>

namespace orrery {

/// Members that a migration has taken out of a file. They replace those of another file.
struct MovedMembers {
  std::string path;
  Value members;
};

/// Takes a resource's body from one version to the next. It keeps what it does not know.
struct Migration {
  std::string_view summary;  ///< For a preview: "moves tick_rate to config/simulation.json".
  Result<> (*apply)(Value& body, std::vector<MovedMembers>& moved);
};

/// A kind of text resource, with its past.
struct ResourceFormat {
  std::string_view kind;
  int version = 1;
  /// The first takes version 1 to 2, and so on up to `version`.
  std::span<const Migration> migrations;
};

/// A resource in the latest version of its format, unless it is from a later one still.
struct MigratedResource : Resource {
  int found_version = 1;
  std::vector<MovedMembers> moved;
};

/// Like parse_resource, and then runs the migrations that the file has not had, in order and in
/// memory. A newer file comes as it is: look at `found_version`.
Result<MigratedResource> parse_and_migrate(std::string_view text, const ResourceFormat& format);

}  // namespace orrery
