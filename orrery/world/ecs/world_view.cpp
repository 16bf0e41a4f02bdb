#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/compare.hpp>

namespace orrery {

namespace {

using detail::Location;

/// Covers what decides future handles. Where a live entity is shows in the archetypes' own hashes.
std::uint64_t hash_locations(const Type& /*type*/, const void* rows, std::size_t count) {
  std::array<Location, detail::page_rows> canonical;
  for (std::size_t i = 0; i < count; ++i) {
    const Location& location = static_cast<const Location*>(rows)[i];
    canonical[i] =
        location.archetype == Location::nowhere ? location : Location{0, 0, location.generation};
  }
  return hash_bytes(std::as_bytes(std::span(canonical).first(count)));
}

}  // namespace

const void* WorldView::get(Entity entity, const Type& type) const {
  const bool sparse = schema_->component(type).sparse;
  if (type.size == 0) {
    return has(entity, type, sparse) ? &type : nullptr;
  }
  const Cell cell = locate(entity, type, sparse);
  return cell.column != nullptr ? cell.column->read(cell.row) : nullptr;
}

const void* WorldView::resource(const Type& type) const {
  return storage_.singles[schema_->resource_number(type)].read(0);
}

Items WorldView::events(const Type& type) const {
  const detail::Column& buffer = storage_.singles[schema_->event_number(type)];
  return buffer.type().items(buffer.read(0));
}

Items WorldView::sent_events(const Type& type) const {
  const detail::Column& buffer = storage_.singles[schema_->event_number(type) + 1];
  return buffer.type().items(buffer.read(0));
}

std::vector<const Type*> WorldView::components_of(Entity entity) const {
  const Location* location = storage_.index.find(entity);
  if (location == nullptr) {
    return {};
  }
  std::vector<const Type*> types = storage_.archetypes[location->archetype].layout->types;
  for (const detail::SparseSet& set : storage_.sparse) {
    if (set.row_of(entity.index) != detail::SparseSet::no_row) {
      types.insert(std::ranges::upper_bound(types, set.values.type().name, {}, &Type::name),
                   &set.values.type());
    }
  }
  return types;
}

std::vector<Entity> WorldView::entities() const {
  std::vector<Entity> all;
  all.reserve(entity_count());
  for (std::uint32_t index = 0; index < storage_.index.slots.size(); ++index) {
    const auto& location = storage_.index.slots.read<Location>(index);
    if (location.archetype != Location::nowhere) {
      all.push_back({index, location.generation});
    }
  }
  return all;
}

// What is empty, or has its default value, counts for nothing. So a module that a game does not use
// leaves the game's hashes alone.
std::uint64_t WorldView::hash_storage() const {
  std::uint64_t hash =
      hash_combine(storage_.index.first_free, storage_.index.slots.hash(hash_locations));
  for (const detail::ArchetypeId id : storage_.order) {
    if (const detail::Archetype& archetype = storage_.archetypes[id]; archetype.size() > 0) {
      hash = hash_combine(hash, archetype.layout->hash);
      for (const detail::Column& column : archetype.columns) {
        hash = hash_combine(hash, column.hash(hash_objects));
      }
    }
  }
  for (const detail::SparseSet& set : storage_.sparse) {
    if (set.entities.size() > 0) {
      hash = hash_combine(hash, hash_text(set.values.type().name));
      hash = hash_combine(hash_combine(hash, set.entities.hash(hash_objects)),
                          set.values.hash(hash_objects));
    }
  }
  for (std::size_t i = 0; i < storage_.singles.size(); ++i) {
    const SingleInfo& single = schema_->singles()[i];
    const std::uint64_t value = storage_.singles[i].hash(hash_objects);
    if (value != hash_combine(1, single.default_hash)) {
      hash = hash_combine(hash_combine(hash, hash_text(single.name)), value);
    }
  }
  return hash;
}

std::uint64_t Snapshot::hash() const {
  ORRERY_ASSERT(whole_, "a snapshot of some columns has no hash");
  return hash_storage();
}

bool Snapshot::shares_pages(const Snapshot& other, const Type& component) const {
  const auto same = [&](const detail::Archetype& a, const detail::Archetype& b) {
    const detail::Column* column = a.find(component);
    return a.layout == b.layout &&
           (column == nullptr ||
            (column->shares_table(*b.find(component)) && a.columns[0].shares_table(b.columns[0])));
  };
  return std::ranges::equal(storage_.archetypes, other.storage_.archetypes, same);
}

}  // namespace orrery
