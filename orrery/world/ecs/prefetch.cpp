#include <orrery/world/ecs/prefetch.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {
namespace {

constexpr std::size_t cache_line = 64;
/// A world with more has enough work of its own to hide the waits.
constexpr std::size_t most_archetypes = 16;

template <class T>
void fetch_all(std::span<const T> items) {
  const auto* bytes = reinterpret_cast<const char*>(items.data());
  for (std::size_t at = 0; at < items.size_bytes(); at += cache_line) {
    __builtin_prefetch(bytes + at, 0, 2);
  }
}

void fetch_column(const detail::Column& column, int level) {
  if (column.size() > 0) {
    const detail::PageSlot& slot = column.page(0);
    __builtin_prefetch(level == 2 ? static_cast<const void*>(&slot) : slot.rows, 0, 2);
  }
}

}  // namespace

void prefetch(const WorldView& world, int level, std::span<const Type* const> resources) {
  const detail::Storage& storage = world.storage();
  if (level == 0) {
    fetch_all(std::span(reinterpret_cast<const char*>(&world), sizeof(World)));
    return;
  }
  const auto archetypes =
      std::span(storage.archetypes).first(std::min(storage.archetypes.size(), most_archetypes));
  if (level == 1) {
    fetch_all(archetypes);
    fetch_all(std::span(storage.order));
    fetch_all(std::span(storage.singles));
    return;
  }
  fetch_column(storage.index.slots, level);
  for (const Type* resource : resources) {
    fetch_column(storage.singles[world.schema().resource_number(*resource)], level);
  }
  for (const detail::Archetype& archetype : archetypes) {
    for (const detail::Column& column : archetype.columns) {
      fetch_column(column, level);
    }
  }
}

}  // namespace orrery
