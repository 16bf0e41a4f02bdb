#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery {
namespace {

Failure unknown_entity(const Query<const Identity>& identities, std::string_view text) {
  constexpr std::size_t most_compared = 10'000;
  std::vector<std::string_view> names;
  identities.each([&](const Identity& identity) {
    if (!identity.name.empty() && names.size() < most_compared) {
      names.push_back(identity.name.view());
    }
  });
  const std::string hint = suggest(text, names);
  return fail("unknown_entity", "no entity has the name or id '{}'", text)
      .hint(hint.starts_with("Did") ? hint : "entity.query lists the entities that there are.");
}

/// The usual case, for which a query would cost a small world more than the search does. Null
/// unless exactly one entity has that id or name.
Entity the_one_called(const WorldView& world, std::string_view text) {
  const Type& type = type_of<Identity>();
  Entity found;
  for (const detail::Archetype& archetype : world.storage().archetypes) {
    const detail::Column* column = archetype.find(type);
    for (std::uint32_t row = 0; column != nullptr && row < column->size(); ++row) {
      const auto& identity = column->read<Identity>(row);
      if ((identity.name.view() == text || identity.id.view() == text) &&
          std::exchange(found, archetype.columns[0].read<Entity>(row))) {
        return {};
      }
    }
  }
  return found;
}

}  // namespace

void describe(Describer<Identity>& type) {
  type.name("Identity", "What an entity is called.");
  type.field("id", &Identity::id, "Unique, and the same each time the scene is loaded.");
  type.field("name", &Identity::name, "For people; it need not be unique.");
}

Result<Entity> find_entity(const WorldView& world, const Value& reference) {
  const std::string_view text = reference.as_string();
  const std::optional<Entity> handle =
      reference.is_entity() ? reference.as_entity() : parse_entity(text);
  if (handle && world.alive(*handle)) {
    return *handle;
  }
  if (const Entity only = text.empty() ? Entity() : the_one_called(world, text)) {
    return only;
  }
  const Query<const Identity> identities(world);
  Entity with_id;
  std::vector<Entity> named;
  if (!text.empty()) {
    identities.each([&](Entity entity, const Identity& identity) {
      with_id = identity.id.view() == text ? entity : with_id;
      if (identity.name.view() == text) {
        named.push_back(entity);
      }
    });
  }
  if (with_id || named.size() == 1) {
    return with_id ? with_id : named.front();
  }
  if (!named.empty()) {
    return fail("ambiguous_name", "{} entities are named '{}'", named.size(), text)
        .hint(format_text("Give an id, or a handle such as {} or {}.", to_string(named[0]),
                          to_string(named[1])));
  }
  if (handle) {
    return fail("stale_entity", "entity {} does not exist", to_string(*handle))
        .hint(
            "It was despawned, or is from another world. entity.query lists the entities that "
            "there are.");
  }
  return unknown_entity(identities, text);
}

std::string entity_label(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr && !identity->name.empty()
             ? format_text("entity '{}' ({})", identity->name.view(), to_string(entity))
             : "entity " + to_string(entity);
}

}  // namespace orrery
