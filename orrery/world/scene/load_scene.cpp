#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/scene_file.hpp>

#include <unordered_map>
#include <unordered_set>

namespace orrery {
namespace {

Result<> check_keys(const Value& object, std::string_view what,
                    std::span<const std::string_view> known) {
  if (!object.is_object()) {
    return fail("wrong_type", "{} must be an object, not {}", what, object.describe())
        .hint(R"(Write it like {"name": "Crate", "components": {"Transform": {}}}.)")
        .at_line(object.line());
  }
  for (const Member& member : object.members()) {
    if (!std::ranges::contains(known, member.key.view())) {
      return fail("unknown_field", "{} has no field '{}'", what, member.key.view())
          .hint(suggest(member.key.view(), known))
          .at_line(member.value.line());
    }
  }
  for (const std::string_view key : {"id", "name", "parent"}) {
    if (!object[key].is_null() && !object[key].is_string()) {
      return fail("wrong_type", "{} must be a string, not {}", key, object[key].describe())
          .hint("Put it in quotes.")
          .at_line(object[key].line());
    }
  }
  return {};
}

/// Entities are made in the file's order, just as a run of entity.spawn commands would make them,
/// and linked to each other once all exist.
class Loader {
 public:
  explicit Loader(World& world) : world_(world) {}

  Result<> load(std::span<const Value> entries) {
    std::vector<Loaded> loaded(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Value& id = entries[i]["id"];
      if (!id.as_string().empty() && !written_ids_.insert(id.as_string()).second) {
        return in_entry(entries[i], i, duplicate_id(id));
      }
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
      ORRERY_TRY(in_entry(entries[i], i, spawn(entries[i], loaded[i])));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
      ORRERY_TRY(in_entry(entries[i], i, link(entries[i], loaded[i])));
    }
    // Last, because an entity may have been moved out from under a part that is despawned.
    world_.despawn_many(removed_parts_);
    return world_.take_reported();
  }

 private:
  struct Loaded {
    Entity entity;
    bool has_references = false;
    std::vector<std::pair<Entity, const Value*>> overridden;
  };

  static Result<> in_entry(const Value& entry, std::size_t number, const Result<>& result) {
    if (result) {
      return {};
    }
    const std::string_view label =
        entry[entry["name"].as_string().empty() ? "id" : "name"].as_string();
    return fail(result.error())
        .within(label.empty() ? format_text("entity number {}", number + 1)
                              : format_text("entity '{}'", label))
        .at_line(entry.line());
  }

  static Failure duplicate_id(const Value& id) {
    return fail("duplicate_id", "another entity has the id {}", id.describe())
        .hint("Remove the id from the copy.")
        .at_line(id.line());
  }

  Result<> spawn(const Value& entry, Loaded& loaded) {
    static constexpr std::string_view keys[] = {"id", "name", "parent", "components", "overrides"};
    ORRERY_TRY(check_keys(entry, "an entity", keys));
    ORRERY_TRY_ASSIGN(const auto types, component_types(world_.schema(), entry["components"]));
    loaded.entity = spawn_entity(
        world_, {entry["id"].as_shared_string(), entry["name"].as_shared_string()}, types);
    // An entity added by hand, above saved ones, can be dealt an id that one of them has.
    while (entry["id"].as_string().empty() &&
           written_ids_.contains(world_.get<Identity>(loaded.entity)->id.view())) {
      SharedString& id = world_.edit<Identity>(loaded.entity)->id;
      id = to_hex(hash_text(id.view()));
    }
    remember(loaded.entity);
    ORRERY_TRY(fill(loaded.entity, entry, loaded));
    const Value& overrides = entry["overrides"];
    if (!overrides.is_null() && !overrides.is_object()) {
      return fail("wrong_type", "overrides must be an object, not {}", overrides.describe())
          .hint(R"(Write it like {"2": {"components": {...}}}.)")
          .at_line(overrides.line());
    }
    for (const Member& member : overrides.members()) {
      ORRERY_TRY(override_part(member.key.view(), member.value, loaded));
    }
    return {};
  }

  /// Sets the components, with null for each entity that they name.
  Result<> fill(Entity entity, const Value& entry, Loaded& loaded) {
    ORRERY_TRY(set_components(world_, entity, entry["components"], [&](const Value&) {
      loaded.has_references = true;
      return Result<Entity>();
    }));
    remember_parts(entity);
    return {};
  }

