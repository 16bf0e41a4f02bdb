// What the names in a formula stand for, and whether its parts fit together.

#include <orrery/sim/logic/detail/tree.hpp>

#include <ranges>

namespace orrery::logic {
namespace {

constexpr std::string_view property_names[] = {"position", "forward",  "name",
                                               "parent",   "children", "alive"};
constexpr std::string_view sort_names[] = {"nothing", "flag", "number", "vector", "entity",
                                           "text",    "list", "map",    "any"};

Failure mismatch(std::string_view what, std::string_view wanted, const Node& given) {
  return fail("wrong_type", "{} takes {}, not {}", what, wanted, in_words(given.shape.sort))
      .hint("docs/formulas.md says what each takes.");
}

Failure beyond_belief(std::string_view what) {
  return fail("not_believed", "a mind cannot know {}", what)
      .hint(
          "It knows its own components, as self.Health.points, and its beliefs, as where(target).");
}

Node over(Node owner, Op op, Shape shape) {
  Node node{op, shape};
  node.operands.push_back(std::move(owner));
  return node;
}

Result<Node> entity_member(Node owner, std::string_view name, const Scope& scope) {
  if (scope.in_mind && owner.op != Op::self) {
    return beyond_belief(format_text("another entity's '{}'", name));
  }
  if (name[0] >= 'A' && name[0] <= 'Z') {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, scope.registry.component(name));
    Node node = over(std::move(owner), Op::has_component, {Sort::flag});
    node.component = component->type;
    return node;
  }
  const auto* found = std::ranges::find(property_names, name);
  if (found == std::end(property_names)) {
    return fail("unknown_field", "an entity has no '{}'", name)
        .hint(suggest(name, property_names) +
              " For a field, go through its component: x.Health.points.");
  }
  const Shape shapes[] = {{Sort::vector},
                          {Sort::vector},
                          {Sort::text},
                          {Sort::entity},
                          {Sort::list, &type_of<SharedArray<Entity>>()},
                          {Sort::flag}};
  Node node = over(std::move(owner), Op::property, shapes[found - property_names]);
  node.slot = static_cast<std::size_t>(found - property_names);
  return node;
}

/// Text that is compared with, or given for, an enumeration or a name.
Result<> check_literal(const Shape& shape, const Node& literal, const Scope& scope) {
  if (literal.op == Op::list) {
    for (const Node& item : literal.operands) {
      ORRERY_TRY(check_literal(shape, item, scope));
    }
  }
  if (literal.op != Op::constant || literal.shape.sort != Sort::text) {
    return {};
  }
  const std::string_view text = literal.constant.as_text();
  if (shape.type != nullptr && !shape.type->enumerators.empty() &&
      !std::ranges::contains(shape.type->enumerators, text)) {
    const std::vector<std::string_view> names(std::from_range, shape.type->enumerators);
    return fail("unknown_value", "{} cannot be '{}'", shape.type->name, text)
        .hint(suggest(text, names));
  }
  return shape.vocabulary.empty() ? Result<>() : scope.check_name(shape.vocabulary, text);
}

Result<Sort> arithmetic_sort(Op op, std::string_view symbol, const Node& left, const Node& right) {
  const Sort a = left.shape.sort;
  const Sort b = right.shape.sort;
  if (op == Op::add && (a == Sort::text || b == Sort::text)) {
    return Sort::text;
  }
  if (a == Sort::any || b == Sort::any) {
    return Sort::any;
  }
  if (may_be(a, Sort::number) && may_be(b, Sort::number)) {
    return Sort::number;
  }
  const bool scales =
      (op == Op::multiply || op == Op::divide) && a == Sort::vector && may_be(b, Sort::number);
  if (scales || (op == Op::multiply && may_be(a, Sort::number) && b == Sort::vector) ||
      (op != Op::divide && op != Op::remainder && a == Sort::vector && b == Sort::vector)) {
    return Sort::vector;
  }
  return fail("wrong_type", "{} cannot take {} and {}", symbol, in_words(a), in_words(b))
      .hint(a == Sort::entity || b == Sort::entity ? "For where an entity is, write x.position."
                                                   : "docs/formulas.md says what each takes.");
}

Shape either_shape(const Shape& a, const Shape& b) {
  if (a.sort == Sort::nothing || b.sort == Sort::nothing) {
    return a.sort == Sort::nothing ? b : a;
  }
  return a.sort == b.sort ? Shape{a.sort, a.type == b.type ? a.type : nullptr} : Shape();
}

Result<Shape> comparison_shape(Op op, std::string_view symbol, const Node& left, const Node& right,
                               const Scope& scope) {
  if (op == Op::less || op == Op::at_most) {
    for (const Node* side : {&left, &right}) {
      if (side->shape.sort == Sort::flag || !may_be(side->shape.sort, Sort::number)) {
        return mismatch(symbol, "numbers", *side);
      }
    }
  } else if (op == Op::among) {
    if (!may_be(right.shape.sort, Sort::list)) {
      return mismatch("in", "a list", right);
    }
    ORRERY_TRY(check_literal(item_shape(right.shape), left, scope));
  } else if (!may_be(left.shape.sort, right.shape.sort) && right.shape.sort != Sort::nothing) {
    return fail("wrong_type", "{} is never {}", in_words(left.shape.sort),
                in_words(right.shape.sort))
        .hint("Compare like with like. An entity with a name is entity('Door').");
  } else {
    ORRERY_TRY(check_literal(right.shape, left, scope));
  }
  ORRERY_TRY(check_literal(left.shape, right, scope));
  return Shape{Sort::flag};
}

Result<Shape> operation_shape(Op op, std::string_view symbol, std::span<const Node> operands,
                              const Scope& scope) {
  switch (op) {
    case Op::list:
      return Shape{operands.size() == 3 && operands[0].shape.sort == Sort::number ? Sort::vector
                                                                                  : Sort::list};
    case Op::invert:
      return Shape{Sort::flag};
    case Op::negate:
      return may_be(operands[0].shape.sort, Sort::number) || operands[0].shape.sort == Sort::vector
                 ? Result<Shape>(operands[0].shape)
                 : mismatch("-", "a number or a vector", operands[0]);
    case Op::index:
      return item_shape(operands[0].shape);
    case Op::both:
      return Shape{Sort::flag};
    case Op::either:
      return either_shape(operands[0].shape, operands[1].shape);
    case Op::choose:
      return either_shape(operands[1].shape, operands[2].shape);
    case Op::filter:
    case Op::best:
    case Op::sum:
      if (!may_be(operands[0].shape.sort, Sort::list)) {
        return mismatch(symbol, "a list", operands[0]);
      }
      if (op != Op::filter && !may_be(operands[1].shape.sort, Sort::number)) {
        return mismatch(symbol, "a number for each item", operands[1]);
      }
      return op == Op::filter
                 ? Shape{Sort::list, operands[0].shape.type, operands[0].shape.vocabulary}
             : op == Op::best ? item_shape(operands[0].shape)
                              : Shape{Sort::number};
    default:
      return op >= Op::equal
                 ? comparison_shape(op, symbol, operands[0], operands[1], scope)
                 : arithmetic_sort(op, symbol, operands[0], operands[1]).transform([](Sort sort) {
                     return Shape{sort};
                   });
  }
}

Parameter parse_parameter(std::string_view text) {
  text.remove_prefix(text.find_first_not_of(' '));
  Parameter parameter{.optional = text.ends_with('?')};
  text.remove_suffix(parameter.optional ? 1 : 0);
  parameter.place = text == "place";
  parameter.vocabulary = text.starts_with('@') ? text.substr(1) : "";
  const auto* found = std::ranges::find(sort_names, text.starts_with('@') ? "text"
                                                    : parameter.place     ? "vector"
                                                                          : text);
  parameter.sort =
      found != std::end(sort_names) ? static_cast<Sort>(found - sort_names) : Sort::any;
  return parameter;
}

Shape result_shape(std::string_view signature) {
  const std::string_view text = signature.substr(signature.rfind(' ') + 1);
  const Parameter result = parse_parameter(text);
  return text == "entities" ? Shape{Sort::list, &type_of<SharedArray<Entity>>()}
                            : Shape{result.sort, nullptr, result.vocabulary};
}

Result<const Function*> find_function(std::string_view name, const Scope& scope) {
  const std::vector<Function>& all = language_of(scope.registry).functions;
  const auto found = std::ranges::find(all, name, &Function::name);
  if (found == all.end()) {
    std::vector<std::string_view> names{"if", "filter", "best", "sum"};
    names.append_range(all | std::views::transform(&Function::name));
    return fail("unknown_name", "there is no function '{}'", name).hint(suggest(name, names));
  }
  if (found->reach == Reach::mind && !scope.in_mind) {
    return fail("unknown_name", "{} is only for a mind's file", name)
        .hint("From outside, belief(entity, fact, subject) and the like ask a mind.");
  }
  if (found->reach == Reach::world && scope.in_mind) {
    return beyond_belief(format_text("what {} gives", name));
  }
  return &*found;
}

}  // namespace

