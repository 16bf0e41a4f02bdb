#pragma once

#include <orrery/world/ecs/detail/storage.hpp>
#include <orrery/world/ecs/resources.hpp>
#include <orrery/world/ecs/schema.hpp>
#include <orrery/world/ecs/services.hpp>

namespace orrery {

/// The reading half of a World, which is all that a Snapshot has.
///
/// In a World, a pointer to a component or resource is good until that type is next written, or an
/// entity or component is added or removed. Copy the value if you need it for longer.
class WorldView {
 public:
  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] const Services& services() const { return *services_; }
  [[nodiscard]] std::uint64_t tick() const { return resource<Clock>().tick; }
  [[nodiscard]] std::size_t entity_count() const { return storage_.entity_count; }

  [[nodiscard]] bool alive(Entity entity) const { return storage_.index.find(entity) != nullptr; }

  /// Null if the entity is gone, or has no T.
  template <class T>
  [[nodiscard]] const T* get(Entity entity) const {
    static_assert(!std::is_empty_v<T>, "a tag has no value: use has()");
    const Cell cell = locate(entity, type_of<T>(), SparseComponent<T>);
    return cell.column != nullptr ? &cell.column->read<T>(cell.row) : nullptr;
  }

  template <class T>
  [[nodiscard]] bool has(Entity entity) const {
    return has(entity, type_of<T>(), SparseComponent<T>);
  }

  template <class T>
  [[nodiscard]] const T& resource() const {
    return storage_.singles[schema_->resource_number(type_of<T>())].template read<T>(0);
  }

  /// The events that are readable now, in the order they were sent. Each system sees each event
  /// exactly once: in the same tick if it was sent before Stage::events and the system runs in that
  /// stage or later, and otherwise in the next.
  template <class T>
  [[nodiscard]] std::span<const T> events() const {
    return storage_.singles[schema_->event_number(type_of<T>())]
        .template read<SharedArray<T>>(0)
        .view();
  }

  // The same, for types that are known only at run time. A tag's value is a pointer to nothing.
  [[nodiscard]] const void* get(Entity entity, const Type& type) const;
  [[nodiscard]] const void* resource(const Type& type) const;
  [[nodiscard]] Items events(const Type& type) const;
  /// Those that are not yet readable.
  [[nodiscard]] Items sent_events(const Type& type) const;
  /// Sorted by name.
  [[nodiscard]] std::vector<const Type*> components_of(Entity entity) const;
  /// Every entity, by rising index.
  [[nodiscard]] std::vector<Entity> entities() const;

  /// For the ECS's own code.
  [[nodiscard]] const detail::Storage& storage() const { return storage_; }

 protected:
  friend class QueryBase;
  friend class World;

  struct Cell {
    const detail::Column* column = nullptr;
    std::uint32_t row = 0;
  };

  WorldView() = default;
  WorldView(const WorldView&) = default;
  WorldView(WorldView&&) = default;
  WorldView& operator=(const WorldView&) = default;
  WorldView& operator=(WorldView&&) = default;
  ~WorldView() = default;

  [[nodiscard, gnu::always_inline]] Cell locate(Entity entity, const Type& type,
                                                bool sparse) const {
    const detail::Location* location = storage_.index.find(entity);
    if (location == nullptr) {
      return {};
    }
    if (!sparse) {
      return {storage_.archetypes[location->archetype].find(type), location->row};
    }
    const detail::SparseSet& set = storage_.sparse[schema_->sparse_number(type)];
    const std::uint32_t row = set.row_of(entity.index);
    return {row != detail::SparseSet::no_row ? &set.values : nullptr, row};
  }

  [[nodiscard]] bool has(Entity entity, const Type& type, bool sparse) const {
    const detail::Location* location = storage_.index.find(entity);
    if (location == nullptr) {
      return false;
    }
    return sparse ? locate(entity, type, true).column != nullptr
                  : storage_.archetypes[location->archetype].has(type);
  }

  [[nodiscard]] std::uint64_t hash_storage() const;

  // NOLINTBEGIN(readability-identifier-naming): private to World and Snapshot.
  std::shared_ptr<const Schema> schema_;
  std::shared_ptr<const Services> services_;
  detail::Storage storage_;
  detail::WriteMark mark_;
  // NOLINTEND(readability-identifier-naming)
};

/// A world as it was between two ticks. It never changes, so any thread may read it, and it costs
/// memory only for the pages that its world has written since. A default one is only for assigning
/// to.
class Snapshot : public WorldView {
 public:
  Snapshot() = default;

  explicit operator bool() const { return schema_ != nullptr; }
  [[nodiscard]] std::uint64_t hash() const;
  /// For caches: true only if the same entities have a component, which is not sparse, in the very
  /// same pages. It takes no longer for many entities than for few.
  [[nodiscard]] bool shares_pages(const Snapshot& other, const Type& component) const;

 private:
  friend class World;

  bool whole_ = false;
};

}  // namespace orrery
