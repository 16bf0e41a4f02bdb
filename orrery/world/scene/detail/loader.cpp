#include <orrery/base/core/hash.hpp>
#include <orrery/world/commands/settling.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/loader.hpp>
#include <orrery/world/scene/detail/unread.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::detail {
namespace {

Error unknown_key(std::string_view what, std::string_view key,
                  std::span<const std::string_view> known) {
  return fail("unknown_field", "{} has no field '{}'", what, key).hint(suggest(key, known)).error();
}

Error not_an_object(std::string_view what, const Value& value, std::string_view example) {
  return fail("wrong_type", "{} must be an object, not {}", what, value.describe())
      .hint(format_text("Write it like {}.", example))
      .error();
}

constexpr std::string_view entry_example = R"({"name": "Crate", "components": {"Transform": {}}})";

}  // namespace

SceneLoader::SceneLoader(World& world, Entity owner)
    : world_(world), owner_(owner), prefix_(owner ? part_prefix(world, owner) : "") {}

Result<Value> SceneLoader::load(const Value& scene) {
  static constexpr std::string_view keys[] = {"entities", "assets"};
  if (!scene["entities"].is_array()) {
    return fail("wrong_type", "entities must be an array, not {}", scene["entities"].describe())
        .hint(R"(An empty scene has "entities": [].)")
        .at_line(std::max(scene["entities"].line(), scene.line()));
  }
  Value rest = Value::object();
  for (const auto& [key, value] : scene.members()) {
    if (!std::ranges::contains(keys, key.view())) {
      note_unknown(unknown_key("a scene", key.view(), keys), value.line());
      rest.set(key.view(), value);
    }
  }
  const Value moved = follow_asset_ids(world_, scene);
  const std::span<const Value> entries = moved["entities"].items();
  for (const Value& entry : entries) {
    remember_id(entry["id"].as_shared_string(), {});
  }
  for (const Value& entry : entries) {
    add(entry);
  }
  finish();
  if (!faults_.empty() && scene["assets"].is_array()) {
    rest.set("assets", scene["assets"]);
  }
  return rest;
}

void SceneLoader::carry(Entity entity) {
  carried_.push_back(entity);
}

Entity SceneLoader::add(const Value& entry, std::string_view key) {
  enter(entry);
  const SharedString id = claim_id(entry, key);
  // A prefab comes first, and decides for itself what the entity starts with.
  const auto types = entry["components"].find("Prefab") == nullptr
                         ? component_types(world_.schema(), entry["components"])
                         : std::vector<const Type*>();
  const bool keeps_id = !free_ids_ || free_ids_->contains(id.view());
  const Entity entity = spawn({keeps_id ? id : SharedString(), entry["name"].as_shared_string()},
                              types ? *types : std::span<const Type* const>());
  if (!id.empty()) {
    remember_id(entry["id"].as_shared_string(), entity);
  }
  if (entry.is_object()) {
    fill_one(entity, entry, false);
  } else {
    note(not_an_object("an entity", entry, entry_example), entry.line());
    world_.add(entity, Unread{entry});
  }
  return entity;
}

void SceneLoader::add(Identity identity, const SharedString& parent,
                      std::span<ReadComponent> components) {
  place_ = {.number = place_.number + 1};
  const SharedString id = identity.id;
  if (const Entity* other = written_.find(id.view()); other != nullptr && *other) {
    note(fail("duplicate_id", "another entity has its id").hint("Remove one.").error(), 0);
    return;
  }
  // By name, as set_components runs their hooks.
  std::ranges::sort(components, {}, [](const ReadComponent& read) -> const std::string& {
    return read.component->type->name;
  });
  types_.clear();
  for (const ReadComponent& read : components) {
    types_.push_back(read.component->type);
  }
  const Entity entity = spawn(std::move(identity), types_);
  remember_id(id, entity);
  for (const auto& [component, value] : components) {
    if (const Result<> stored =
            world_.alive(entity) ? store_component(world_, entity, *component, value) : Result<>();
        !stored) {
      note(stored.error(), 0);
    }
  }
  if (!parent.empty()) {
    links_.push_back({.entity = entity, .parent = parent, .place = place_});
  }
}

Entity SceneLoader::spawn(Identity identity, std::span<const Type* const> types) {
  const bool is_dealt = identity.id.empty();
  const Entity entity = made_.emplace_back(spawn_entity(world_, std::move(identity), types));
  if (is_dealt) {
    // An entity added by hand, above saved ones, can be dealt an id that one of them has.
    SharedString& id = world_.edit<Identity>(entity)->id;
    while (written_.find(id.view()) != nullptr) {
      id = to_hex(hash_text(id.view()));
    }
    written_.set(id, entity);
  }
  return entity;
}

void SceneLoader::enter(const Value& entry) {
  const Value& name = entry["name"];
  place_ = {(name.as_string().empty() ? entry["id"] : name).as_shared_string(), place_.number + 1,
            entry.line()};
}

void SceneLoader::remember_id(const SharedString& id, Entity entity) {
  if (!id.empty()) {
    written_.set(id, entity);
  }
}

