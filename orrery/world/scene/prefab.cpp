#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/loader.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/detail/unread.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery {
namespace {

using detail::Instance;

/// Loads a prefab into `owner`, after the one that it inherits from.
Result<> build(World& world, Entity owner, std::string_view path) {
  ORRERY_TRY_ASSIGN(const Value file, detail::read_scene_file(world, path));
  const auto in_this_file = [&](const Error& error) { return fail(error).in_file(path); };
  const Result<const Value*> root =
      scene_kind_of(path) == prefab_kind ? prefab_root(file) : nullptr;
  if (!root) {
    return in_this_file(root.error());
  }
  Value own = *root != nullptr ? **root : Value::object();
  if (Value components = own["components"]; components.find("Prefab") != nullptr) {
    ORRERY_TRY_ASSIGN(const Value base, detail::find_asset(world, components["Prefab"]["source"]));
    ORRERY_TRY(base.as_string().empty() ? Result<>() : build(world, owner, base.as_string()));
    components.erase("Prefab");
    own.set("components", components);
  }
  // While the file loads, its own name for the root is the one that references use.
  world.add(owner, type_of<Identity>());
  if (!own["name"].as_string().empty()) {
    world.edit<Identity>(owner)->name = own["name"].as_shared_string();
  }
  detail::SceneLoader loader(world, owner);
  loader.fill(owner, own);
  const auto entries = file["entities"].items();
  const std::vector<std::string> keys = detail::part_keys(entries);
  std::vector<Expansion::Part> parts;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (&entries[i] != *root) {
      parts.push_back({keys[i], loader.add(entries[i], keys[i])});
    }
  }
  world.edit<Instance>(owner)->parts.edit().append_range(parts);
  loader.finish();
  for (const Expansion::Part& part : parts) {
    if (world.alive(part.entity) && !parent_of(world, part.entity)) {
      ORRERY_TRY(set_parent(world, part.entity, owner));
    }
  }
  return loader.first_grave_fault().transform_error(
      [&](const Error& error) { return in_this_file(error).error(); });
}

/// Takes the parts as they are now for how they were made, so that what the prefab itself overrides
/// in a model or a nested prefab is no override of the scene's.
template <class Holder>
void settle(World& world, Entity owner) {
  const auto* holder = world.get<Holder>(owner);
  if (holder == nullptr) {
    return;
  }
  std::vector<Expansion::Part> settled;
  for (const Expansion::Part& part : SharedArray(holder->parts)) {
    if (world.alive(part.entity)) {
      world.remove<detail::Unread>(part.entity);
      settle<Expansion>(world, part.entity);
      settle<Instance>(world, part.entity);
      settled.push_back({part.key, part.entity, world.get<Identity>(part.entity)->name,
                         parent_of(world, part.entity), components_value(world, part.entity)});
    }
  }
  world.edit<Holder>(owner)->parts = std::move(settled);
}

/// What the entity has of its own: that which differs from its old prefab, or from the defaults.
Value own_components(const World& world, Entity owner) {
  const auto* instance = world.get<Instance>(owner);
  Value made = instance != nullptr ? instance->components : Value::object();
  std::vector<std::string_view> added;
  for (const Type* type : world.components_of(owner)) {
    if (made.find(type->name) == nullptr && !world.schema().component(*type).derived) {
      made.set(type->name, to_value(*type, Object(*type).data()));
      added.push_back(type->name);
    }
  }
  Value own = detail::changed_components(world, owner, made, write_handle);
  for (const std::string_view name : added) {
    own.set(name, own[name].is_null() ? Value::object() : own[name]);
  }
  own.erase("Prefab");
  return own;
}

Result<> instantiate(World& world, Entity owner, const void* old) {
  const AssetRef source = world.get<Prefab>(owner)->source;
  if (old != nullptr && static_cast<const Prefab*>(old)->source == source &&
      world.has<Instance>(owner)) {
    return {};
  }
  const Value own = own_components(world, owner);
  const auto* identity = world.get<Identity>(owner);
  const SharedString name = identity != nullptr ? identity->name : SharedString();
  const auto* unread = world.get<detail::Unread>(owner);
  const std::optional<detail::Unread> kept =
      unread != nullptr ? std::optional(*unread) : std::nullopt;
  // A reference to one of the old parts is dropped.
  const auto if_alive = [&](const Value& reference) -> Result<Entity> {
    return world.alive(reference.as_entity()) ? reference.as_entity() : Entity();
  };
  const auto restore_own = [&] {
    return world.alive(owner) ? set_components(world, owner, own, if_alive) : Result<>();
  };
  ORRERY_TRY(detail::strip_instance(world, owner));
  if (!source.path.empty() && world.alive(owner)) {
    world.add(owner, Instance());
    if (Result<> built = build(world, owner, source.path.view()); !built) {
      // Half an instance would be taken for a whole one when the component is next set.
      std::ignore = detail::strip_instance(world, owner).and_then(restore_own);
      return built;
    }
    settle<Expansion>(world, owner);
    settle<Instance>(world, owner);
    Value made = components_value(world, owner);
    made.erase("Prefab");
    world.edit<Instance>(owner)->components = made;
    kept ? world.add(owner, *kept) : world.remove<detail::Unread>(owner);
    if (!name.empty()) {
      world.edit<Identity>(owner)->name = name;
    }
  }
  return restore_own();
}

}  // namespace

