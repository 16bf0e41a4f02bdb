// Adding and removing entities and components.

#include <orrery/world/ecs/detail/runtime.hpp>

namespace orrery {

using detail::Archetype;
using detail::ArchetypeId;
using detail::Column;
using detail::Layout;
using detail::Location;
using detail::SparseSet;

namespace {

/// Apart from the components that `heir` has too, which will be moved there.
[[gnu::noinline]] void destroy_row(const Archetype& archetype, std::uint32_t row,
                                   const Archetype* heir) {
  for (const Column& column : std::span(archetype.columns).subspan(1)) {
    if (!column.type().trivial && (heir == nullptr || !heir->has(column.type()))) {
      column.type().destroy(column.opened(row), 1);
    }
  }
}

/// Moves the last entity's handle into `row`, and returns it.
[[gnu::always_inline]] inline Entity fill_handle(Archetype& archetype, std::uint32_t row,
                                                 std::uint32_t last) {
  Column& handles = archetype.columns[0];
  const Entity moved = handles.opened<Entity>(row) = handles.read<Entity>(last);
  handles.set_size(last);
  return moved;
}

/// All that it writes to must be open, and the row destroyed.
[[gnu::always_inline]] inline void drop_row(detail::Storage& storage, Archetype& archetype,
                                            std::uint32_t index, std::uint32_t row,
                                            std::uint32_t last) {
  const std::span<Column> columns = archetype.columns;
  if (row == last) {
    for (Column& column : columns) {
      column.set_size(last);
    }
  } else {
    storage.index.slots.opened<Location>(fill_handle(archetype, row, last).index).row = row;
    for (Column& column : columns.subspan(1)) {
      column.set_size(last);
      detail::move_row(column.opened(row), column.opened(last), column.stride());
    }
  }
  storage.index.release(index);
  --storage.entity_count;
}

}  // namespace

Entity World::spawn_with(std::span<const Type* const> types) {
  ArchetypeId id = 0;
  for (const Type* type : types) {
    id = schema_->component(*type).sparse ? id : follow(id, *type, &Edge::with);
  }
  const Entity entity = push_entity(id);
  fill_defaults(storage_.archetypes[id]);
  for (const Type* type : types) {
    add(entity, *type);
  }
  return entity;
}

void World::spawn_copies(std::span<Entity> entities, std::span<const Prototype> prototypes) {
  ArchetypeId id = 0;
  for (const Prototype& prototype : prototypes) {
    id = schema_->component(*prototype.type).sparse ? id : follow(id, *prototype.type, &Edge::with);
  }
  Archetype& archetype = storage_.archetypes[id];
  std::size_t done = 0;
  // Not push_entity, which expects the other columns to keep up with the handles.
  Column& handles = archetype.columns[0];
  for (; done < entities.size() && storage_.index.first_free != detail::EntityIndex::no_slot;
       ++done) {
    entities[done] = storage_.index.allocate(id, handles.size(), mark_);
    new (handles.push(mark_)) Entity(entities[done]);
  }
  // The rest take new slots, which are written a page at a time.
  const std::span<Entity> fresh = entities.subspan(done);
  const std::uint32_t first_index = storage_.index.slots.size();
  const std::uint32_t first_row = archetype.size();
  const auto count = static_cast<std::uint32_t>(fresh.size());
  for (std::uint32_t i = 0; i < count;) {
    const std::span<std::byte> run = storage_.index.slots.push_run(count - i, mark_);
    for (Location& location :
         std::span(reinterpret_cast<Location*>(run.data()), run.size() / sizeof(Location))) {
      location = {first_row + i++, id, 1};
    }
  }
  for (std::uint32_t i = 0; i < count;) {
    const std::span<std::byte> run = archetype.columns[0].push_run(count - i, mark_);
    const std::span<Entity> part = fresh.subspan(i, run.size() / sizeof(Entity));
    for (Entity& entity : part) {
      entity = {first_index + i++, 1};
    }
    std::memcpy(run.data(), part.data(), run.size());
  }
  storage_.entity_count += static_cast<std::uint32_t>(entities.size());

  for (const Prototype& prototype : prototypes) {
    Column* column = archetype.find(*prototype.type);
    if (schema_->component(*prototype.type).sparse) {
      SparseSet& set = storage_.sparse[schema_->sparse_number(*prototype.type)];
      for (const Entity entity : entities) {
        set.link(entity, mark_);
      }
      column = prototype.type->size > 0 ? &set.values : nullptr;
    }
    if (column != nullptr) {
      column->append(static_cast<std::uint32_t>(entities.size()), prototype.value, mark_);
    }
  }
  fill_defaults(archetype);
}

// The usual case has nothing to do but move rows. It is told apart first, so that it makes no call.
void World::despawn(Entity entity) {
  ORRERY_DEBUG_ASSERT(iterations_ == 0, "no query is iterating");
  const Location* location = storage_.index.find(entity);
  if (location == nullptr) {
    return;
  }
  Archetype& archetype = storage_.archetypes[location->archetype];
  const std::uint32_t row = location->row;
  const std::uint32_t last = archetype.size() - 1;
  const Column& slots = storage_.index.slots;
  if (archetype.has_remove_hooks || !archetype.trivial || !archetype.tail.contains(last, mark_) ||
      !slots.is_open(entity.index, mark_)) [[unlikely]] {
    return despawn_with_care(entity);
  }
  for (const SparseSet& set : storage_.sparse) {
    if (set.row_of(entity.index) != SparseSet::no_row) [[unlikely]] {
      return despawn_with_care(entity);
    }
  }
  if (row != last && (!archetype.hole.contains(row, mark_) ||
                      !slots.is_open(archetype.columns[0].read<Entity>(last).index, mark_)))
      [[unlikely]] {
    return despawn_with_care(entity);
  }
  drop_row(storage_, archetype, entity.index, row, last);
}

[[gnu::noinline]] void World::despawn_with_care(Entity entity) {
  if (storage_.archetypes[storage_.index.find(entity)->archetype].has_remove_hooks) {
    run_remove_hooks(entity, nullptr);
  }
  erase(entity);
}

void World::erase(Entity entity) {
  if (!alive(entity)) {
    return;
  }
  for (SparseSet& set : storage_.sparse) {
    if (const std::uint32_t row = set.row_of(entity.index); row != SparseSet::no_row) {
      set.erase(entity.index, row, mark_);
    }
  }
  const Location location = storage_.index.slots.write<Location>(entity.index, mark_);
  Archetype& archetype = storage_.archetypes[location.archetype];
  const std::uint32_t last = archetype.open_for_removal(location.row, mark_);
  storage_.index.slots.open(archetype.columns[0].read<Entity>(last).index, mark_);
  destroy_row(archetype, location.row, nullptr);
  drop_row(storage_, archetype, entity.index, location.row, last);
}

void World::despawn_many(std::span<const Entity> entities) {
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (i + ahead < entities.size() && entities[i + ahead].index < storage_.index.slots.size()) {
      __builtin_prefetch(storage_.index.slots.read(entities[i + ahead].index));
    }
    despawn(entities[i]);
  }
}

