#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/runtime_changes.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/overrides.hpp>

#include <map>

namespace orrery::editor {
namespace {

using ChangeKind = RuntimeChange::Kind;
using IdIndex = std::map<std::string_view, Entity>;

IdIndex index_by_id(const Snapshot& world) {
  IdIndex index;
  Query<const Identity>(world).each(
      [&](Entity entity, const Identity& identity) { index.emplace(identity.id.view(), entity); });
  index.erase("");
  return index;
}

Value lasting_id(const Snapshot& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr ? Value(identity->id) : Value();
}

/// Visits each key that the two objects do not agree on.
void each_difference(const Value& before, const Value& after,
                     FunctionRef<void(std::string_view key)> visit) {
  for (const auto& [key, value] : after.members()) {
    if (before[key.view()] != value) {
      visit(key.view());
    }
  }
  for (const auto& [key, value] : before.members()) {
    if (after.find(key.view()) == nullptr) {
      visit(key.view());
    }
  }
}

class ChangeFinder {
 public:
  ChangeFinder(const Snapshot& scene, const Snapshot& played)
      : scene_(scene), played_(played), before_(index_by_id(scene)), after_(index_by_id(played)) {}

  std::vector<RuntimeChange> find() {
    for (const Entity entity : scene_.entities()) {
      if (const auto* identity = scene_.get<Identity>(entity)) {
        subject_ = {.id = identity->id, .name = identity->name};
        if (const auto now = after_.find(identity->id.view()); now != after_.end()) {
          compare(entity, now->second);
        } else if (stands_alone(scene_, entity, after_)) {
          add(ChangeKind::despawned, {}, {});
        }
      }
    }
    for (const auto& [id, entity] : after_) {
      const Entity owner = before_.contains(id) ? Entity() : origin_of(played_, entity).owner;
      if (!before_.contains(id) && stands_alone(played_, entity, before_) &&
          (!owner || owner == entity)) {
        subject_ = {.id = id, .name = played_.get<Identity>(entity)->name};
        add(ChangeKind::spawned, {}, {});
      }
    }
    return std::move(found_);
  }

 private:
  /// False if its parent came, or went, with it.
  static bool stands_alone(const Snapshot& world, Entity entity, const IdIndex& other) {
    const Value parent = lasting_id(world, parent_of(world, entity));
    return parent.is_null() || other.contains(parent.as_string());
  }

  void add(ChangeKind kind, Value before, Value after) {
    RuntimeChange& change = found_.emplace_back(subject_);
    change.kind = kind;
    change.before = std::move(before);
    change.after = std::move(after);
  }

  void compare(Entity old, Entity now) {
    if (const SharedString& name = played_.get<Identity>(now)->name; name != subject_.name) {
      add(ChangeKind::renamed, subject_.name, name);
    }
    const Value old_parent = lasting_id(scene_, parent_of(scene_, old));
    if (const Value parent = lasting_id(played_, parent_of(played_, now)); parent != old_parent) {
      add(ChangeKind::reparented, old_parent, parent);
    }
    const auto components = [](const Snapshot& world, Entity entity) {
      return components_value(world, entity, [&](Entity it) { return lasting_id(world, it); });
    };
    const Value before = components(scene_, old);
    const Value after = components(played_, now);
    each_difference(before, after, [&](std::string_view name) {
      subject_.component = name;
      subject_.field.clear();
      if (before[name].is_null() || after[name].is_null()) {
        add(ChangeKind::component, before[name], after[name]);
      } else {
        compare_fields(before[name], after[name]);
      }
    });
  }

  void compare_fields(const Value& before, const Value& after) {
    each_difference(before, after, [&](std::string_view name) {
      subject_.field = name;
      if (!before[name].is_object() || !after[name].is_object()) {
        add(ChangeKind::field, before[name], after[name]);
        return;
      }
      each_difference(before[name], after[name], [&](std::string_view key) {
        add(ChangeKind::field, before[name][key], after[name][key]);
        found_.back().key = key;
      });
    });
  }

  const Snapshot& scene_;
  const Snapshot& played_;
  IdIndex before_;
  IdIndex after_;
  RuntimeChange subject_;
  std::vector<RuntimeChange> found_;
};

/// They go in together, so that they can refer to each other.
void add_spawns(std::span<const RuntimeChange> changes, const Snapshot& scene,
                const Snapshot& played, std::vector<Value>& commands) {
  const IdIndex index = index_by_id(played);
  std::vector<Entity> roots;
  std::vector<Value> links;
  for (const RuntimeChange& change : changes) {
    if (change.kind == ChangeKind::spawned) {
      const Entity root = roots.emplace_back(index.at(change.id.view()));
      links.push_back(request(
          "entity.reparent",
          {{"entity", change.id}, {"parent", lasting_id(played, parent_of(played, root))}}));
    }
  }
  if (!roots.empty()) {
    // What the scene already has is no part of the copy, even if the game has put it below one.
    const IdIndex known = index_by_id(scene);
    World pruned(played);
    for (const auto& [id, entity] : index) {
      if (known.contains(id) && parent_of(played, entity) &&
          !known.contains(lasting_id(played, parent_of(played, entity)).as_string())) {
        std::ignore = set_parent(pruned, entity, {});
      }
    }
    commands.push_back(
        request("entity.paste", {{"scene", copy_entities(pruned, roots)}, {"keep_ids", true}}));
    commands.append_range(links);
  }
}

}  // namespace

std::vector<RuntimeChange> runtime_changes(const Snapshot& scene, const Snapshot& played) {
  return ChangeFinder(scene, played).find();
}

std::vector<Value> commands_for(std::span<const RuntimeChange> changes, const Snapshot& scene,
                                const Snapshot& played) {
  std::vector<Value> commands;
  add_spawns(changes, scene, played, commands);
  std::vector<Value> despawns;
  // An entity's fields are set at once, since a rule may hold between two of them.
  std::map<std::string_view, Value> edits;
  for (const RuntimeChange& change : changes) {
    if (change.kind == ChangeKind::despawned) {
      despawns.push_back(request("entity.despawn", {{"entity", change.id}}));
    } else if (change.kind == ChangeKind::renamed) {
      commands.push_back(request("entity.set", {{"entity", change.id}, {"name", change.after}}));
    } else if (change.kind == ChangeKind::reparented) {
      commands.push_back(
          request("entity.reparent", {{"entity", change.id}, {"parent", change.after}}));
    } else if (change.kind != ChangeKind::spawned) {
      std::vector<std::string_view> path = {change.component, change.field, change.key};
      std::erase(path, "");
      Value& components = edits[change.id.view()];
      components = with_member(components, path, change.after);
    }
  }
  for (const auto& [id, components] : edits) {
    commands.push_back(request("entity.set", {{"entity", id}, {"components", components}}));
  }
  commands.append_range(despawns);
  return commands;
}

}  // namespace orrery::editor
