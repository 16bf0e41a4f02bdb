// Fields as arrays. They are copies: a page may be shared with any number of snapshots, and moves
// on its next write.

#include <orrery/tools/python/detail/objects.hpp>
#include <orrery/world/ecs/query_base.hpp>

#include <ranges>

namespace orrery::python {
namespace {

struct Selection {
  const Type* component = nullptr;
  const Type* type = nullptr;
  std::size_t offset = 0;
};

Result<Selection> select(const Schema& schema, std::string_view path) {
  Selection found;
  for (const auto part : std::views::split(path, '.')) {
    if (const std::string_view name(part); found.component == nullptr) {
      ORRERY_TRY_ASSIGN(const ComponentInfo* component, schema.component(name));
      found.component = found.type = component->type;
    } else if (found.type->kind != TypeKind::structure) {
      return fail("wrong_type", "'{}' is only a part of a field", path)
          .hint("Take a vector whole, and index the array. entity.query gives a script's state.");
    } else {
      ORRERY_TRY_ASSIGN(const Field* field, found.type->field(name));
      found = {found.component, field->type, found.offset + field->offset};
    }
  }
  if (found.type == nullptr ||
      (found.type->kind > TypeKind::enumeration && found.type != &type_of<Affine>())) {
    return fail("wrong_type", "'{}' is not a field that an array can hold", path)
        .hint(
            "Name a number, a flag, a vector, a matrix, an entity or an enumeration, such as "
            "Transform.position. entity.query gives the rest.");
  }
  return found;
}

/// As NumPy names it, and the shape of one.
Value layout_of(const Type& type) {
  constexpr std::string_view scalars[] = {"bool",   "int32",   "uint32", "int64",
                                          "uint64", "float32", "float64"};
  const auto layout = [](std::string_view name, std::initializer_list<Value> shape) {
    return Value::object({{"type", name}, {"shape", Value::array(shape)}});
  };
  if (type.kind <= TypeKind::float64) {
    return layout(scalars[std::to_underlying(type.kind)], {});
  }
  if (type.kind == TypeKind::entity) {
    return layout("entity", {});
  }
  if (type.kind == TypeKind::enumeration) {
    Value made = layout("uint8", {});
    made.set("names", Value::array(std::vector<Value>(std::from_range, type.enumerators)));
    return made;
  }
  return type.kind == TypeKind::structure ? layout("float32", {4, 3})
                                          : layout("float32", {type.size / sizeof(float)});
}

}  // namespace

Result<Value> read_columns(const WorldView& world, const Question& question) {
  static_assert(sizeof(Entity) == 8 && offsetof(Entity, generation) == 4,
                "_columns.py has this layout");
  std::vector<Selection> selections;
  std::vector<Term> terms;
  for (const Value& path : question.fields["fields"].items()) {
    ORRERY_TRY_ASSIGN(selections.emplace_back(), select(world.schema(), path.as_string()));
    terms.push_back({selections.back().component, Term::Kind::with});
  }
  for (const auto& [key, kind] :
       {std::pair{"with", Term::Kind::with}, {"without", Term::Kind::without}}) {
    for (const Value& name : question.fields[key].items()) {
      ORRERY_TRY_ASSIGN(const ComponentInfo* component, world.schema().component(name.as_string()));
      terms.push_back({component->type, kind});
    }
  }
  ORRERY_TRY_ASSIGN(const QueryBase query, QueryBase::make(world, std::move(terms)));
  std::vector<Entity> entities = query.entities();
  std::ranges::sort(entities);
  std::string& bytes = question.reply_bytes;
  bytes.append(reinterpret_cast<const char*>(entities.data()), entities.size() * sizeof(Entity));
  Value layouts = Value::array({layout_of(type_of<Entity>())});
  for (const auto& [component, type, offset] : selections) {
    layouts.push(layout_of(*type));
    for (const Entity entity : entities) {
      bytes.append(static_cast<const char*>(world.get(entity, *component)) + offset, type->size);
    }
  }
  return Value::object({{"count", entities.size()}, {"layouts", layouts}});
}

}  // namespace orrery::python