void World::add(Entity entity, const Type& type) {
  const Location* location = storage_.index.find(entity);
  ORRERY_ASSERT(location != nullptr, "the entity is alive");
  const bool sparse = schema_->component(type).sparse;
  if (has(entity, type, sparse)) {
    return;
  }
  if (sparse) {
    SparseSet& set = storage_.sparse[schema_->sparse_number(type)];
    set.link(entity, mark_);
    set.values.append(type.size > 0 ? 1 : 0, nullptr, mark_);
  } else {
    const ArchetypeId to = follow(location->archetype, type, &Edge::with);
    move_entity(entity, *location, to);
    fill_defaults(storage_.archetypes[to]);
  }
}

void World::remove(Entity entity, const Type& type) {
  if (!schema_->component(type).sparse) {
    remove_dense(entity, type);
  } else if (const Cell cell = locate(entity, type, true); cell.column != nullptr) {
    storage_.sparse[schema_->sparse_number(type)].erase(entity.index, cell.row, mark_);
  }
}

void World::erase(Entity entity, const Type& type) {
  const Location* location = storage_.index.find(entity);
  if (schema_->component(type).sparse) {
    remove(entity, type);
  } else if (location != nullptr && storage_.archetypes[location->archetype].has(type)) {
    move_entity(entity, *location, follow(location->archetype, type, &Edge::without));
  }
}

void* World::edit(Entity entity, const Type& type) {
  const Cell cell = type.size > 0 ? locate(entity, type, schema_->component(type).sparse) : Cell();
  return cell.column != nullptr ? const_cast<Column*>(cell.column)->write(cell.row, mark_)
                                : nullptr;
}

void* World::edit_resource(const Type& type) {
  return storage_.singles[schema_->resource_number(type)].write(0, mark_);
}

