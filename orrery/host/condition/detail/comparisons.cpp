#include <orrery/base/json/json.hpp>
#include <orrery/host/condition/detail/comparisons.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

using Operator = Comparisons::Operator;
using One = Comparisons::One;
/// Whether an entity is one that a name stands for.
using IsNamed = FunctionRef<bool(Entity, std::string_view)>;

std::optional<double> number_of(const Value& value) {
  if (const Value* infinity = value.find("$number")) {
    return infinity->as_string().starts_with('-') ? -HUGE_VAL : HUGE_VAL;
  }
  return value.is_number() ? std::optional(value.as_number()) : std::nullopt;
}

/// Nothing if they are of kinds that are never the same. 1 and 1.0 are.
std::optional<bool> same(const Value& actual, const Value& expected, IsNamed is_named) {
  const auto same_inside = [&](const Value& a, const Value& b) {
    return same(a, b, is_named).value_or(false);
  };
  if (actual.is_entity() && expected.is_string()) {
    return is_named(actual.as_entity(), expected.as_string());
  }
  if (actual.to_integer() && expected.to_integer()) {
    return actual.to_integer() == expected.to_integer();
  }
  if (number_of(actual) && number_of(expected)) {
    return number_of(actual) == number_of(expected);
  }
  // An empty Lua table is written {}, though it may be meant as a list.
  if (expected.is_array() && (actual.is_array() || actual == Value::object())) {
    return std::ranges::equal(actual.items(), expected.items(), same_inside);
  }
  if (actual.is_object() && expected.is_object()) {
    return actual.members().size() == expected.members().size() &&
           std::ranges::all_of(expected.members(), [&](const Member& member) {
             return same_inside(actual[member.key.view()], member.value);
           });
  }
  if (actual.kind() == expected.kind() || actual.is_null() || expected.is_null()) {
    return actual == expected;
  }
  return std::nullopt;
}

std::optional<bool> is_near(const Value& actual, const Value& expected, double tolerance) {
  const auto parts = [](const Value& value) {
    return value.is_array() ? value.items() : std::span(&value, 1);
  };
  if (parts(actual).size() != parts(expected).size() ||
      !std::ranges::all_of(parts(actual), &Value::is_number)) {
    return std::nullopt;
  }
  double squared = 0;
  for (std::size_t i = 0; i < parts(actual).size(); ++i) {
    const double gap = parts(actual)[i].as_number() - parts(expected)[i].as_number();
    squared += gap * gap;
  }
  return std::sqrt(squared) <= tolerance;
}

std::optional<bool> contains(const Value& actual, const Value& expected, IsNamed is_named) {
  if (actual.is_string() && expected.is_string()) {
    return actual.as_string().contains(expected.as_string());
  }
  if (!actual.is_array() && actual != Value::object()) {
    return std::nullopt;
  }
  return std::ranges::any_of(actual.items(), [&](const Value& item) {
    return same(item, expected, is_named).value_or(false);
  });
}

std::optional<bool> compare(const One& one, const Value& actual, IsNamed is_named) {
  const auto ordered = [&](auto holds) {
    return number_of(actual).transform(
        [&](double number) { return holds(number, one.expected.as_number()); });
  };
  switch (one.how) {
    case Operator::equals:
      return same(actual, one.expected, is_named);
    case Operator::not_equals:
      return same(actual, one.expected, is_named).transform(std::logical_not());
    case Operator::above:
      return ordered(std::greater());
    case Operator::below:
      return ordered(std::less());
    case Operator::at_least:
      return ordered(std::greater_equal());
    case Operator::at_most:
      return ordered(std::less_equal());
    case Operator::near:
      return is_near(actual, one.expected, one.tolerance);
    case Operator::contains:
      return contains(actual, one.expected, is_named);
  }
  return std::nullopt;
}

std::string show(const Value& value) {
  constexpr std::size_t longest = 200;
  const std::string text = write_json(value);
  return text.size() <= longest ? text : value.describe();
}

/// What goes after "it is 7, ".
std::string relation(const One& one, bool holds) {
  const std::string expected = show(one.expected);
  if (one.how == Operator::equals || one.how == Operator::not_equals) {
    return holds == (one.how == Operator::equals) ? "" : ", not " + expected;
  }
  if (one.how == Operator::contains) {
    return format_text(", which {} {}", holds ? "contains" : "does not contain", expected);
  }
  std::string words = one.how == Operator::near
                          ? format_text("within {} of", one.tolerance)
                          : std::string(comparison_keys[std::to_underlying(one.how)]);
  std::ranges::replace(words, '_', ' ');
  return format_text(", {} {} {}", holds ? "which is" : "not", words, expected);
}

