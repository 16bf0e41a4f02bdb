#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <vector>

namespace orrery {

class Registry;
struct InputMap;

/// One thing that a user can name.
struct CatalogueEntry {
  /// "commands", "components", "events", "script_api" or "actions"
  std::string_view section;
  std::string group;  ///< "entity" for entity.spawn. Several sections can share one.
  Value details;      ///< "name", "description", and its schema and example if it has them.

  [[nodiscard]] std::string_view name() const { return details["name"].as_string(); }
  /// The first sentence of its description.
  [[nodiscard]] std::string_view summary() const;
};

/// All that a game can be made of, section by section.
std::vector<CatalogueEntry> make_catalogue(const Registry& registry, const InputMap& input);

/// The entries of a section, of a group, or of a name. The error suggests the nearest.
Result<std::vector<CatalogueEntry>> select_entries(std::span<const CatalogueEntry> entries,
                                                   std::string_view wanted);

/// The entries' details, in a list for each section that has any.
Value catalogue_value(std::span<const CatalogueEntry> entries);

/// Every name, and the groups. Names come with summaries if that fits in `bytes`. If names
/// alone do not, those of the script API are left out, then those of events, then components.
Value catalogue_index(std::span<const CatalogueEntry> entries, std::size_t bytes);

}  // namespace orrery
