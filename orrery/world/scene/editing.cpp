#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/detail/unread.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

/// Loading a saved scene rebuilds the same chain, so ids made afterwards never repeat one in it.
struct IdChain {
  std::uint64_t hash = 0;
};

void describe(Describer<IdChain>& type) {
  type.name("IdChain", "What new entities' ids are made from.");
  type.field("hash", &IdChain::hash, "Of every id so far, in order.");
}

struct Change {
  const ComponentInfo* component;
  std::optional<Object> value;  ///< Nothing to remove it.
  int line;
};

Result<const ComponentInfo*> settable(const Schema& schema, const Member& member) {
  const Result<const ComponentInfo*> component = schema.component(member.key.view());
  if (!component) {
    return fail(component.error()).at_line(member.value.line());
  }
  if ((*component)->derived) {
    return fail("derived_component", "the engine works out {}, so it cannot be set",
                member.key.view())
        .hint("Set the entity's Transform, name or parent instead.")
        .at_line(member.value.line());
  }
  return component;
}

Result<> check_is_object(const Value& components) {
  if (!components.is_null() && !components.is_object()) {
    return fail("wrong_type", "components must be an object, not {}", components.describe())
        .hint(R"(Write it like {"Transform": {"position": [0, 1, 0]}}.)")
        .at_line(components.line());
  }
  return {};
}

/// A field for text may also take a model, an image, a sheet or a file of Tiled's. The last three
/// are no error if they do not load, since whoever reads them shows a stand-in, or says why it
/// cannot.
Result<> load_text_or_sheet(const Assets& assets, std::string_view path) {
  const std::size_t mark = path.rfind('#');
  const bool numbered = mark != std::string_view::npos && parse_unsigned(path.substr(mark + 1));
  const std::string_view file = numbered ? path.substr(0, mark) : path;
  const SourceKind kind = source_kind(file);
  if (numbered ? may_be_tiled(file) : kind == SourceKind::tiled) {
    // An import that fails is too slow to try for each entity.
    return assets.check_once(format_text("tried {}", file), [&] {
      std::ignore = assets.tiled(file);
      return Result<>();
    });
  }
  if (kind == SourceKind::texture) {
    return {};
  }
  if (kind == SourceKind::model && !numbered) {
    return assets.model(path).transform([](const auto&) {});
  }
  const auto text = assets.text(path);
  return text || file_extension(path) == ".sheet" ? Result<>() : fail(text.error());
}

Result<> load_asset(const Assets& assets, AssetKind kind, std::string_view path) {
  constexpr auto discard = [](const auto&) {};
  switch (kind) {
    case AssetKind::text:
      return load_text_or_sheet(assets, path);
    case AssetKind::model:
      return assets.model(path).transform(discard);
    case AssetKind::mesh:
      return assets.mesh(path).transform(discard);
    case AssetKind::picture:
      return assets.check_texture(path);
    case AssetKind::geometry:
      if (source_kind(path) == SourceKind::texture) {
        return assets.texture(path).transform(discard);
      }
      return load_asset(assets,
                        source_kind(path) == SourceKind::model ? AssetKind::model : AssetKind::mesh,
                        path);
  }
  ORRERY_UNREACHABLE("every kind is handled");
}

/// For a field that a project declares with no kind: the file's name says what it is.
Result<> load_any_asset(const Assets& assets, std::string_view path) {
  switch (source_kind(path)) {
    case SourceKind::model:
      return load_asset(assets, AssetKind::model, path);
    case SourceKind::texture:
      return load_asset(assets, AssetKind::picture, path);
    default:
      const bool is_mesh = path.starts_with(builtin_prefix) ||
                           source_kind(path.substr(0, path.rfind('#'))) == SourceKind::model;
      return load_asset(assets, is_mesh ? AssetKind::mesh : AssetKind::text, path);
  }
}

/// Only the view opens a sound or a font, and it has a stand-in for one that it cannot.
bool is_for_the_view(const Field& field, std::string_view path) {
  return field.asset_kind == AssetKind::text &&
         (source_kind(path) == SourceKind::sound || is_font(path));
}

Result<> load_assets(const WorldView& world, const Type& type, const void* value) {
  return visit_assets(type, value, [&](const Field& field, const AssetRef& asset) -> Result<> {
    if (asset.path.empty() || is_for_the_view(field, asset.path.view())) {
      return {};
    }
    const Assets& assets = world.services().get<Assets>();
    const Result<> loaded = type.prototype != nullptr && field.asset_kind == AssetKind::text
                                ? load_any_asset(assets, asset.path.view())
                                : load_asset(assets, field.asset_kind, asset.path.view());
    return loaded ? loaded
                  : fail(loaded.error()).within(format_text("{}.{}", type.name, field.name));
  });
}