SharedString SceneLoader::claim_id(const Value& entry, std::string_view key) {
  const Value& id = entry["id"];
  if (id.as_string().empty()) {
    return key.empty() ? SharedString() : prefix_ + std::string(key);
  }
  if (const Entity* other = written_.find(id.as_string()); other != nullptr && *other) {
    note(fail("duplicate_id", "another entity has the id {}", id.describe())
             .hint("Remove the id from the copy.")
             .error(),
         id.line());
    return {};
  }
  return owner_ ? prefix_ + std::string(id.as_string()) : id.as_shared_string();
}

void SceneLoader::fill(Entity entity, const Value& entry) {
  enter(entry);
  remember_id(entry["id"].as_shared_string(), entity);
  made_.push_back(entity);
  fill_one(entity, entry, false);
}

void SceneLoader::fill_one(Entity entity, const Value& entry, bool is_override) {
  check_keys(entity, entry, is_override);
  const Value& components = entry["components"];
  if (Value later = fill_components(entity, components, is_override); !later.is_null()) {
    links_.push_back({entity, entry["parent"], std::move(later), components, place_});
  } else if (entry["parent"].is_string()) {
    links_.push_back({.entity = entity, .parent = entry["parent"], .place = place_});
  }
  if (const Value& overrides = entry["overrides"]; overrides.is_object() && !is_override) {
    override_parts(entity, overrides);
  }
}

void SceneLoader::check_keys(Entity entity, const Value& entry, bool is_override) {
  static constexpr std::string_view all[] = {"name", "parent", "components", "id", "overrides"};
  const std::span known = std::span(all).first(is_override ? 3 : 5);
  for (const auto& [name, value] : entry.members()) {
    const std::string_view key = name.view();
    const bool is_group = key == "components" || key == "overrides";
    if (!std::ranges::contains(known, key)) {
      note_unknown(unknown_key(is_override ? "an override" : "an entity", key, known),
                   value.line());
    } else if (value.is_null() || (is_group ? value.is_object() : value.is_string())) {
      continue;
    } else if (is_group) {
      note(not_an_object(key, value,
                         key == "components" ? R"({"Transform": {"position": [0, 1, 0]}})"
                                             : R"({"2": {"components": {...}}})"),
           value.line());
    } else {
      note(fail("wrong_type", "{} must be a string, not {}", key, value.describe())
               .hint("Put it in quotes.")
               .error(),
           value.line());
    }
    keep_unread(world_, entity, "", key, value);
  }
}

Value SceneLoader::fill_components(Entity entity, const Value& components, bool is_override) {
  if (!components.is_object()) {
    return {};
  }
  bool has_references = false;
  const Result<> set = set_components(world_, entity, components, [&](const Value&) {
    has_references = true;
    return Result<Entity>();
  });
  if (!set) {
    return fill_one_by_one(entity, components, is_override);
  }
  return has_references ? components : Value();
}

Value SceneLoader::fill_one_by_one(Entity entity, const Value& components, bool is_override) {
  std::vector<Member> members(components.members().begin(), components.members().end());
  std::ranges::stable_partition(members,
                                [](const Member& member) { return member.key == "Prefab"; });
  Value with_references = Value::object();
  Value kept = Value::object();
  for (const auto& [name, given] : members) {
    const Result<const ComponentInfo*> component = world_.schema().component(name.view());
    if (!component) {
      note_unknown(component.error(), given.line());
      kept.set(name.view(), given);
      continue;
    }
    const Type& type = *(*component)->type;
    Value known = given;
    Value unknown = Value::object();
    for (const auto& [key, value] : given.members()) {
      if (const Result<const Field*> field = type.field(key.view()); !field) {
        note_unknown(field.error(), value.line());
        unknown.set(key.view(), value);
        known.erase(key.view());
      }
    }
    const Result<> set =
        set_components(world_, entity, Value::object({{name, known}}), [&](const Value&) {
          with_references.set(name.view(), known);
          return Result<Entity>();
        });
    if (!set) {
      note(set.error(), given.line());
      with_references.erase(name.view());
      // The default that it was spawned with would be a collider, or a mesh, that nobody asked for.
      if (entity != owner_ && !is_override && !world_.has<Instance>(entity)) {
        std::ignore = set_components(world_, entity, Value::object({{name, {}}}));
      }
    }
    if (!set || !unknown.members().empty()) {
      kept.set(name.view(), set ? unknown : given);
    }
  }
  for (const auto& [name, value] : kept.members()) {
    keep_unread(world_, entity, "components", name.view(), value);
  }
  return with_references.members().empty() ? Value() : with_references;
}

void SceneLoader::override_parts(Entity owner, const Value& overrides) {
  for (const auto& [key, changes] : overrides.members()) {
    const Entity part = find_part(world_, owner, key.view());
    if (!part || !(changes.is_null() || changes.is_object())) {
      note(part ? not_an_object("an override", changes, entry_example)
                : fail("unknown_entity", "its model or prefab has no part '{}' to override",
                       key.view())
                      .hint("The file has changed since the scene was saved. Remove this override, "
                            "or restore the part.")
                      .error(),
           changes.line(), static_cast<bool>(part));
      keep_unread(world_, owner, "overrides", key.view(), changes);
    } else if (changes.is_null()) {
      doomed_.push_back(part);
    } else {
      if (changes["name"].is_string()) {
        world_.edit<Identity>(part)->name = changes["name"].as_shared_string();
      }
      // Its old link could make a cycle with another's new one.
      std::ignore = changes.find("parent") != nullptr ? set_parent(world_, part, {}) : Result<>();
      fill_one(part, changes, true);
    }
  }
}

