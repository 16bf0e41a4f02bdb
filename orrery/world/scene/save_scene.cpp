#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/unread.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery {
namespace {

class Saver {
 public:
  /// With `dropped`, only `entities` can be referred to.
  Saver(const WorldView& world, std::vector<Entity> entities,
        std::vector<Entity>* dropped = nullptr)
      : world_(world), entities_(std::move(entities)), dropped_(dropped) {
    std::ranges::sort(entities_);
  }

  Saver(const WorldView& world, EntityWriter write_entity)
      : world_(world), write_entity_(write_entity) {}

  /// The `roots`, which are sorted, are written with no parent.
  [[nodiscard]] Value entries(std::span<const Entity> roots = {}) const {
    std::vector<Value> entries;
    for (const Entity entity : in_file_order()) {
      entries.push_back(entry(entity, !std::ranges::binary_search(roots, entity)));
    }
    return Value::array(std::move(entries));
  }

  [[nodiscard]] Value overrides(Entity owner) const {
    std::vector<Member> found;
    detail::visit_parts(world_, owner, [&](std::string_view key, const Expansion::Part& part) {
      if (const Value changes = changes_to(part); changes != Value::object()) {
        found.push_back({key, changes});
      }
    });
    return Value::object(std::move(found));
  }

 private:
  /// By rising index, so that an edit moves nothing else. But a load puts siblings in the order of
  /// the file, so those that were rearranged swap places.
  [[nodiscard]] std::vector<Entity> in_file_order() const {
    std::vector<Entity> parts;
    for (const Entity entity : entities_) {
      detail::visit_parts(world_, entity, [&](std::string_view, const Expansion::Part& part) {
        parts.push_back(part.entity);
      });
    }
    std::ranges::sort(parts);
    std::vector<Entity> own;
    std::ranges::set_difference(entities_, parts, std::back_inserter(own));
    std::vector<Entity> order = own;
    for (const Entity parent : entities_) {
      std::vector<Entity> children = children_of(world_, parent);
      std::erase_if(children,
                    [&](Entity child) { return !std::ranges::binary_search(own, child); });
      std::vector<Entity> places = children;
      std::ranges::sort(places);
      for (std::size_t i = 0; i < places.size(); ++i) {
        order[std::ranges::lower_bound(own, places[i]) - own.begin()] = children[i];
      }
    }
    return order;
  }

  /// Null for an entity that is gone.
  [[nodiscard]] Value id_of(Entity entity) const {
    if (!world_.alive(entity)) {
      return {};
    }
    if (write_entity_) {
      return (*write_entity_)(entity);
    }
    if (dropped_ != nullptr && !std::ranges::binary_search(entities_, entity)) {
      dropped_->push_back(entity);
      return {};
    }
    const auto* identity = world_.get<Identity>(entity);
    if (identity != nullptr && !identity->id.empty()) {
      return identity->id;
    }
    return to_hex(hash_combine(hash_combine(entity.bits(), world_.tick()), world_.entity_count()));
  }

  [[nodiscard]] Value components_of(Entity entity, const Value* made) const {
    const auto write = [&](Entity other) { return id_of(other); };
    return made != nullptr ? detail::changed_components(world_, entity, *made, write)
                           : components_value(world_, entity, write);
  }

  [[nodiscard]] Value completed(Entity entity, const Value& entry) const {
    const auto* unread = world_.get<detail::Unread>(entity);
    return unread != nullptr ? detail::with_unread(entry, unread->entry) : entry;
  }

  [[nodiscard]] Value entry(Entity entity, bool with_parent) const {
    Value value = Value::object({{"id", id_of(entity)}});
    if (const auto* identity = world_.get<Identity>(entity);
        identity != nullptr && !identity->name.empty()) {
      value.set("name", identity->name);
    }
    if (const Entity parent = parent_of(world_, entity); parent && with_parent) {
      value.set("parent", id_of(parent));
    }
    const auto* instance = world_.get<detail::Instance>(entity);
    value.set("components",
              components_of(entity, instance != nullptr ? &instance->components : nullptr));
    if (const Value changes = overrides(entity); !changes.members().empty()) {
      value.set("overrides", changes);
    }
    return completed(entity, value);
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
    if (const Value components = components_of(part.entity, &part.components);
        !components.members().empty()) {
      changes.set("components", components);
    }
    return completed(part.entity, changes);
  }

  const WorldView& world_;
  std::vector<Entity> entities_;
  std::vector<Entity>* dropped_ = nullptr;
  std::optional<EntityWriter> write_entity_;
};

}  // namespace

Value save_scene(const WorldView& world) {
  Value scene = Value::object({{"entities", Saver(world, world.entities()).entries()}});
  for (const auto& [key, value] : world.resource<detail::UnreadScene>().members.members()) {
    scene.set(key.view(), value);
  }
  return scene;
}

Value save_subtree(const WorldView& world, Entity root, std::vector<Entity>& dropped) {
  return Value::object(
      {{"entities", Saver(world, subtree_of(world, root), &dropped).entries({&root, 1})}});
}

Value detail::save_overrides(const WorldView& world, Entity owner) {
  return Saver(world, std::vector<Entity>()).overrides(owner);
}

Value detail::save_overrides(const WorldView& world, Entity owner, EntityWriter write_entity) {
  return Saver(world, write_entity).overrides(owner);
}

Value detail::save_trees(const WorldView& world, std::span<const Entity> roots) {
  std::vector<Entity> all;
  for (const Entity root : roots) {
    all.append_range(subtree_of(world, root));
  }
  std::vector<Entity> sorted(std::from_range, roots);
  std::ranges::sort(sorted);
  return Value::object({{"entities", Saver(world, std::move(all)).entries(sorted)}});
}

}  // namespace orrery
