#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/host/cook/settings.hpp>

#include <optional>
#include <string>
#include <vector>

namespace orrery {

inline constexpr std::string_view meta_extension = ".meta";

/// What is kept beside a source: "ship.glb.meta" for "ship.glb".
struct Meta {
  std::string id;  ///< Empty in a file that was written by hand without one.
  std::uint32_t importer_version = 0;
  ImportSettings settings;
  std::vector<std::string> dependencies;  ///< The other files that its last import looked for.
  Value unknown;                          ///< An object of the members that mean nothing here.

  bool operator==(const Meta&) const = default;
};

std::string meta_path(std::string_view source);
/// The source of a .meta, or empty for any other path.
std::string_view source_of_meta(std::string_view path);

/// With a new id and the default settings.
Meta new_meta();

Result<Meta> parse_meta(std::string_view source, std::string_view text);
/// Nothing if the source has none.
Result<std::optional<Meta>> read_meta(const Folder& root, std::string_view source);
Result<> write_meta(const Folder& root, std::string_view source, const Meta& meta);
/// Like write_meta, but leaves one that is there: of two processes, the first decides the id.
Result<> create_meta(const Folder& root, std::string_view source, const Meta& meta);

/// What an AssetVersion's hash would be now. For a .meta that is the hash of its settings, for any
/// other file that of its bytes, and for one that is not there, 0.
Result<std::uint64_t> current_hash(const Folder& root, std::string_view path);

}  // namespace orrery
