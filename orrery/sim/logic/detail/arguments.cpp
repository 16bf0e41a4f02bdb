#include <orrery/sim/logic/detail/steps.hpp>
#include <orrery/sim/logic/detail/tree.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::logic {
namespace {

bool is_formula(const Value& value) {
  return value.as_string().starts_with('=') && !value.as_string().starts_with("==");
}

/// By the rules of the field that it is meant for, which a part of a vector or a list shares.
Result<> check_literal_value(const Value& literal, const Type& type, const Field& field,
                             const Scope& scope) {
  Field alone = field;
  alone.type = &type;
  alone.offset = 0;
  const Type owner{.name = "params"};
  Object scratch(type);
  const Result<> read = field_from_value(owner, alone, scratch.data(), literal,
                                         [](const Value&) { return Result<Entity>(Entity()); });
  if (!read) {
    return fail(read.error())
        .hint(read.error().hint + (literal.is_string() ? " A formula starts with =." : ""));
  }
  const std::string_view text = literal.as_string();
  const Result<> named = type.kind == TypeKind::asset && !text.starts_with("builtin:")
                             ? scope.check_name("file", text.substr(0, text.rfind('#')))
                         : field.vocabulary.empty() ? Result<>()
                                                    : scope.check_name(field.vocabulary, text);
  return named ? named : fail(named.error()).at_line(literal.line());
}

Result<Argument> compile_member(const Member& member, const Type* type, const Field* field,
                                const Scope& scope) {
  const std::string_view key = member.key.view();
  Result<const Field*> inner = nullptr;
  const Type* inner_type = nullptr;
  if (type != nullptr && type->kind == TypeKind::structure) {
    inner = type->field(key);
    inner_type = inner ? (*inner)->type : nullptr;
  } else if (field != nullptr && field->name == "components") {
    inner = scope.registry.component(key).transform([&](const ComponentInfo* component) {
      inner_type = component->type;
      return static_cast<const Field*>(nullptr);
    });
  } else if (field != nullptr && !field->vocabulary.empty()) {
    inner = scope.check_name(field->vocabulary, key).transform([&] { return *inner; });
  }
  if (!inner) {
    return fail(inner.error()).at_line(member.value.line());
  }
  ORRERY_TRY_ASSIGN(Argument part, Argument::compile(member.value, inner_type, *inner, scope));
  part.key = member.key;
  return part;
}

Result<Argument> compile_parts(const Value& source, const Type* type, const Field* field,
                               const Scope& scope) {
  Argument made{.literal = source.is_array() ? Value::array() : Value::object()};
  for (const Member& member : source.members()) {
    ORRERY_TRY_ASSIGN(made.parts.emplace_back(), compile_member(member, type, field, scope));
  }
  const bool numbers =
      type != nullptr && type->kind >= TypeKind::vec2 && type->kind <= TypeKind::color;
  const Type* item_type = numbers ? &type_of<float>() : type != nullptr ? type->element : nullptr;
  for (const Value& item : source.items()) {
    ORRERY_TRY_ASSIGN(Argument part, Argument::compile(item, item_type, field, scope));
    part.needed = part.needed || numbers;
    made.parts.push_back(std::move(part));
  }
  for (const Field& own : type != nullptr ? std::span(type->fields) : std::span<const Field>()) {
    if (own.required && source.find(own.name) == nullptr) {
      return fail("missing_field", "{} needs '{}'", type->name, own.name)
          .hint(format_text("Add '{}'. {}", own.name, own.doc))
          .at_line(source.line());
    }
  }
  if (std::ranges::all_of(
          made.parts, [](const Argument& part) { return !part.formula && part.parts.empty(); })) {
    for (Argument& part : std::exchange(made.parts, {})) {
      source.is_array() ? made.literal.push(std::move(part.literal))
                        : made.literal.set(part.key.view(), std::move(part.literal));
    }
    made.literal.set_line(source.line());
    if (type != nullptr && field != nullptr && type->check == nullptr) {
      ORRERY_TRY(check_literal_value(made.literal, *type, *field, scope));
    }
  }
  return made;
}

}  // namespace

Result<Argument> Argument::compile(const Value& source, const Type* type, const Field* field,
                                   const Scope& scope) {
  type = type != nullptr && type->kind == TypeKind::optional ? type->element : type;
  const Shape shape = type != nullptr ? Shape::of(*type) : Shape();
  const std::string_view text = source.as_string();
  if (is_formula(source) || (shape.sort == Sort::entity && source.is_string())) {
    const char quote = text.contains('\'') ? '"' : '\'';
    Value written =
        is_formula(source) ? source : Value(format_text("entity({0}{1}{0})", quote, text));
    written.set_line(source.line());
    // Three numbers are a vector, also where they are meant as a colour.
    ORRERY_TRY_ASSIGN(
        Formula formula,
        Formula::compile(written, scope, shape.sort == Sort::list ? Sort::any : shape.sort));
    return Argument{.formula = std::move(formula), .needed = field != nullptr && field->required};
  }
  if (source.is_array() || source.is_object()) {
    return compile_parts(source, type, field, scope);
  }
  Value literal = text.starts_with("==") ? Value(text.substr(1)) : source;
  if (type != nullptr && field != nullptr && !source.is_null()) {
    ORRERY_TRY(check_literal_value(source, *type, *field, scope));
  }
  return Argument{.literal = std::move(literal)};
}

std::optional<Value> Argument::fill(Context& context) const {
  if (formula) {
    Datum value = formula(context);
    value = value.sort == Sort::entity && !context.world.alive(value.entity) ? Datum() : value;
    return needed && value.is_nothing() ? std::nullopt : std::optional(value.to_value());
  }
  Value filled = literal;
  for (const Argument& part : parts) {
    std::optional<Value> value = part.fill(context);
    if (!value) {
      return std::nullopt;
    }
    if (filled.is_array()) {
      filled.push(*std::move(value));
    } else if (!value->is_null() || !part.formula || part.formula.shape().sort == Sort::entity) {
      filled.set(part.key.view(), *std::move(value));
    }
  }
  return filled;
}

}  // namespace orrery::logic
