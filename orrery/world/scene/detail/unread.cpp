#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/unread.hpp>

namespace orrery::detail {
namespace {

Value merged(Value under, const Value& over) {
  if (!under.is_object() || !over.is_object()) {
    return over;
  }
  for (const auto& [key, value] : over.members()) {
    under.set(key.view(), value);
  }
  return under;
}

/// Moves the fields that `type` has out of `kept`, and returns them.
Value take_known_fields(const Type& type, Value& kept) {
  Value known = Value::object();
  const Value all = std::exchange(kept, Value::object());
  for (const auto& [key, value] : all.members()) {
    (type.find_field(key.view()) != nullptr ? known : kept).set(key.view(), value);
  }
  return known;
}

}  // namespace

void describe(Describer<Unread>& type) {
  type.name("Unread", "What the scene's file says of this entity that could not be loaded.");
  type.field("entry", &Unread::entry, "A save writes it back.");
}

void describe(Describer<UnreadScene>& type) {
  type.name("UnreadScene", "What the scene's file has beside its entities.");
  type.field("members", &UnreadScene::members, "A save writes them back.");
}

void keep_unread(World& world, Entity entity, std::string_view group, std::string_view key,
                 const Value& value) {
  if (!world.has<Unread>(entity)) {
    world.add(entity, Unread{Value::object()});
  }
  Value& entry = world.edit<Unread>(entity)->entry;
  if (group.empty()) {
    entry.set(key, value);
  } else {
    entry.set(group, merged(entry[group], Value::object({{key, value}})));
  }
}

Value with_unread(Value entry, const Value& unread) {
  if (!unread.is_object()) {
    return unread;
  }
  for (const auto& [key, value] : unread.members()) {
    if (key == "components" && value.is_object()) {
      Value components = entry["components"].is_null() ? Value::object() : entry["components"];
      for (const auto& [name, fields] : value.members()) {
        components.set(name.view(), merged(components[name.view()], fields));
      }
      entry.set("components", components);
    } else if (const Value& saved = entry[key.view()]; key == "overrides" && saved.is_object()) {
      entry.set(key.view(), merged(value, saved));
    } else if (saved.is_null() || saved == Value::object()) {
      entry.set(key.view(), value);
    }
  }
  return entry;
}

Value mend_unread(const World& world, Value& unread, const Value& components) {
  Value to_set = components;
  Value all_kept = unread["components"];
  for (const auto& [name, given] : components.members()) {
    const Value* found = all_kept.find(name.view());
    const Result<const ComponentInfo*> component = world.schema().component(name.view());
    if (found == nullptr || (!component && !given.is_null())) {
      continue;
    }
    Value kept = given.is_null() ? Value::object() : *found;
    if (!component) {
      to_set.erase(name.view());
    } else if (!given.is_null()) {
      Value fields = given;
      // Null for a field that the component lacks forgets it.
      for (const auto& [key, value] : given.members()) {
        if (value.is_null() && kept.find(key.view()) != nullptr &&
            (*component)->type->find_field(key.view()) == nullptr) {
          kept.erase(key.view());
          fields.erase(key.view());
        }
      }
      to_set.set(name.view(), merged(take_known_fields(*(*component)->type, kept), fields));
    }
    kept.members().empty() ? all_kept.erase(name.view()) : all_kept.set(name.view(), kept);
  }
  if (all_kept.is_object()) {
    all_kept.members().empty() ? unread.erase("components") : unread.set("components", all_kept);
  }
  return to_set;
}

}  // namespace orrery::detail