Result<> store_loaded(World& world, Entity entity, const ComponentInfo& component,
                      const void* value) {
  const Type& type = *component.type;
  const void* current = world.get(entity, type);
  std::optional<Object> old;
  if (current != nullptr && component.set_hook) {
    old.emplace(type, current);
  }
  if (current == nullptr || !same_object(type, current, value)) {
    world.add(entity, type);
    type.assign(world.edit(entity, type), value);
  }
  return component.set_hook ? component.set_hook(world, entity, old ? old->data() : nullptr)
                            : Result<>();
}

const Type* find_needer(const Schema& schema, std::span<const Type* const> types,
                        const Type& needed) {
  const auto found = std::ranges::find_if(types, [&](const Type* type) {
    return std::ranges::contains(schema.component(*type).needed, &needed);
  });
  return found != types.end() ? *found : nullptr;
}

void remove_with_needers(World& world, Entity entity, const Type& type) {
  while (const Type* needer = find_needer(world.schema(), world.components_of(entity), type)) {
    remove_with_needers(world, entity, *needer);
  }
  world.remove(entity, type);
}

Result<> check_removals(const WorldView& world, Entity entity, std::span<const Change> changes) {
  std::vector<const Type*> remaining = world.components_of(entity);
  for (const Change& change : changes) {
    std::erase(remaining, change.component->type);
    if (change.value) {
      remaining.push_back(change.component->type);
    }
  }
  for (const Change& change : changes) {
    if (const Type* needer =
            change.value ? nullptr
                         : find_needer(world.schema(), remaining, *change.component->type)) {
      return fail("needed_component", "{} cannot be removed, because {} needs it",
                  change.component->type->name, needer->name)
          .hint(format_text("Remove {} with it.", needer->name))
          .at_line(change.line);
    }
  }
  return {};
}

/// Takes along the derived components that came with it.
void remove_component(World& world, Entity entity, const ComponentInfo& component) {
  world.remove(entity, *component.type);
  for (const Type* needed : component.needed) {
    if (world.schema().component(*needed).derived &&
        find_needer(world.schema(), world.components_of(entity), *needed) == nullptr) {
      world.remove(entity, *needed);
    }
  }
}

/// Nearly always the references are paths already.
Result<Value> with_asset_paths(const World& world, const Type& type, const Value& fields) {
  const auto is_nested = [](const Member& field) {
    const auto items = field.value.items();
    return field.value.is_object() || (!items.empty() && !items.front().is_number());
  };
  if (type.trivial || std::ranges::none_of(fields.members(), is_nested)) {
    return fields;
  }
  return detail::map_assets(
      type, fields, [&](const Value& reference) { return detail::find_asset(world, reference); });
}

Result<> merge_components(World& world, Entity entity, const Value& components,
                          EntityReader read_entity) {
  std::vector<Change> changes;
  bool removes = false;
  for (const Member& member : components.members()) {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, settable(world.schema(), member));
    Change& change = changes.emplace_back(component, std::nullopt, member.value.line());
    removes |= member.value.is_null();
    if (!member.value.is_null()) {
      const Type& type = *component->type;
      void* value = change.value.emplace(type, world.get(entity, type)).data();
      ORRERY_TRY_ASSIGN(const Value fields, with_asset_paths(world, type, member.value));
      ORRERY_TRY(from_value(type, value, fields, read_entity));
      if (const Result<> loaded = load_assets(world, type, value); !loaded) {
        return fail(loaded.error()).at_line(change.line);
      }
    }
  }
  ORRERY_TRY(removes ? check_removals(world, entity, changes) : Result<>());
  // By name, so that the order of a file's keys does not decide the order of the hooks.
  std::ranges::sort(changes, {}, [](const Change& change) -> const std::string& {
    return change.component->type->name;
  });
  const bool was_placed = world.has<Transform>(entity);
  for (const Change& change : changes) {
    if (!world.alive(entity)) {
      break;
    }
    if (!change.value) {
      remove_component(world, entity, *change.component);
    } else if (const Result<> stored =
                   store_loaded(world, entity, *change.component, change.value->data());
               !stored) {
      return fail(stored.error()).at_line(change.line);
    }
  }
  // No hook runs for a Transform that goes, or that comes because another component needs it.
  if (world.has<Transform>(entity) != was_placed) {
    refresh_world_transform(world, entity);
  }
  return {};
}

}  // namespace

Entity spawn_entity(World& world, Identity identity, std::span<const Type* const> types) {
  std::uint64_t& chain = world.edit_resource<IdChain>().hash;
  if (identity.id.empty()) {
    identity.id = to_hex(hash_text(identity.name.view(), chain));
  }
  chain = hash_text(identity.id.view(), chain);
  std::vector<const Type*> all = {&type_of<Identity>(), &type_of<Hierarchy>()};
  all.append_range(types);
  const Entity entity = world.spawn_with(all);
  *world.edit<Identity>(entity) = std::move(identity);
  return entity;
}

Result<std::vector<const Type*>> component_types(const Schema& schema, const Value& components) {
  ORRERY_TRY(check_is_object(components));
  std::vector<const Type*> types;
  for (const Member& member : components.members()) {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, settable(schema, member));
    if (!member.value.is_null()) {
      types.push_back(component->type);
    }
  }
  return types;
}