Node make_constant(Datum value) {
  Node node{Op::constant, {value.sort}};
  node.constant = std::move(value);
  return node;
}

Shape item_shape(const Shape& list) {
  if (list.sort == Sort::vector ||
      (list.sort == Sort::list && list.type != nullptr && list.type->element == nullptr)) {
    return {Sort::number};
  }
  return list.sort == Sort::list && list.type != nullptr
             ? Shape::of(*list.type->element, list.vocabulary)
             : Shape();
}

Result<Node> make_name(std::string_view name, const Scope& scope) {
  if (name == "true" || name == "false" || name == "nothing") {
    return make_constant(name == "nothing" ? Datum() : Datum(name == "true"));
  }
  if (name == "self") {
    return Node{Op::self, {Sort::entity}};
  }
  std::vector<std::string_view> known{"self"};
  for (std::size_t slot = scope.locals.size(); slot-- > 0;) {
    if (known.emplace_back(scope.locals[slot].name) == name) {
      return Node{.op = Op::local, .shape = scope.locals[slot].shape, .slot = slot};
    }
  }
  const auto variables = scope.book.variables.slots();
  for (std::size_t slot = 0; slot < variables.size(); ++slot) {
    if (known.emplace_back(variables[slot].name.view()) == name) {
      return Node{.op = Op::variable, .shape = {variables[slot].sort}, .slot = slot};
    }
  }
  return fail("unknown_name", "nothing here is called '{}'", name)
      .hint(suggest(name, known) +
            " Text goes in quotes, and an entity with a name is entity('Door').");
}