// An entry with no id goes by its name, which is the most that will stay the same as the file is
// edited by hand.
std::vector<std::string> detail::part_keys(std::span<const Value> entries) {
  std::map<std::string_view, int> uses;
  for (const Value& entry : entries) {
    ++uses[entry["name"].as_string()];
    ++uses[entry["id"].as_string()];
  }
  std::vector<std::string> keys;
  for (const Value& entry : entries) {
    const std::string_view id = entry["id"].as_string();
    const std::string_view name = entry["name"].as_string();
    const bool by_name = !name.empty() && uses[name] == 1;
    keys.push_back(!id.empty() || by_name ? std::string(id.empty() ? name : id)
                                          : format_text("#{}", keys.size() + 1));
  }
  return keys;
}

Result<> detail::strip_instance(World& world, Entity owner) {
  world.remove<Instance>(owner);
  world.remove<Unread>(owner);
  Value removals = Value::object();
  for (const Type* type : world.components_of(owner)) {
    if (!world.schema().component(*type).derived && type != &type_of<Prefab>()) {
      removals.set(type->name, {});
    }
  }
  return world.alive(owner) ? set_components(world, owner, removals) : Result<>();
}

Result<const Value*> prefab_root(const Value& prefab) {
  const auto entries = prefab["entities"].items();
  const auto is_root = [](const Value& entry) { return entry["parent"].is_null(); };
  const auto root = std::ranges::find_if(entries, is_root);
  if (const auto count = std::ranges::count_if(entries, is_root);
      count != 1 || !root->is_object()) {
    return fail("invalid_prefab", "a prefab has one entity with no parent, and this has {}", count)
        .hint("Give the others a parent, or make it a .scene.")
        .at_line(prefab["entities"].line());
  }
  return &*root;
}

void describe(Describer<Prefab>& type) {
  type.name("Prefab", "Makes this entity an instance of a prefab, or the root of an added scene.");
  type.field("source", &Prefab::source, "A .prefab or .scene file in the project.")
      .asset(AssetKind::text);
}

void describe(Describer<Persistent>& type) {
  type.name("Persistent", "This entity, and all below it, carry over when the scene changes.");
}

Result<Entity> find_entity_near(const WorldView& world, Entity near, const Value& reference) {
  for (Entity above = near; above && reference.is_string(); above = parent_of(world, above)) {
    if (world.has<Instance>(above)) {
      if (const Entity part = detail::find_part(world, above, reference.as_string())) {
        return part;
      }
      if (world.get<Identity>(above)->name == reference.as_shared_string()) {
        return above;
      }
    }
  }
  return find_entity(world, reference);
}

Result<> expand_again(World& world, Entity owner, const std::function<Result<>()>& expand) {
  Value entry = Value::object({{"overrides", detail::save_overrides(world, owner)}});
  std::vector<std::pair<Entity, SharedString>> guests;
  const SharedArray parts = world.get<Expansion>(owner)->parts;
  for (const Expansion::Part& part : parts) {
    for (const Entity child : children_of(world, part.entity)) {
      if (!std::ranges::contains(parts, child, &Expansion::Part::entity)) {
        guests.emplace_back(child, part.key);
        ORRERY_TRY(set_parent(world, child, owner));
      }
    }
  }
  world.remove<Expansion>(owner);
  ORRERY_TRY(expand());
  for (const auto& [guest, key] : guests) {
    const Entity part = detail::find_part(world, owner, key.view());
    ORRERY_TRY(part && world.alive(guest) ? set_parent(world, guest, part) : Result<>());
  }
  // What no longer fits stays with the owner, unread.
  detail::SceneLoader loader(world);
  loader.fill(owner, entry);
  loader.finish();
  return {};
}

void detail::register_prefabs(Registry& registry) {
  registry.add_component<Persistent>().sent_to(Audience::nobody);
  registry.add_component<Prefab>()
      .sent_to(Audience::nobody)
      .on_set(instantiate)
      .on_remove([](World& world, Entity owner) { world.remove<Instance>(owner); });
  registry.add_component<Instance>()
      .sent_to(Audience::nobody)
      .is_derived()
      .on_remove([](World& world, Entity owner) {
        for (const Expansion::Part& part : SharedArray(world.get<Instance>(owner)->parts)) {
          world.despawn(part.entity);
        }
      });
}

}  // namespace orrery
