#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {
class World;
}

namespace orrery::detail {

/// What a scene file says of an entity that could not be loaded.
struct Unread {
  Value entry;  ///< In the shape of the file's entry, with only those parts.
};

/// Likewise for the file's own members.
struct UnreadScene {
  Value members;
};

void describe(Describer<Unread>& type);
void describe(Describer<UnreadScene>& type);

/// Keeps entry[key], or entry[group][key] if `group` is not empty.
void keep_unread(World& world, Entity entity, std::string_view group, std::string_view key,
                 const Value& value);

/// Puts what was not read back into an entry that is being saved.
Value with_unread(Value entry, const Value& unread);

/// An edit to a component that was not read is merged into what the file had, so that mending one
/// field keeps the others. Returns the components to set, and leaves in `unread` what still is.
Value mend_unread(const World& world, Value& unread, const Value& components);

}  // namespace orrery::detail
