#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <optional>

namespace orrery {

class ByteReader;

/// State that cannot live in pages while it is in use, such as a physics engine's. Each world has
/// its own, made on first use. It takes part in snapshots, hashes and saves by writing itself into
/// the world, as a resource, whenever one of those is about to happen.
class Subsystem {
 public:
  virtual ~Subsystem() = default;

  /// Writes what only this object knows into the world. It must not depend on when, or how often,
  /// it is called.
  virtual void save(World& world) = 0;

  /// Becomes what the world's saved state says. It is called before the first use, and before the
  /// first use after a restore; components may have been edited since the state was saved.
  virtual void restore(World& world) = 0;
};

/// All the state of one simulation. One thread uses it at a time, apart from its own systems, and
/// different worlds are independent.
class World : public WorldView {
 public:
  /// Empty. The schema must be finished. Without a Scheduler among the services, it uses one
  /// thread.
  explicit World(std::shared_ptr<const Schema> schema,
                 std::shared_ptr<const Services> services = {});
  /// A fork: a world that goes on from `snapshot` exactly as the snapshot's own world would.
  explicit World(const Snapshot& snapshot);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  // Entities and components. None may be added or removed while a query is iterating: use Deferred.

  /// The components that these need are added too.
  template <class... Components>
  Entity spawn(Components... components);
  /// Fills `entities` with new ones that each have copies of `components`. The result is the same
  /// as from spawning them one by one.
  template <class... Components>
  void spawn_many(std::span<Entity> entities, const Components&... components);
  /// Stale handles are ignored.
  void despawn(Entity entity);
  void despawn_many(std::span<const Entity> entities);
  /// Runs no hook, so the game does not notice, and the entity's children stay. It is for a copy of
  /// a world that is only looked at.
  void erase(Entity entity);
  /// Likewise for one component. Those that need it stay.
  void erase(Entity entity, const Type& type);

  /// Adds or replaces a component of a live entity.
  template <class T>
  void add(Entity entity, T component = {});
  /// Does nothing if the entity is gone or has no T.
  template <class T>
  void remove(Entity entity);

  /// Like get, but it counts as a write to the component's page, whether or not anything changes.
  template <class T>
  T* edit(Entity entity) {
    const Cell cell = locate(entity, type_of<T>(), SparseComponent<T>);
    return cell.column != nullptr
               ? &const_cast<detail::Column*>(cell.column)->write<T>(cell.row, mark_)
               : nullptr;
  }

  template <class T>
  T& edit_resource() {
    return *static_cast<T*>(edit_resource(type_of<T>()));
  }

  template <class T>
  void send(T event) {
    detail::Column& sent = storage_.singles[schema_->event_number(type_of<T>()) + 1];
    sent.write<SharedArray<T>>(0, mark_).edit().push_back(std::move(event));
    has_sent_.store(true, std::memory_order_relaxed);
  }

  /// False only if no event of any type is readable.
  [[nodiscard]] bool may_have_events() const { return has_readable_; }

  /// Replaces the events that are readable. It is for a copy of a world that is only looked at.
  template <class T>
  void show_events(SharedArray<T> events) {
    storage_.singles[schema_->event_number(type_of<T>())].template write<SharedArray<T>>(0, mark_) =
        std::move(events);
    has_readable_ = true;
  }

  // The same, for types that are known only at run time. New components have their defaults.
  Entity spawn_with(std::span<const Type* const> types);
  void add(Entity entity, const Type& type);
  void remove(Entity entity, const Type& type);
  void* edit(Entity entity, const Type& type);
  void* edit_resource(const Type& type);

  // Time.

  /// Is called after each wave of systems, and with no wave after each barrier.
  using StepObserver = FunctionRef<void(Stage, const Wave*)>;

  /// Runs one tick. After an error the world is stuck in mid-tick: restore it, or drop it.
  Result<> step();
  Result<> step(StepObserver observe);
  /// Runs the systems of Stage::shutdown.
  Result<> shut_down();

  /// True while ticks that have already been played are run again. It is not state: use it only to
  /// keep from repeating what shows outside the world, such as a line in the log.
  [[nodiscard]] bool replaying() const { return replaying_; }
  void set_replaying(bool replaying) { replaying_ = replaying; }

