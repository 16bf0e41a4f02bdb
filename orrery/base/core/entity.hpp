#pragma once

#include <orrery/base/core/handle.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// A thing in a World. The same handle names the same thing in the world's snapshots and forks.
using Entity = Handle<struct EntityTag>;

/// "7v1": the index, then the generation.
std::string to_string(Entity entity);
std::optional<Entity> parse_entity(std::string_view text);

}  // namespace orrery
