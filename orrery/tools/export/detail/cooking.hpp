#pragma once

#include <orrery/host/pack/pack_file.hpp>
#include <orrery/tools/export/detail/mentions.hpp>

// From a source file to what a pack holds of it.

namespace orrery::detail {

/// The files in and below a folder, sorted, with `prefix` before each. It leaves out hidden names,
/// .meta files, exports, and with no prefix the engine's own folders. A link is listed, not
/// entered.
std::vector<std::string> list_sources(const std::string& folder, const std::string& prefix = "");

struct PackedSource {
  struct Part {
    PackEntry entry;
    std::string bytes;
  };
  /// Two for a map that Tiled saved as .json, which may also be read as text.
  std::vector<Part> parts;
  std::vector<Mention> mentions;
};

/// A script that needs a host is packed empty: its build is shipped, and its source is not.
Result<PackedSource> pack_source(const Folder& folder, const AssetStore& store,
                                 const std::string& path);

/// The one spelling of what a mention in the file `from` names; empty if it cannot be a path.
std::string spell_mention(const Folder& folder, std::string_view from, const Mention& mention);

/// In hexadecimal.
std::string sha256_of(std::string_view bytes);
Result<std::string> sha256_of_file(const std::string& path);

}  // namespace orrery::detail