Result<Node> make_member(Node owner, std::string_view name, const Scope& scope) {
  if (owner.op == Op::has_component) {
    ORRERY_TRY_ASSIGN(owner.field, owner.component->field(name));
    owner.op = Op::field;
    owner.shape = Shape::of(*owner.field->type, owner.field->vocabulary);
    return owner;
  }
  const Shape shape = owner.shape;
  const bool like_a_component = name[0] >= 'A' && name[0] <= 'Z';
  if (shape.sort == Sort::entity || (shape.sort == Sort::any && like_a_component)) {
    return entity_member(std::move(owner), name, scope);
  }
  Node node = over(std::move(owner), Op::member, {});
  node.constant = Datum::text(name);
  if (shape.sort == Sort::map && shape.type != nullptr) {
    ORRERY_TRY_ASSIGN(const Field* field, shape.type->field(name));
    node.shape = Shape::of(*field->type, field->vocabulary);
  } else if (shape.sort != Sort::any && shape.sort != Sort::map) {
    if (name.size() != 1 || !std::string_view("xyzwrgba").contains(name) ||
        item_shape(shape).sort != Sort::number) {
      return fail("unknown_field", "{} has no '{}'", in_words(shape.sort), name)
          .hint("A vector has x, y and z, and a list's first item is list[0].");
    }
    node.shape = {Sort::number};
  }
  // It may turn out to be an entity.
  const auto* property = std::ranges::find(property_names, name);
  node.slot = scope.in_mind ? std::size(property_names)
                            : static_cast<std::size_t>(property - property_names);
  return node;
}

Result<Node> make_operation(Op op, std::string_view symbol, std::vector<Node> operands,
                            const Scope& scope) {
  if (const std::size_t wanted = op == Op::choose ? 3 : 2;
      op >= Op::choose && operands.size() != wanted) {
    return fail("invalid_formula", "{} takes {} arguments, not {}", symbol, wanted, operands.size())
        .hint(op == Op::choose ? "Write if(condition, then, otherwise)."
                               : "Give a list, and a formula in which `it` is each item.");
  }
  ORRERY_TRY_ASSIGN(const Shape shape, operation_shape(op, symbol, operands, scope));
  return Node{
      .op = op, .shape = shape, .operands = std::move(operands), .slot = scope.locals.size()};
}

Result<Node> make_call(std::string_view name, std::vector<Node> arguments, const Scope& scope,
                       int line) {
  ORRERY_TRY_ASSIGN(const Function* function, find_function(name, scope));
  const std::string_view signature = function->signature;
  Node node{.op = Op::call, .shape = result_shape(signature), .function = function};
  const std::size_t first = signature.find('(') + 1;
  for (const auto part :
       std::views::split(signature.substr(first, signature.find(')') - first), ',')) {
    node.parameters.push_back(parse_parameter(std::string_view(part)));
  }
  if (arguments.size() > node.parameters.size() ||
      (arguments.size() < node.parameters.size() && !node.parameters[arguments.size()].optional)) {
    return fail("invalid_formula", "{} cannot take {} arguments", name, arguments.size())
        .hint(format_text("It is {}.", signature));
  }
  for (const auto& [argument, parameter] : std::views::zip(arguments, node.parameters)) {
    const Sort sort = argument.shape.sort;
    if (!may_be(sort, parameter.sort) && !(parameter.place && sort == Sort::entity)) {
      return mismatch(name, parameter.place ? "a vector or an entity" : in_words(parameter.sort),
                      argument)
          .hint(format_text("It is {}.", signature));
    }
    if (scope.in_mind && argument.op != Op::self &&
        ((parameter.place && sort == Sort::entity) ||
         (function->reach == Reach::own && &argument == arguments.data()))) {
      return beyond_belief(format_text("{} of another entity", name));
    }
    ORRERY_TRY(check_literal({Sort::text, nullptr, parameter.vocabulary}, argument, scope));
  }
  if (name == "entity" && arguments[0].op == Op::constant) {
    scope.book.entities.push_back({arguments[0].constant.as_text(), scope.file, line});
  }
  node.operands = std::move(arguments);
  return node;
}

}  // namespace orrery::logic
