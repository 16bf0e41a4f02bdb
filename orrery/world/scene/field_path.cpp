#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/field_path.hpp>

#include <ranges>

namespace orrery {
namespace {

/// Inside a field of type Value, a vector is {"$vec3": [1, 2, 3]}.
bool is_tagged_vector(const Value& value) {
  const auto members = value.members();
  return members.size() == 1 && members[0].key.view().starts_with('$') &&
         members[0].value.is_array();
}

std::optional<std::size_t> item_number(std::string_view step) {
  for (const std::string_view letters : {"xyzw", "rgba"}) {
    if (step.size() == 1 && letters.contains(step[0])) {
      return letters.find(step[0]);
    }
  }
  return parse_unsigned(step);
}

Result<Value> step_into(const Value& value, std::string_view step) {
  if (is_tagged_vector(value)) {
    return step_into(value.members()[0].value, step);
  }
  if (const auto number = item_number(step); number && *number < value.items().size()) {
    return value.items()[*number];
  }
  if (const Value* member = value.find(step)) {
    return *member;
  }
  std::vector<std::string_view> keys;
  for (const Member& member : value.members()) {
    keys.push_back(member.key.view());
  }
  return fail("unknown_field", "{} has no part '{}'", value.describe(), step)
      .hint(keys.empty() ? "A vector has x, y, z and w, and a list's items count from 0."
                         : suggest(step, keys));
}

Result<Value> replaced(const Value& value, std::span<const std::string> steps, const Value& leaf) {
  if (is_tagged_vector(value) && (!steps.empty() || leaf.is_array())) {
    const auto& [tag, parts] = value.members()[0];
    ORRERY_TRY_ASSIGN(Value inner, replaced(parts, steps, leaf));
    return Value::object({{tag, std::move(inner)}});
  }
  if (steps.empty()) {
    return leaf;
  }
  ORRERY_TRY_ASSIGN(const Value part, step_into(value, steps[0]));
  ORRERY_TRY_ASSIGN(Value changed, replaced(part, steps.subspan(1), leaf));
  if (value.is_array()) {
    std::vector<Value> items(std::from_range, value.items());
    items[item_number(steps[0]).value_or(0)] = std::move(changed);
    return Value::array(std::move(items));
  }
  Value copy = value;
  copy.set(steps[0], std::move(changed));
  return copy;
}

}  // namespace

Result<FieldPath> FieldPath::parse(const Schema& schema, std::string_view text) {
  FieldPath path;
  for (const auto step : std::views::split(text, '.')) {
    path.steps_.emplace_back(std::string_view(step));
  }
  if (path.steps_.size() < 2) {
    return fail("unknown_field", "'{}' does not name a field", text)
        .hint("Start with a component, as in 'Transform.position.y'.");
  }
  ORRERY_TRY_ASSIGN(path.component_, schema.component(path.steps_[0]));
  ORRERY_TRY_ASSIGN(path.field_, path.component_->type->field(path.steps_[1]));
  path.steps_.erase(path.steps_.begin(), path.steps_.begin() + 2);
  return path;
}

bool FieldPath::is_rotation() const {
  return steps_.empty() && field_->type->kind == TypeKind::quaternion;
}

bool FieldPath::is_integer() const {
  const Type* type = field_->type->element != nullptr ? field_->type->element : field_->type;
  return type->kind >= TypeKind::int32 && type->kind <= TypeKind::uint64;
}

Result<const void*> FieldPath::object_of(const WorldView& world, Entity entity) const {
  const void* object = world.get(entity, *component_->type);
  if (object == nullptr) {
    return fail("unknown_component", "{} has no {}", entity_label(world, entity),
                component_->type->name)
        .hint("Add the component first.");
  }
  return object;
}

std::string FieldPath::place_in(const WorldView& world, Entity entity) const {
  return format_text("{}.{} of {}", component_->type->name, field_->name,
                     entity_label(world, entity));
}

Result<Value> FieldPath::read(const WorldView& world, Entity entity) const {
  ORRERY_TRY_ASSIGN(const void* object, object_of(world, entity));
  Value value = to_value(*field_->type, field_->in(object));
  for (const std::string& step : steps_) {
    const Result<Value> part = step_into(value, step);
    if (!part) {
      return fail(part.error()).within(place_in(world, entity));
    }
    value = *part;
  }
  return is_tagged_vector(value) ? value.members()[0].value : value;
}

Result<Object> FieldPath::with(const WorldView& world, Entity entity, const Value& value) const {
  const Type& type = *component_->type;
  if (component_->derived) {
    return fail("derived_component", "{} is kept by the engine, and cannot be set", type.name)
        .hint("Set the component that it follows.");
  }
  ORRERY_TRY_ASSIGN(const void* object, object_of(world, entity));
  const Result<Value> whole = replaced(to_value(*field_->type, field_->in(object)), steps_, value);
  if (!whole) {
    return fail(whole.error()).within(place_in(world, entity));
  }
  Object copy(type, object);
  ORRERY_TRY(field_from_value(type, *field_, copy.data(), *whole));
  return copy;
}

Result<> FieldPath::check(const WorldView& world, Entity entity, const Value& value) const {
  return with(world, entity, value).transform([](const Object&) {});
}

Result<> FieldPath::write(World& world, Entity entity, const Value& value) const {
  ORRERY_TRY_ASSIGN(const Object copy, with(world, entity, value));
  return store_component(world, entity, *component_, copy.data());
}

}  // namespace orrery