Result<> set_components(World& world, Entity entity, const Value& components,
                        EntityReader read_entity) {
  ORRERY_TRY(check_is_object(components));
  // The others are overrides of what the prefab gives, so it goes first.
  if (const Value& prefab = components["Prefab"];
      !prefab.is_null() && components.members().size() > 1) {
    Value others = components;
    others.erase("Prefab");
    ORRERY_TRY(component_types(world.schema(), others));
    ORRERY_TRY(set_components(world, entity, Value::object({{"Prefab", prefab}}), read_entity));
    return world.alive(entity) ? set_components(world, entity, others, read_entity) : Result<>();
  }
  const auto* unread = world.get<detail::Unread>(entity);
  if (unread == nullptr) {
    return merge_components(world, entity, components, read_entity);
  }
  Value still_unread = unread->entry;
  ORRERY_TRY(merge_components(world, entity, detail::mend_unread(world, still_unread, components),
                              read_entity));
  if (still_unread == Value::object()) {
    world.remove<detail::Unread>(entity);
  } else if (world.alive(entity)) {
    world.add(entity, detail::Unread{still_unread});
  }
  return {};
}

Result<> set_components(World& world, Entity entity, const Value& components) {
  return set_components(world, entity, components,
                        [&](const Value& reference) { return find_entity(world, reference); });
}

Result<> store_component(World& world, Entity entity, const ComponentInfo& component,
                         const void* value) {
  ORRERY_TRY(load_assets(world, *component.type, value));
  return store_loaded(world, entity, component, value);
}

Result<> load_assets(const WorldView& world) {
  for (const Entity entity : world.entities()) {
    for (const Type* type : world.components_of(entity)) {
      if (const Result<> loaded = load_assets(world, *type, world.get(entity, *type)); !loaded) {
        return fail(loaded.error()).within(entity_label(world, entity));
      }
    }
  }
  return {};
}

std::vector<Error> drop_lost_assets(World& world) {
  std::vector<Error> lost;
  for (const Entity entity : world.entities()) {
    // A hook may have taken an entity or a component along with the last one.
    const auto types =
        world.alive(entity) ? world.components_of(entity) : std::vector<const Type*>();
    for (const Type* type : types) {
      const void* value = world.get(entity, *type);
      const Result<> loaded = value != nullptr ? load_assets(world, *type, value) : Result<>();
      if (!loaded &&
          (loaded.error().code == "missing_file" || loaded.error().code == "unknown_mesh")) {
        remove_with_needers(world, entity, *type);
        if (!std::ranges::contains(lost, loaded.error().message, &Error::message)) {
          lost.push_back(loaded.error());
        }
      }
    }
  }
  return lost;
}

Value components_value(const WorldView& world, Entity entity, EntityWriter write_entity) {
  std::vector<Member> members;
  for (const Type* type : world.components_of(entity)) {
    if (!world.schema().component(*type).derived) {
      members.push_back({type->name, to_value(*type, world.get(entity, *type), write_entity)});
    }
  }
  return Value::object(std::move(members));
}

Value entity_value(const WorldView& world, Entity entity) {
  const auto* found = world.get<Identity>(entity);
  const Identity identity = found != nullptr ? *found : Identity();
  Value value = Value::object({{"entity", entity},
                               {"id", identity.id},
                               {"name", identity.name},
                               {"parent", parent_of(world, entity)}});
  if (const auto* placed = world.get<WorldTransform>(entity)) {
    value.set("world_position", to_value(placed->matrix.origin));
  }
  value.set("components", components_value(world, entity));
  if (const auto* unread = world.get<detail::Unread>(entity)) {
    value.set("unread", unread->entry);
  }
  return value;
}

void describe(Describer<Expansion::Part>& type) {
  type.name("ExpansionPart", "An entity that was made from an asset, as it was made.");
  type.field("key", &Expansion::Part::key, "What it is called among its owner's overrides.");
  type.field("entity", &Expansion::Part::entity, "Its handle.");
  type.field("name", &Expansion::Part::name, "The name it was given.");
  type.field("parent", &Expansion::Part::parent, "The parent it was given.");
  type.field("components", &Expansion::Part::components, "The components it was given.");
}

void describe(Describer<Expansion>& type) {
  type.name("Expansion", "The entities that were made from an asset for this one.");
  type.field("parts", &Expansion::parts, "Parents come before their children.");
}

std::uint64_t detail::exchange_id_chain(World& world, std::uint64_t chain) {
  return std::exchange(world.edit_resource<IdChain>().hash, chain);
}

void detail::register_editing(Registry& registry) {
  registry.add_component<Unread>().sent_to(Audience::nobody).is_derived();
  registry.add_resource<UnreadScene>();
  registry.add_resource<IdChain>();
  registry.add_component<Expansion>().is_derived().on_remove([](World& world, Entity owner) {
    for (const Expansion::Part& part : SharedArray(world.get<Expansion>(owner)->parts)) {
      world.despawn(part.entity);
    }
  });
}

}  // namespace orrery
