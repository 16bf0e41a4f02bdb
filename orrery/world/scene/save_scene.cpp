#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery {
namespace {

/// What set_components must be given to turn `made` into `now`.
Value changed_components(const Value& made, const Value& now) {
  Value changes = Value::object();
  for (const Member& component : now.members()) {
    const Value* original = made.find(component.key.view());
    Value fields = Value::object();
    for (const Member& field : component.value.members()) {
      if (original == nullptr || (*original)[field.key.view()] != field.value) {
        fields.set(field.key.view(), field.value);
      }
    }
    if (original == nullptr || !fields.members().empty()) {
      changes.set(component.key.view(), fields);
    }
  }
  for (const Member& component : made.members()) {
    if (now.find(component.key.view()) == nullptr) {
      changes.set(component.key.view(), {});
    }
  }
  return changes;
}

class Saver {
 public:
  explicit Saver(const WorldView& world) : world_(world) {
    Query<const Expansion>(world).each([&](const Expansion& expansion) {
      for (const Expansion::Part& part : expansion.parts) {
        parts_.push_back(part.entity);
      }
    });
    std::ranges::sort(parts_);
  }

  [[nodiscard]] Value entities() const {
    std::vector<Value> entries;
    for (const Entity entity : world_.entities()) {
      if (!std::ranges::binary_search(parts_, entity)) {
        entries.push_back(entry(entity));
      }
    }
    return Value::array(std::move(entries));
  }

 private:
  /// Null for an entity that is gone.
  [[nodiscard]] Value id_of(Entity entity) const {
    const auto* identity = world_.get<Identity>(entity);
    if (identity != nullptr && !identity->id.empty()) {
      return identity->id;
    }
    return world_.alive(entity)
               ? Value(to_hex(hash_combine(hash_combine(entity.bits(), world_.tick()),
                                           world_.entity_count())))
               : Value();
  }

  [[nodiscard]] Value components_of(Entity entity) const {
    return components_value(world_, entity, [&](Entity other) { return id_of(other); });
  }

  [[nodiscard]] Value entry(Entity entity) const {
    Value value = Value::object({{"id", id_of(entity)}});
    if (const auto* identity = world_.get<Identity>(entity);
        identity != nullptr && !identity->name.empty()) {
      value.set("name", identity->name);
    }
    if (const Entity parent = parent_of(world_, entity)) {
      value.set("parent", id_of(parent));
    }
    value.set("components", components_of(entity));
    std::vector<Member> overrides;
    add_overrides(entity, "", overrides);
    if (!overrides.empty()) {
      value.set("overrides", Value::object(std::move(overrides)));
    }
    return value;
  }

  /// A part can have parts of its own, whose keys then start with its key.
  void add_overrides(Entity owner, std::string_view prefix, std::vector<Member>& overrides) const {
    const auto* expansion = world_.get<Expansion>(owner);
    for (const Expansion::Part& part :
         expansion != nullptr ? expansion->parts.view() : std::span<const Expansion::Part>()) {
      const std::string key = format_text("{}{}", prefix, part.key.view());
      if (const Value changes = changes_to(part); changes != Value::object()) {
        overrides.push_back({key, changes});
      }
      add_overrides(part.entity, key + "/", overrides);
    }
  }

  [[nodiscard]] Value changes_to(const Expansion::Part& part) const {
    if (!world_.alive(part.entity)) {
      return {};
    }
    Value changes = Value::object();
    if (const SharedString& name = world_.get<Identity>(part.entity)->name; name != part.name) {
      changes.set("name", name);
    }
    if (const Entity parent = parent_of(world_, part.entity); parent != part.parent) {
      changes.set("parent", id_of(parent));
    }
    if (const Value components = changed_components(part.components, components_of(part.entity));
        !components.members().empty()) {
      changes.set("components", components);
    }
    return changes;
  }

  const WorldView& world_;
  std::vector<Entity> parts_;
};

}  // namespace

Value save_scene(const WorldView& world) {
  return Value::object({{"entities", Saver(world).entities()}});
}

}  // namespace orrery