Error mismatch(const One& one, std::string_view label, const Value& actual) {
  return fail("wrong_type", R"({} is like {}, so "{}": {} makes no sense)", label, show(actual),
              comparison_keys[std::to_underlying(one.how)], show(one.expected))
      .hint("Compare it with a value of its own kind, or name one of its parts, as in position.y.")
      .error();
}

Result<> check_operand(const One& one, const Value& tolerance) {
  const std::string_view key = comparison_keys[std::to_underlying(one.how)];
  const bool is_vector = one.how == Operator::near && !one.expected.items().empty() &&
                         std::ranges::all_of(one.expected.items(), &Value::is_number);
  if (one.how >= Operator::above && one.how <= Operator::near && !one.expected.is_number() &&
      !is_vector) {
    return fail("wrong_type", "'{}' must be a number, not {}", key, one.expected.describe())
        .hint("Write it with no quotes. 'near' also takes a vector, such as [0, 1, 0].");
  }
  if (one.how == Operator::near && !(tolerance.is_number() && one.tolerance >= 0)) {
    return fail("missing_field", "'near' needs a 'tolerance' from 0 up")
        .hint(R"(Write it like "near": 1.5, "tolerance": 0.01.)");
  }
  return {};
}

/// Reading the expected value as the field would be read finds a misspelt enumerator, and rounds a
/// number as the field's own was.
Result<> fit_to_type(One& one, std::string_view label, const Type& type) {
  Object sample(type.kind == TypeKind::optional ? *type.element : type);
  const TypeKind kind = sample.type().kind;
  if (one.how <= Operator::not_equals && kind <= TypeKind::enumeration &&
      kind != TypeKind::entity && !(type.kind == TypeKind::optional && one.expected.is_null())) {
    if (const Result<> read = from_value(sample.type(), sample.data(), one.expected); !read) {
      return fail(read.error()).within(label);
    }
    one.expected = to_value(sample.type(), sample.data());
  }
  const Value actual = to_value(sample.type(), sample.data());
  if (!compare(one, actual, [](Entity, std::string_view) { return false; })) {
    return fail(mismatch(one, label, actual));
  }
  return {};
}

}  // namespace

bool Comparisons::any_in(const Value& json) {
  return std::ranges::any_of(comparison_keys,
                             [&](std::string_view key) { return json.find(key) != nullptr; });
}

Result<Comparisons> Comparisons::parse(const Value& json, std::string_view label,
                                       const Type* type) {
  Comparisons parsed;
  const Value& tolerance = json["tolerance"];
  for (std::uint8_t number = 0; number <= std::to_underlying(Operator::contains); ++number) {
    const Value* expected = json.find(comparison_keys[number]);
    if (expected == nullptr) {
      continue;
    }
    One one{static_cast<Operator>(number), plain_value(*expected), tolerance.as_number()};
    const Result<> checked = check_operand(one, tolerance).and_then([&] {
      return type != nullptr ? fit_to_type(one, label, *type) : Result<>();
    });
    if (!checked) {
      return fail(checked.error()).at_line(expected->line());
    }
    parsed.all_.push_back(std::move(one));
  }
  if (!tolerance.is_null() && json.find("near") == nullptr) {
    return fail("missing_field", "'tolerance' goes with 'near', and there is none")
        .hint(R"(Write it like "near": 1.5, "tolerance": 0.01.)");
  }
  if (parsed.all_.empty()) {
    return fail("missing_field", "this condition does not say what {} must be", label)
        .hint("Add equals, not_equals, above, below, at_least, at_most, near or contains.");
  }
  return parsed;
}

Finding Comparisons::apply(const Value& actual, const std::string& label, const WorldView& world,
                           Names& names) const {
  const auto is_named = [&](Entity entity, std::string_view name) {
    return names.entities_ever(world, std::string(name)).contains(entity);
  };
  Truth truth = Truth::yes;
  std::string held;
  std::string failed;
  for (const One& one : all_) {
    const std::optional<bool> holds = compare(one, actual, is_named);
    names.note(format_text("kind {} {}", label, one.expected.hash() + std::to_underlying(one.how)),
               holds.has_value(), [&] { return mismatch(one, label, actual); });
    truth = std::min(truth, holds ? truth_of(*holds) : Truth::unknown);
    (holds == true ? held : failed) += relation(one, holds == true);
  }
  return {truth,
          format_text("{} is {}{}", label,
                      actual.is_entity() ? entity_label(world, actual.as_entity()) : show(actual),
                      truth == Truth::yes ? held : failed)};
}

}  // namespace orrery::detail
