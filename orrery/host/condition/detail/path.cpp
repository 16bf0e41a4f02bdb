#include <orrery/host/condition/detail/path.hpp>
#include <orrery/world/reflect/describe.hpp>

namespace orrery::detail {
namespace {

/// From 0, or the letter of a vector's part.
std::optional<std::uint64_t> index_of(std::string_view step) {
  const std::size_t letter =
      step.size() == 1 ? std::string_view("xyzwrgba").find(step[0]) : std::string_view::npos;
  return letter != std::string_view::npos ? letter % 4 : parse_unsigned(step);
}

Result<const Type*> type_inside(const Type& type, std::string_view walked, std::string_view step) {
  if (type.kind == TypeKind::value) {
    return &type;
  }
  if (type.kind == TypeKind::optional) {
    return type_inside(*type.element, walked, step);
  }
  if (type.kind == TypeKind::structure) {
    return type.field(step).transform([](const Field* field) { return field->type; });
  }
  if (type.kind == TypeKind::array && parse_unsigned(step)) {
    return type.element;
  }
  const bool is_vector = type.kind >= TypeKind::vec2 && type.kind <= TypeKind::color;
  const std::size_t parts = type.size / sizeof(float);
  if (is_vector && index_of(step).value_or(parts) < parts) {
    return &type_of<float>();
  }
  return fail("unknown_field", "{} has no part '{}'", walked, step)
      .hint(is_vector ? format_text("It is a {}: use a letter such as y, or 0 to {}.", type.name,
                                    parts - 1)
            : type.kind == TypeKind::array ? "It is a list: use a number from 0."
                                           : "End the path there.");
}

const Value* value_inside(const Value& value, std::string_view step) {
  if (!value.is_array()) {
    return value.find(step);
  }
  const std::size_t index = index_of(step).value_or(value.items().size());
  return index < value.items().size() ? &value.items()[index] : nullptr;
}

Error missing_step(const Value& value, std::string_view walked, std::string_view step) {
  std::vector<std::string_view> keys;
  for (const Member& member : value.members()) {
    keys.push_back(member.key.view());
  }
  return fail("unknown_field", "{} has never had '{}'", walked, step)
      .hint(keys.empty() ? format_text("It is {}.", value.describe()) : suggest(step, keys))
      .error();
}

}  // namespace

Result<Path> Path::parse(const Type& root, std::string_view root_name, std::string_view text) {
  Path path;
  const Type* type = &root;
  std::string walked(root_name);
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::string_view step = text.substr(start, text.find('.', start) - start);
    ORRERY_TRY_ASSIGN(type, type_inside(*type, walked, step));
    path.steps_.emplace_back(step);
    walked += format_text(".{}", step);
    start += step.size() + 1;
  }
  path.leaf_type_ = type->kind == TypeKind::value ? nullptr : type;
  return path;
}

std::optional<Value> Path::follow(const Value& object, std::string_view owner,
                                  const std::string& label, Names& names) const {
  const Value* value = &object;
  std::size_t taken = 0;
  while (taken < steps_.size() && value_inside(*value, steps_[taken]) != nullptr) {
    value = value_inside(*value, steps_[taken++]);
  }
  const bool arrived = taken == steps_.size();
  names.note("field " + label, arrived, [&] {
    std::string walked(owner);
    for (const std::string& step : std::span(steps_).first(taken)) {
      walked += "." + step;
    }
    return missing_step(*value, walked, steps_[taken]);
  });
  return arrived ? std::optional(*value) : std::nullopt;
}

}  // namespace orrery::detail