  /// Snapshots keep the services that their world had.
  void set_services(std::shared_ptr<const Services> services) { services_ = std::move(services); }

  /// For a hook, which cannot return one: makes the tick or command in progress fail.
  void report(Error error);
  /// The first error that was reported since the last call.
  Result<> take_reported();

  // Copies. Their cost grows with the number of columns, not with the number of entities.

  Snapshot snapshot();
  /// Only these components and resources can be read from it, and it cannot be restored or hashed.
  /// It asks no subsystem to save, and keeps no other page alive.
  Snapshot snapshot_of(std::span<const Type* const> types);
  /// Handles that were alive in the snapshot are alive again.
  void restore(const Snapshot& snapshot);
  /// Equal for equal states, whatever their history. Only pages written since the last hash are
  /// read.
  std::uint64_t hash();
  /// Without asking subsystems to save, so that it can be taken in mid-tick.
  std::uint64_t hash_pages();

  /// For a cache that has just read Chunk::stamp outside a system: makes the next write to any page
  /// change that page's stamp. Between systems, and around snapshots, this happens by itself.
  void renew_stamp();

  /// For a loop over many small worlds, whose ticks are mostly waits for memory. Each level asks
  /// for what the one before points to, so give the next world 3, the one after it 2, and so on to
  /// 0. `resources` are those worth asking for.
  void prefetch(int level, std::span<const Type* const> resources) const;

  /// Only a command, or a system that takes the World, may call this.
  template <std::derived_from<Subsystem> T>
  T& subsystem() {
    return static_cast<T&>(subsystem(
        &detail::type_key<T>, [] -> std::unique_ptr<Subsystem> { return std::make_unique<T>(); }));
  }

 private:
  friend class QueryBase;
  friend Result<> read_world(ByteReader& reader, World& world);
  struct Runtime;

  /// Where adding or removing one type leads from an archetype.
  struct Edge {
    detail::ArchetypeId with = detail::Location::nowhere;
    detail::ArchetypeId without = detail::Location::nowhere;
  };

  struct Prototype {
    const Type* type;
    const void* value;
  };

  template <class T>
  detail::ArchetypeId archetype_with(detail::ArchetypeId from) {
    return SparseComponent<T> ? from : follow(from, type_of<T>(), &Edge::with);
  }

  [[gnu::always_inline]] detail::ArchetypeId follow(detail::ArchetypeId from, const Type& type,
                                                    detail::ArchetypeId Edge::* way) {
    const std::size_t at = from * edges_per_archetype_ + type.index;
    if (type.index < edges_per_archetype_ && at < edges_.size() &&
        edges_[at].*way != detail::Location::nowhere) [[likely]] {
      return edges_[at].*way;
    }
    return find_edge(from, type, way);
  }

  template <class T>
  void emplace(detail::Archetype& archetype, Entity entity, T&& component);

  detail::ArchetypeId find_edge(detail::ArchetypeId from, const Type& type,
                                detail::ArchetypeId Edge::* way);
  detail::ArchetypeId find_archetype(std::vector<const Type*> types);
  Entity push_entity(detail::ArchetypeId id);
  void fill_defaults(detail::Archetype& archetype);
  void spawn_copies(std::span<Entity> entities, std::span<const Prototype> prototypes);
  void move_entity(Entity entity, detail::Location from, detail::ArchetypeId to);
  void despawn_with_care(Entity entity);
  void remove_dense(Entity entity, const Type& type);
  void run_remove_hooks(Entity entity, const Type* only);
  Subsystem& subsystem(const void* key, std::unique_ptr<Subsystem> (*make)());
  void save_subsystems();
  Result<> run_stage(Stage stage, std::uint32_t& position, StepObserver observe);
  void publish_events();
  void move_to(std::uint32_t position);
  Runtime& runtime();

