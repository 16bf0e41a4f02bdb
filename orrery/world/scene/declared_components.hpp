#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

// The components that a project declares in a file. docs/components.md has the format.

namespace orrery {

class Registry;
struct Type;

inline constexpr std::string_view components_path = "config/components.json";
inline constexpr std::string_view components_kind = "components";
inline constexpr int components_version = 1;

/// Adds the components that `text` declares, or none if it has an error. Call it after the engine's
/// modules, and before Registry::finish. The types live as long as the process, and equal
/// declarations share one.
Result<> declare_components(Registry& registry, std::string_view text);

/// A struct with such "fields" as a component's, for the arguments of a call. It also lives as long
/// as the process.
Result<const Type*> declare_parameters(const Registry& registry, std::string_view name,
                                       const Value& fields);

/// The first error that declare_components would find in a file's members other than its envelope.
/// It keeps nothing. `registry` may be finished; what was declared in it counts for nothing.
Result<> check_components(const Registry& registry, const Value& body);

}  // namespace orrery