void World::remove_dense(Entity entity, const Type& type) {
  const Location* location = storage_.index.find(entity);
  if (location != nullptr && storage_.archetypes[location->archetype].has_remove_hooks)
      [[unlikely]] {
    run_remove_hooks(entity, &type);
    location = storage_.index.find(entity);
  }
  if (location != nullptr && storage_.archetypes[location->archetype].has(type)) {
    move_entity(entity, *location, follow(location->archetype, type, &Edge::without));
  }
}

/// Leaves the columns that only `to` has one row short, for the caller to fill.
void World::move_entity(Entity entity, Location from, ArchetypeId to) {
  ORRERY_DEBUG_ASSERT(iterations_ == 0, "no query is iterating");
  Archetype& source = storage_.archetypes[from.archetype];
  Archetype& target = storage_.archetypes[to];
  const std::uint32_t last = source.open_for_removal(from.row, mark_);
  const std::uint32_t row = target.open_end(mark_);
  if (!source.trivial) {
    destroy_row(source, from.row, &target);
  }
  const std::span<const std::uint8_t> target_numbers = target.column_numbers;
  Column* const target_columns = target.columns.data();
  for (Column& column : std::span(source.columns).subspan(1)) {
    const std::size_t stride = column.stride();
    std::byte* hole = column.opened(from.row);
    const std::byte* tail = column.opened(last);
    column.set_size(last);
    if (column.type_index() < target_numbers.size() &&
        target_numbers[column.type_index()] != Layout::absent) {
      Column& kept = target_columns[target_numbers[column.type_index()]];
      kept.set_size(row + 1);
      detail::move_row(kept.opened(row), hole, stride);
    }
    if (hole != tail) {
      detail::move_row(hole, tail, stride);
    }
  }
  storage_.index.slots.write<Location>(fill_handle(source, from.row, last).index, mark_).row =
      from.row;
  target_columns[0].opened<Entity>(row) = entity;
  target_columns[0].set_size(row + 1);
  storage_.index.slots.write<Location>(entity.index, mark_) = {row, to, from.generation};
}

void World::fill_defaults(Archetype& archetype) {
  for (Column& column : archetype.columns) {
    if (column.size() < archetype.size()) {
      column.append(archetype.size() - column.size(), nullptr, mark_);
    }
  }
}

/// Hooks run in the order of their components' names, and may do anything, even despawn the entity.
void World::run_remove_hooks(Entity entity, const Type* only) {
  std::vector<Runtime::Removal>& running = runtime().removals;
  const std::size_t depth = running.size();
  const std::shared_ptr<const Layout> layout =
      storage_.archetypes[storage_.index.find(entity)->archetype].layout;
  for (const Type* type : layout->types) {
    const ComponentInfo::RemoveHook& hook = schema_->component(*type).remove_hook;
    if (hook && (only == nullptr || only == type) && has(entity, *type, false) &&
        !std::ranges::contains(running, Runtime::Removal{entity, type})) {
      running.push_back({entity, type});
      hook(*this, entity);
    }
  }
  running.resize(depth);
}

ArchetypeId World::find_edge(ArchetypeId from, const Type& type, ArchetypeId Edge::* way) {
  std::vector<const Type*> types = storage_.archetypes[from].layout->types;
  if (way == &Edge::without) {
    std::erase(types, &type);
  } else {
    for (std::vector<const Type*> wanted = {&type}; !wanted.empty();) {
      const ComponentInfo& component = schema_->component(*wanted.back());
      wanted.pop_back();
      if (!std::ranges::contains(types, component.type)) {
        types.push_back(component.type);
        wanted.insert(wanted.end(), component.needed.begin(), component.needed.end());
      }
    }
  }
  const ArchetypeId to = find_archetype(std::move(types));
  if (type.index >= edges_per_archetype_) {
    edges_per_archetype_ = std::bit_ceil(type.index + 1);
    edges_.clear();
  }
  edges_.resize(storage_.archetypes.size() * edges_per_archetype_);
  edges_[from * edges_per_archetype_ + type.index].*way = to;
  return to;
}

ArchetypeId World::find_archetype(std::vector<const Type*> types) {
  const std::size_t count = storage_.archetypes.size();
  const ArchetypeId id = storage_.find_or_add(*schema_, std::move(types));
  if (storage_.archetypes.size() != count) {
    renew_stamp();
    storage_.order_stamp = mark_.stamp;
  }
  return id;
}

}  // namespace orrery
