#include <orrery/world/ecs/difference.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

using detail::Archetype;
using detail::Column;
using detail::Storage;

bool shares_page(const Column& column, const Column* other, std::uint32_t page) {
  return other != nullptr && page < other->page_count() &&
         other->page(page).rows == column.page(page).rows;
}

/// Calls `visit(column, its counterpart or null, the column of its entities or null)`.
template <class Visitor>
void pair_columns(const Storage& storage, const Storage* other, Visitor visit) {
  for (const Archetype& archetype : storage.archetypes) {
    const Archetype* twin = nullptr;
    for (std::size_t i = 0; other != nullptr && twin == nullptr && i < other->archetypes.size();
         ++i) {
      twin = other->archetypes[i].layout->hash == archetype.layout->hash ? &other->archetypes[i]
                                                                         : nullptr;
    }
    for (std::size_t i = 0; i < archetype.columns.size(); ++i) {
      visit(archetype.columns[i], twin != nullptr ? &twin->columns[i] : nullptr,
            archetype.columns.data());
    }
  }
  for (std::size_t i = 0; i < storage.sparse.size(); ++i) {
    for (const auto member :
         {&detail::SparseSet::rows, &detail::SparseSet::entities, &detail::SparseSet::values}) {
      visit(storage.sparse[i].*member, other != nullptr ? &(other->sparse[i].*member) : nullptr,
            member != &detail::SparseSet::rows ? &storage.sparse[i].entities : nullptr);
    }
  }
  for (std::size_t i = 0; i < storage.singles.size(); ++i) {
    visit(storage.singles[i], other != nullptr ? &other->singles[i] : nullptr, nullptr);
  }
  visit(storage.index.slots, other != nullptr ? &other->index.slots : nullptr, nullptr);
}

void compare(const Type& type, const void* a, const void* b, Difference at,
             std::vector<Difference>& found) {
  if (a != nullptr && b != nullptr) {
    visit_differences(
        type, a, b, [&](std::string_view field, const Value& left, const Value& right) {
          found.push_back({at.entity, at.name, at.component, std::string(field), left, right});
        });
  } else if (a != b) {
    (a != nullptr ? at.a : at.b) = to_value(type, a != nullptr ? a : b);
    found.push_back(std::move(at));
  }
}

void compare_entity(const Snapshot& a, const Snapshot& b, Entity entity,
                    std::vector<Difference>& plain, std::vector<Difference>& derived) {
  const auto* identity = (a.alive(entity) ? a : b).get<Identity>(entity);
  const SharedString name = identity != nullptr ? identity->name : SharedString();
  if (a.alive(entity) != b.alive(entity)) {
    plain.push_back({.entity = entity,
                     .name = name,
                     .a = a.alive(entity) ? "alive" : Value(),
                     .b = b.alive(entity) ? "alive" : Value()});
    return;
  }
  std::vector<const Type*> types;
  std::ranges::set_union(a.components_of(entity), b.components_of(entity),
                         std::back_inserter(types), {}, &Type::name, &Type::name);
  for (const Type* type : types) {
    compare(*type, a.get(entity, *type), b.get(entity, *type), {entity, name, type->name},
            a.schema().component(*type).derived ? derived : plain);
  }
}

/// For worlds with equal values and unequal hashes: their entities are stored in another order, or
/// they will hand out other handles. Either can change what happens next.
Difference storage_difference(const Snapshot& a, const Snapshot& b) {
  const std::vector<Entity> left = Query<>(a).entities();
  const std::vector<Entity> right = Query<>(b).entities();
  if (const auto [first, second] = std::ranges::mismatch(left, right); first != left.end()) {
    return {.component = "(storage)",
            .field = format_text("order[{}]", first - left.begin()),
            .a = *first,
            .b = *second};
  }
  return {.component = "(storage)",
          .field = "free handles and order",
          .a = to_hex(a.hash()),
          .b = to_hex(b.hash())};
}

}  // namespace

Value Difference::to_value() const {
  return Value::object({{"entity", entity},
                        {"name", name},
                        {"component", component},
                        {"field", field},
                        {"a", a},
                        {"b", b}});
}

std::string Difference::place() const {
  std::string what = field.empty() || field.starts_with('[')
                         ? component + field
                         : format_text("{}.{}", component, field);
  if (!entity) {
    return what;
  }
  const std::string who =
      name.empty() ? to_string(entity) : format_text("'{}' ({})", name.view(), to_string(entity));
  return format_text("entity {}{}{}", who, what.empty() ? "" : ", ", what);
}

std::vector<Difference> find_differences(const Snapshot& a, const Snapshot& b) {
  std::vector<Difference> found;
  std::vector<Difference> derived;
  visit_touched_entities(a, b,
                         [&](Entity entity) { compare_entity(a, b, entity, found, derived); });
  for (std::size_t i = 0; i < a.schema().singles().size(); ++i) {
    const SingleInfo& single = a.schema().singles()[i];
    compare(*single.type, a.storage().singles[i].read(0), b.storage().singles[i].read(0),
            {.component = single.name}, found);
  }
  found.append_range(derived);
  if (found.empty() && a.hash() != b.hash()) {
    found.push_back(storage_difference(a, b));
  }
  return found;
}

void visit_touched_entities(const Snapshot& a, const Snapshot& b, FunctionRef<void(Entity)> visit) {
  ORRERY_ASSERT(&a.schema() == &b.schema(), "both are the same kind of world");
  std::vector<Entity> touched;
  const auto collect = [&](const Column& column, const Column* other, const Column* entities) {
    for (std::uint32_t page = 0; entities != nullptr && page < column.page_count(); ++page) {
      if (!shares_page(column, other, page)) {
        touched.append_range(
            std::span(&entities->read<Entity>(page * detail::page_rows), column.rows_in(page)));
      }
    }
  };
  pair_columns(a.storage(), &b.storage(), collect);
  pair_columns(b.storage(), &a.storage(), collect);
  std::ranges::sort(touched);
  std::for_each(touched.begin(), std::unique(touched.begin(), touched.end()), visit);
}

std::size_t bytes_beyond(const Snapshot& snapshot, const Snapshot* other) {
  std::size_t bytes = sizeof snapshot;
  pair_columns(snapshot.storage(), other != nullptr ? &other->storage() : nullptr,
               [&](const Column& column, const Column* twin, const Column*) {
                 std::size_t own = 0;
                 for (std::uint32_t page = 0; page < column.page_count(); ++page) {
                   if (!shares_page(column, twin, page)) {
                     own +=
                         column.page_bytes(page) +
                         owned_bytes(column.type(), column.page(page).rows, column.rows_in(page));
                   }
                 }
                 bytes += sizeof column + own +
                          (own > 0 ? column.page_count() * sizeof(detail::PageSlot) : 0);
               });
  return bytes;
}

}  // namespace orrery
