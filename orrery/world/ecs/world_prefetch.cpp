// Asking for a world's memory ahead of its tick.

#include <orrery/world/ecs/detail/runtime.hpp>

namespace orrery {
namespace {

constexpr std::size_t cache_line = 64;
/// A world with more has enough work of its own to hide the waits.
constexpr std::size_t most_archetypes_fetched = 16;

void fetch_line(const void* address) {
  __builtin_prefetch(address, 0, 2);
}

template <class T>
void fetch_all(std::span<T> items) {
  for (std::size_t at = 0; at < items.size_bytes(); at += cache_line) {
    fetch_line(reinterpret_cast<const char*>(items.data()) + at);
  }
}

/// Its table at level 2, and its first rows at 3.
void fetch_column(const detail::Column& column, int level) {
  if (column.size() > 0) {
    fetch_line(level == 2 ? static_cast<const void*>(&column.page(0)) : column.page(0).rows);
  }
}

}  // namespace

void World::prefetch(int level, std::span<const Type* const> resources) const {
  if (level == 0) {
    fetch_all(std::span(this, 1));
    return;
  }
  const auto archetypes = std::span(storage_.archetypes)
                              .first(std::min(storage_.archetypes.size(), most_archetypes_fetched));
  for (const Type* resource : resources) {
    const detail::Column& column = storage_.singles[schema_->resource_number(*resource)];
    level == 1 ? fetch_line(&column) : fetch_column(column, level);
  }
  if (level == 1) {
    fetch_all(archetypes);
    fetch_all(std::span(storage_.order));
    fetch_all(std::span(runtime_.get(), runtime_ != nullptr ? 1 : 0));
    return;
  }
  fetch_column(storage_.index.slots, level);
  for (const detail::Archetype& archetype : archetypes) {
    for (const detail::Column& column : archetype.columns) {
      fetch_column(column, level);
    }
  }
  if (runtime_ == nullptr) {
    return;
  }
  fetch_all(std::span(runtime_->subsystems));
  for (const auto& system : runtime_->systems) {
    if (system != nullptr) {
      fetch_line(level == 2 ? static_cast<const void*>(system.get()) : system->instance.get());
    }
  }
}

}  // namespace orrery