void SceneLoader::finish() {
  if (!carried_.empty()) {
    index();
  }
  for (const Link& pending : links_) {
    place_ = pending.place;
    if (world_.alive(pending.entity)) {
      link(pending);
    }
  }
  place_ = {};
  // Last, because an entity may have been moved out from under a part that is despawned.
  world_.despawn_many(doomed_);
  if (const Result<> reported = world_.take_reported(); !reported) {
    note(reported.error(), 0);
  }
  // A prefab is a part of some larger change.
  if (const Result<> settled = owner_ ? Result<>() : settle(world_); !settled) {
    note(settled.error(), 0);
  }
}

void SceneLoader::link(const Link& pending) {
  const Entity entity = pending.entity;
  if (const Value& parent = pending.parent; parent.is_string()) {
    if (const Result<> linked =
            find(parent).and_then([&](Entity found) { return set_parent(world_, entity, found); });
        !linked) {
      note(fail(linked.error()).within("parent").error(), parent.line());
      keep_unread(world_, entity, "", "parent", parent);
    }
  }
  for (const auto& [name, fields] : pending.components.members()) {
    const Result<> set = set_components(world_, entity, Value::object({{name, fields}}),
                                        [&](const Value& reference) { return find(reference); });
    if (!set) {
      note(set.error(), fields.line());
      keep_unread(world_, entity, "components", name.view(), pending.unread[name.view()]);
    }
  }
}

Result<Entity> SceneLoader::find(const Value& reference) {
  const std::string_view text = reference.as_string();
  if (const Entity* found = written_.find(text);
      found != nullptr && carried_.empty() && world_.alive(*found)) {
    return *found;
  }
  if (free_ids_) {
    return find_pasted(reference);
  }
  index();
  const auto named = by_name_.find(std::string(text));
  if (const auto found = by_id_.find(prefix_ + std::string(text)); found != by_id_.end()) {
    return found->second;
  }
  if (named != by_name_.end() && world_.alive(named->second) && !text.empty()) {
    return named->second;
  }
  if (parse_entity(text) || reference.is_entity()) {
    return fail("unknown_entity", "'{}' is a handle, which lasts only for one run", text)
        .hint("In a file, give the entity's id or name.");
  }
  if (owner_) {
    return fail(named != by_name_.end() ? "ambiguous_name" : "unknown_entity",
                "this file has no one entity with the name or id '{}'", text)
        .hint("A prefab or an added scene can refer only to its own entities.");
  }
  return find_entity(world_, reference);
}

Entity SceneLoader::find_pasted(const Value& reference) {
  const std::string_view text = reference.as_string();
  for (std::size_t end = text.find('/'); end < text.size(); end = text.find('/', end + 1)) {
    if (const Entity* owner = written_.find(text.substr(0, end)); owner != nullptr) {
      return find_part(world_, *owner, text.substr(end + 1));
    }
  }
  index();
  const auto named = by_name_.find(std::string(text));
  return named != by_name_.end() && world_.alive(named->second)
             ? named->second
             : find_entity(world_, reference).value_or(Entity());
}

void SceneLoader::index() {
  if (std::exchange(indexed_, true)) {
    return;
  }
  const auto remember = [&](Entity entity) {
    const auto* identity = world_.get<Identity>(entity);
    if (identity == nullptr) {
      return;
    }
    const auto [same, fresh] = by_id_.emplace(identity->id.view(), entity);
    if (!fresh && same->second != entity && !carried_.empty()) {
      doomed_.push_back(entity);
    } else if (const auto named = by_name_.emplace(identity->name.view(), entity).first;
               named->second != entity) {
      named->second = {};
    }
  };
  std::ranges::for_each(carried_, remember);
  for (const Entity entity : made_) {
    remember(entity);
    visit_parts(world_, entity,
                [&](std::string_view, const Expansion::Part& part) { remember(part.entity); });
  }
}

Result<> SceneLoader::first_grave_fault() const {
  const auto found = std::ranges::find(faults_, true, &SceneFault::grave);
  return found != faults_.end() ? fail(found->error) : Result<>();
}

void SceneLoader::note(const Error& error, int line, bool grave) {
  Failure failure = fail(error);
  if (const std::string_view label = place_.label.view(); place_.number > 0) {
    failure =
        std::move(failure).within(label.empty() ? format_text("entity number {}", place_.number)
                                                : format_text("entity '{}'", label));
  }
  faults_.push_back({std::move(failure).at_line(line != 0 ? line : place_.line).error(), grave});
}

void SceneLoader::note_unknown(const Error& error, int line) {
  note(error, line, error.hint.starts_with("Did you mean"));
}

}  // namespace orrery::detail
