#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/scene_file.hpp>

#include <algorithm>

namespace orrery {
namespace {

using detail::Instance;

template <class Holder>
const Value* made_by(const WorldView& world, Entity owner, Entity entity) {
  const auto* holder = world.get<Holder>(owner);
  if (holder == nullptr) {
    return nullptr;
  }
  const auto part = std::ranges::find(holder->parts, entity, &Expansion::Part::entity);
  return part != holder->parts.end() ? &part->components : nullptr;
}

/// Merges objects down to `depth` levels. A null stays only if `keeps_null`, where what is merged
/// into overrides something in turn.
Value merged(Value base, const Value& changes, int depth, bool keeps_null) {
  if (depth == 0 || !base.is_object() || !changes.is_object()) {
    return changes;
  }
  for (const auto& [key, value] : changes.members()) {
    if (value.is_null() && !keeps_null) {
      base.erase(key.view());
    } else {
      base.set(key.view(), merged(base[key.view()], value, depth - 1, keeps_null));
    }
  }
  return base;
}

/// An entry, its components, their fields, and the keys of a field such as Script.state.
constexpr int entry_depth = 4;

/// Turns the overrides of one instance into changes to the entries of its prefab.
class Applier {
 public:
  Applier(const WorldView& world, Entity instance, const Value& prefab)
      : world_(world),
        instance_(instance),
        entries_(std::from_range, prefab["entities"].items()),
        keys_(detail::part_keys(entries_)),
        prefix_(detail::part_prefix(world, instance)) {
    // Entries go by these keys in every scene, so giving them as ids moves nothing.
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].is_object()) {
        entries_[i] = merged(Value::object({{"id", {}}}), entries_[i], 1, true);
        entries_[i].set("id", keys_[i]);
      }
      root_ = entries_[i]["parent"].is_null() ? i : root_;
    }
  }

  Result<Value> apply() {
    const auto write = [&](Entity entity) { return reference_to(entity); };
    const Value own = detail::own_overrides(world_, instance_, write);
    change(root_, Value::object({{"components", own}}));
    std::vector<std::string> removed;
    for (const Value parts = detail::save_overrides(world_, instance_, write);
         const auto& [name, changes] : parts.members()) {
      const std::string_view key = name.view();
      const auto [index, rest] = place_of(key);
      if (!rest.empty()) {
        Value inner = entries_[index]["overrides"];
        inner = inner.is_object() ? inner : Value::object();
        inner.set(rest, merged(inner[rest], changes, entry_depth, true));
        entries_[index].set("overrides", inner);
      } else if (changes.is_null()) {
        removed.emplace_back(key);
      } else {
        change(index, changes);
      }
    }
    if (outsider_) {
      return fail("invalid_prefab", "an override refers to {}, which is not part of the prefab",
                  entity_label(world_, outsider_))
          .hint("Revert that field, or put the entity into the prefab.");
    }
    std::erase_if(entries_, [&](const Value& entry) {
      return std::ranges::contains(removed, entry["id"].as_string());
    });
    return Value::array(entries_);
  }

 private:
  Value reference_to(Entity entity) {
    const auto* identity = world_.get<Identity>(entity);
    if (entity == instance_) {
      return keys_[root_];
    }
    if (identity != nullptr && identity->id.view().starts_with(prefix_)) {
      return identity->id.view().substr(prefix_.size());
    }
    outsider_ = world_.alive(entity) ? entity : outsider_;
    return {};
  }

  /// The entry that a part is, or that made it, and then its key among that entry's overrides.
  [[nodiscard]] std::pair<std::size_t, std::string_view> place_of(std::string_view key) const {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const std::size_t length = keys_[i].size();
      if (i != root_ && key.starts_with(keys_[i]) && (key.size() == length || key[length] == '/')) {
        return {i, key.substr(std::min(length + 1, key.size()))};
      }
    }
    return {root_, key};
  }

  void change(std::size_t index, const Value& changes) {
    const bool inherits = entries_[index]["components"].find("Prefab") != nullptr;
    entries_[index] = merged(entries_[index], changes, entry_depth, inherits);
    if (index != root_ && entries_[index]["parent"].is_null()) {
      entries_[index].set("parent", keys_[root_]);
    }
  }

  const WorldView& world_;
  Entity instance_;
  std::vector<Value> entries_;
  std::vector<std::string> keys_;
  std::string prefix_;
  std::size_t root_ = 0;
  Entity outsider_;
};

}  // namespace

Origin origin_of(const WorldView& world, Entity entity) {
  Origin origin;
  if (const auto* instance = world.get<Instance>(entity)) {
    origin = {entity, instance->components};
  }
  Entity part = entity;
  for (Entity above = parent_of(world, entity); above; above = parent_of(world, above)) {
    const Value* made = made_by<Expansion>(world, above, part);
    made = made != nullptr ? made : made_by<Instance>(world, above, part);
    if (made != nullptr) {
      origin = {above, part == entity ? *made : origin.components};
      part = above;
    }
  }
  return origin;
}

Result<> detail::check_is_instance(const WorldView& world, Entity entity) {
  if (!world.has<Instance>(entity)) {
    return fail("not_an_instance", "{} is not an instance of a prefab", entity_label(world, entity))
        .hint("Give the entity that has the Prefab component.");
  }
  if (const Entity owner = origin_of(world, entity).owner; owner != entity) {
    return fail("not_an_instance", "{} is a part of {}", entity_label(world, entity),
                entity_label(world, owner))
        .hint("Give the outer instance.");
  }
  return {};
}

Value detail::own_overrides(const WorldView& world, Entity instance, EntityWriter write_entity) {
  Value own =
      changed_components(world, instance, world.get<Instance>(instance)->components, write_entity);
  own.erase("Prefab");
  if (Value place = own["Transform"]; place.is_object()) {
    place.erase("position");
    place.erase("rotation");
    place.members().empty() ? own.erase("Transform") : own.set("Transform", place);
  }
  return own;
}

Result<Value> overrides_of(const WorldView& world, Entity instance) {
  ORRERY_TRY(detail::check_is_instance(world, instance));
  return Value::object({{"components", detail::own_overrides(world, instance, write_handle)},
                        {"overrides", detail::save_overrides(world, instance, write_handle)}});
}

Result<Value> with_overrides(const WorldView& world, Entity instance, Value prefab) {
  ORRERY_TRY(detail::check_is_instance(world, instance));
  ORRERY_TRY(prefab_root(prefab));
  ORRERY_TRY_ASSIGN(Value entries, Applier(world, instance, prefab).apply());
  prefab.set("entities", std::move(entries));
  return prefab;
}

}  // namespace orrery