  std::vector<Edge> edges_;  ///< A cache, by archetype and then by Type::index.
  std::size_t edges_per_archetype_ = 0;
  std::uint64_t last_reserved_stamp_ = 0;
  mutable std::atomic<int> iterations_ = 0;  ///< Counted in debug builds.
  bool replaying_ = false;
  // Caches, so that a tick with no events looks at no buffer. Either may be true in vain.
  std::atomic<bool> has_sent_ = false;
  bool has_readable_ = false;
  std::unique_ptr<Runtime> runtime_;
};

inline Entity World::push_entity(detail::ArchetypeId id) {
  ORRERY_DEBUG_ASSERT(iterations_ == 0, "no query is iterating");
  detail::Archetype& archetype = storage_.archetypes[id];
  const std::uint32_t row = archetype.open_end(mark_);
  const Entity entity = storage_.index.allocate(id, row, mark_);
  archetype.columns[0].opened<Entity>(row) = entity;
  archetype.columns[0].set_size(row + 1);
  ++storage_.entity_count;
  return entity;
}

template <class T>
void World::emplace(detail::Archetype& archetype, Entity entity, T&& component) {
  if constexpr (SparseComponent<T>) {
    add(entity, std::forward<T>(component));
  } else if constexpr (!std::is_empty_v<T>) {
    detail::Column& column = archetype.columns[archetype.column_numbers[type_of<T>().index]];
    new (&column.opened<T>(column.size())) T(std::forward<T>(component));
    column.set_size(column.size() + 1);
  }
}

template <class... Components>
Entity World::spawn(Components... components) {
  static_assert(detail::distinct<Components...>, "an entity has each component once");
  detail::ArchetypeId id = 0;
  ((id = archetype_with<Components>(id)), ...);
  const Entity entity = push_entity(id);
  detail::Archetype& archetype = storage_.archetypes[id];
  (emplace(archetype, entity, std::move(components)), ...);
  if (archetype.columns.size() !=
      (1 + ... + (SparseComponent<Components> || std::is_empty_v<Components> ? 0U : 1U))) {
    fill_defaults(archetype);
  }
  return entity;
}

template <class... Components>
void World::spawn_many(std::span<Entity> entities, const Components&... components) {
  static_assert(detail::distinct<Components...>, "an entity has each component once");
  spawn_copies(entities, std::array<Prototype, sizeof...(Components)>{
                             Prototype{&type_of<Components>(), &components}...});
}

template <class T>
void World::add(Entity entity, T component) {
  const detail::Location* location = storage_.index.find(entity);
  ORRERY_ASSERT(location != nullptr, "the entity is alive");
  if constexpr (SparseComponent<T>) {
    ORRERY_DEBUG_ASSERT(iterations_ == 0, "no query is iterating");
    detail::SparseSet& set = storage_.sparse[schema_->sparse_number(type_of<T>())];
    const std::uint32_t row = set.row_of(entity.index);
    if (row == detail::SparseSet::no_row) {
      set.link(entity, mark_);
      if constexpr (!std::is_empty_v<T>) {
        new (set.values.push(mark_)) T(std::move(component));
      }
    } else if constexpr (!std::is_empty_v<T>) {
      set.values.write<T>(row, mark_) = std::move(component);
    }
  } else if (const detail::Location from = *location;
             !storage_.archetypes[from.archetype].has(type_of<T>())) {
    const detail::ArchetypeId to = archetype_with<T>(from.archetype);
    move_entity(entity, from, to);
    emplace(storage_.archetypes[to], entity, std::move(component));
    if (storage_.archetypes[to].columns.size() !=
        storage_.archetypes[from.archetype].columns.size() + (std::is_empty_v<T> ? 0 : 1)) {
      fill_defaults(storage_.archetypes[to]);
    }
  } else if constexpr (!std::is_empty_v<T>) {
    *edit<T>(entity) = std::move(component);
  }
}

template <class T>
void World::remove(Entity entity) {
  if constexpr (SparseComponent<T>) {
    ORRERY_DEBUG_ASSERT(iterations_ == 0, "no query is iterating");
    detail::SparseSet& set = storage_.sparse[schema_->sparse_number(type_of<T>())];
    const std::uint32_t row = set.row_of(entity.index);
    if (row != detail::SparseSet::no_row && set.entities.read<Entity>(row) == entity) {
      set.erase(entity.index, row, mark_);
    }
  } else {
    remove_dense(entity, type_of<T>());
  }
}

}  // namespace orrery