  Result<> override_part(std::string_view key, const Value& changes, Loaded& loaded) {
    static constexpr std::string_view keys[] = {"name", "parent", "components"};
    const auto found =
        by_id_.find(format_text("{}/{}", world_.get<Identity>(loaded.entity)->id.view(), key));
    if (found == by_id_.end() || !world_.alive(found->second)) {
      return fail("unknown_entity", "its model has no node '{}' to override", key)
          .hint(
              "The model has changed since the scene was saved. Remove this override, or restore "
              "the model.")
          .at_line(changes.line());
    }
    const Entity part = found->second;
    if (changes.is_null()) {
      removed_parts_.push_back(part);
      return {};
    }
    ORRERY_TRY(check_keys(changes, "an override", keys));
    if (changes["name"].is_string()) {
      // Both names are left to find_entity, which sees who has them in the end.
      SharedString& name = world_.edit<Identity>(part)->name;
      by_name_[std::string(name.view())] = {};
      name = changes["name"].as_shared_string();
      by_name_[std::string(name.view())] = {};
    }
    // Its old link could make a cycle with another's new one.
    ORRERY_TRY(changes.find("parent") != nullptr ? set_parent(world_, part, {}) : Result<>());
    loaded.overridden.emplace_back(part, &changes);
    return fill(part, changes, loaded);
  }

  Result<> link(const Value& entry, const Loaded& loaded) {
    ORRERY_TRY(apply(loaded.entity, entry, loaded.has_references));
    for (const auto& [part, changes] : loaded.overridden) {
      ORRERY_TRY(world_.alive(part) ? apply(part, *changes, loaded.has_references) : Result<>());
    }
    return {};
  }

  Result<> apply(Entity entity, const Value& entry, bool with_components) {
    if (const Value* parent = entry.find("parent")) {
      const Result<> linked =
          (parent->is_null() ? Result<Entity>() : find(*parent)).and_then([&](Entity found) {
            return set_parent(world_, entity, found);
          });
      ORRERY_TRY(linked ? linked : fail(linked.error()).within("parent").at_line(parent->line()));
    }
    return with_components ? set_components(world_, entity, entry["components"],
                                            [&](const Value& reference) { return find(reference); })
                           : Result<>();
  }

  void remember(Entity entity) {
    const Identity& identity = *world_.get<Identity>(entity);
    by_id_.emplace(identity.id.view(), entity);
    if (const auto [named, fresh] = by_name_.emplace(identity.name.view(), entity); !fresh) {
      named->second = {};
    }
  }

  void remember_parts(Entity owner) {
    if (const auto* expansion = world_.get<Expansion>(owner)) {
      for (const Expansion::Part& part : expansion->parts) {
        remember(part.entity);
      }
    }
  }

  Result<Entity> find(const Value& reference) const {
    const std::string text(reference.as_string());
    for (const auto* table : {&by_id_, &by_name_}) {
      if (const auto found = table->find(text);
          found != table->end() && found->second && !text.empty() && world_.alive(found->second)) {
        return found->second;
      }
    }
    if (parse_entity(text)) {
      return fail("unknown_entity", "'{}' is a handle, which lasts only for one run", text)
          .hint("In a file, give the entity's id or name.");
    }
    return find_entity(world_, reference);
  }

  World& world_;
  std::unordered_set<std::string_view> written_ids_;
  std::unordered_map<std::string, Entity> by_id_;
  std::unordered_map<std::string, Entity> by_name_;  ///< Null for a name that several have.
  std::vector<Entity> removed_parts_;
};

}  // namespace

Result<> load_scene(World& world, const Value& scene) {
  static constexpr std::string_view keys[] = {"entities"};
  ORRERY_TRY(check_keys(scene, "a scene", keys));
  if (!scene["entities"].is_array()) {
    return fail("wrong_type", "entities must be an array, not {}", scene["entities"].describe())
        .hint(R"(An empty scene has "entities": [].)")
        .at_line(std::max(scene["entities"].line(), scene.line()));
  }
  return Loader(world).load(scene["entities"].items());
}

}  // namespace orrery
