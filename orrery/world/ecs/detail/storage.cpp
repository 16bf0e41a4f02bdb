#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/detail/storage.hpp>
#include <orrery/world/ecs/schema.hpp>

namespace orrery::detail {

void describe(Describer<Location>& type) {
  type.name("Location", "Where an entity is stored.");
}

void Archetype::open(Window& window, std::uint32_t row, const WriteMark& mark) {
  std::uint32_t end = UINT32_MAX;
  for (Column& column : columns) {
    end = std::min(end, column.open(row, mark));
    column.shrink();
  }
  const std::uint32_t first = row - row % page_rows;
  window = {mark.stamp, first, end - first};
  // The other one may be over a page that has just been freed.
  Window& other = &window == &hole ? tail : hole;
  other.count = other.first <= size() ? other.count : 0;
}

ArchetypeId Storage::find_or_add(const Schema& schema, std::vector<const Type*> types) {
  std::ranges::sort(types, {}, &Type::name);
  const auto place = std::ranges::partition_point(order, [&](ArchetypeId id) {
    return std::ranges::lexicographical_compare(archetypes[id].layout->types, types, {},
                                                &Type::name, &Type::name);
  });
  if (place != order.end() && archetypes[*place].layout->types == types) {
    return *place;
  }
  ORRERY_ASSERT(archetypes.size() < Location::nowhere,
                "a world has fewer than 65,535 sets of components");
  ORRERY_ASSERT(types.size() < Layout::tag, "an entity has fewer than 255 components");
  Layout layout{.types = std::move(types)};
  std::vector<Column> columns = {Column(type_of<Entity>())};
  bool has_remove_hooks = false;
  bool trivial = true;
  for (const Type* type : layout.types) {
    layout.columns.resize(std::max<std::size_t>(layout.columns.size(), type->index + 1),
                          Layout::absent);
    layout.columns[type->index] =
        type->size > 0 ? static_cast<std::uint8_t>(columns.size()) : Layout::tag;
    layout.hash = hash_combine(layout.hash, hash_text(type->name));
    has_remove_hooks |= static_cast<bool>(schema.component(*type).remove_hook);
    trivial &= type->trivial;
    if (type->size > 0) {
      columns.emplace_back(*type);
    }
  }
  const auto id = static_cast<ArchetypeId>(archetypes.size());
  const auto shared = std::make_shared<const Layout>(std::move(layout));
  archetypes.push_back({shared, shared->columns, std::move(columns), has_remove_hooks, trivial});
  order.insert(place, id);
  return id;
}

}  // namespace orrery::detail
