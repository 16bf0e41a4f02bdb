#pragma once

#include <orrery/world/ecs/detail/column.hpp>
#include <orrery/world/reflect/describe.hpp>

#include <memory>
#include <vector>

namespace orrery {
class Schema;
}

namespace orrery::detail {

template <class... Types>
inline constexpr bool distinct = true;
template <class First, class... Rest>
inline constexpr bool distinct<First, Rest...> =
    (... && !std::is_same_v<First, Rest>) && distinct<Rest...>;

/// Numbers an archetype within one world. It depends on history, so it never decides a result.
using ArchetypeId = std::uint16_t;

/// Where an entity is. A free slot keeps its last generation, and links the free list by `row`.
struct Location {
  static constexpr ArchetypeId nowhere = UINT16_MAX;

  std::uint32_t row = 0;
  ArchetypeId archetype = nowhere;
  std::uint16_t generation = 0;
};

void describe(Describer<Location>& type);

/// From handles to locations. A slot whose generations are used up is never given out again, so a
/// stale handle stays stale.
struct EntityIndex {
  static constexpr std::uint32_t no_slot = UINT32_MAX;

  Column slots{type_of<Location>()};
  std::uint32_t first_free = no_slot;

  /// Null for a stale handle.
  [[nodiscard]] const Location* find(Entity entity) const {
    if (entity.index >= slots.size()) {
      return nullptr;
    }
    const auto& location = slots.read<Location>(entity.index);
    return location.generation == entity.generation && location.archetype != Location::nowhere
               ? &location
               : nullptr;
  }

  Entity allocate(ArchetypeId archetype, std::uint32_t row, const WriteMark& mark) {
    if (first_free == no_slot) {
      new (slots.push(mark)) Location{row, archetype, 1};
      return {slots.size() - 1, 1};
    }
    const std::uint32_t index = first_free;
    auto& location = slots.write<Location>(index, mark);
    first_free = location.row;
    location = {row, archetype, static_cast<std::uint16_t>(location.generation + 1)};
    return {index, location.generation};
  }

  /// The slot must be open for writing.
  void release(std::uint32_t index) {
    auto& location = slots.opened<Location>(index);
    location.archetype = Location::nowhere;
    location.row = location.generation == UINT16_MAX ? no_slot : std::exchange(first_free, index);
  }
};

/// A set of components, and what follows from it. Worlds share it with their snapshots.
struct Layout {
  static constexpr std::uint8_t absent = 0;
  static constexpr std::uint8_t tag = UINT8_MAX;

  std::vector<const Type*> types;     ///< Sorted by name.
  std::vector<std::uint8_t> columns;  ///< By Type::index: a column, `absent` or `tag`.
  std::uint64_t hash = 0;             ///< Of the names.
};

/// The entities that have one set of components. Column 0 holds their handles.
struct Archetype {
  std::shared_ptr<const Layout> layout;
  std::span<const std::uint8_t> column_numbers;  ///< layout->columns, one step nearer.
  std::vector<Column> columns;
  bool has_remove_hooks = false;
  bool trivial = true;  ///< No column needs its destructor.

  /// Rows that are writable in every column for as long as the world's stamp is this one. Adding or
  /// removing an entity then checks once, not once for each column.
  struct Window {
    std::uint64_t stamp = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool contains(std::uint32_t row, const WriteMark& mark) const {
      return stamp == mark.stamp && row - first < count;
    }
  };
  Window hole;
  Window tail;

  /// Makes the row after the last one writable, and returns it.
  std::uint32_t open_end(const WriteMark& mark) {
    if (!tail.contains(size(), mark)) [[unlikely]] {
      open(tail, size(), mark);
    }
    return size();
  }

  /// Makes `row` and the last row writable, and returns the last one.
  std::uint32_t open_for_removal(std::uint32_t row, const WriteMark& mark) {
    if (!tail.contains(size() - 1, mark)) [[unlikely]] {
      open(tail, size() - 1, mark);
    }
    if (!hole.contains(row, mark)) {
      open(hole, row, mark);
    }
    return size() - 1;
  }

  void open(Window& window, std::uint32_t row, const WriteMark& mark);

  [[nodiscard]] std::uint32_t size() const { return columns[0].size(); }
  [[nodiscard]] std::uint8_t column_of(std::uint32_t type_index) const {
    return type_index < column_numbers.size() ? column_numbers[type_index] : Layout::absent;
  }
  [[nodiscard]] bool has(const Type& type) const { return column_of(type.index) != Layout::absent; }

  /// Null if the type is absent or a tag.
  [[nodiscard]] const Column* find(const Type& type) const {
    const std::uint8_t number = column_of(type.index);
    return number == Layout::absent || number == Layout::tag ? nullptr : &columns[number];
  }
  Column* find(const Type& type) { return const_cast<Column*>(std::as_const(*this).find(type)); }
};

/// One component's values, kept apart from the archetypes so that adding and removing it moves
/// nothing else.
struct SparseSet {
  static constexpr std::uint32_t no_row = UINT32_MAX;

  Column rows{type_of<std::uint32_t>()};  ///< By entity index.
  Column entities{type_of<Entity>()};
  Column values;  ///< Empty for a tag.

  [[nodiscard]] std::uint32_t row_of(std::uint32_t index) const {
    return index < rows.size() ? rows.read<std::uint32_t>(index) : no_row;
  }

  /// The caller pushes the value.
  void link(Entity entity, const WriteMark& mark) {
    if (entity.index >= rows.size()) [[unlikely]] {
      rows.append((entity.index | (page_rows - 1)) + 1 - rows.size(), &no_row, mark);
    }
    rows.write<std::uint32_t>(entity.index, mark) = entities.size();
    new (entities.push(mark)) Entity(entity);
  }

  void erase(std::uint32_t index, std::uint32_t row, const WriteMark& mark) {
    const std::uint32_t last = entities.size() - 1;
    const Entity moved = entities.write<Entity>(last, mark);
    entities.write<Entity>(row, mark) = moved;
    entities.set_size(last);
    entities.shrink();
    rows.write<std::uint32_t>(moved.index, mark) = row;
    rows.write<std::uint32_t>(index, mark) = no_row;
    if (values.stride() > 0) {
      values.erase(row, mark);
    }
  }
};

/// All the state of a world. Copying it is a snapshot.
struct Storage {
  EntityIndex index;
  std::vector<Archetype> archetypes;  ///< Number 0 has no components.
  std::vector<ArchetypeId> order;  ///< By their sorted names, which is how they iterate and hash.
  std::uint64_t order_stamp = 0;   ///< Changes with the list of archetypes.
  std::vector<SparseSet> sparse;   ///< As in Schema::sparse_components.
  std::vector<Column> singles;     ///< As in Schema::singles, with one row each.
  std::uint32_t entity_count = 0;

  /// The caller changes `order_stamp` if this adds one.
  ArchetypeId find_or_add(const Schema& schema, std::vector<const Type*> types);
};

}  // namespace orrery::detail
