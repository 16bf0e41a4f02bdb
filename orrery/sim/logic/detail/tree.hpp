#pragma once

#include <orrery/sim/logic/formula.hpp>

namespace orrery::logic {

inline constexpr std::size_t most_arguments = 4;

struct Parameter {
  Sort sort = Sort::any;
  bool place = false;
  bool optional = false;
  std::string_view vocabulary;
};

enum class Op : std::uint8_t {
  constant,
  self,
  local,
  variable,
  has_component,
  field,
  property,
  member,
  index,
  list,
  call,
  negate,
  invert,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  equal,
  unequal,
  less,
  at_most,
  among,
  both,
  either,
  choose,
  // These work out their second operand for each item of the first, as the local `it`.
  filter,
  best,
  sum,
};

/// What any entity has.
enum class Property : std::uint8_t { position, forward, name, parent, children, alive };

struct Node {
  Op op = Op::constant;
  Shape shape;
  std::vector<Node> operands;
  Datum constant;        ///< Or a member's name.
  std::size_t slot = 0;  ///< Of a local, a variable or a Property.
  const Type* component = nullptr;
  const Field* field = nullptr;
  const Function* function = nullptr;
  std::vector<Parameter> parameters;
};

struct Tree {
  Node root;
  std::string text;
  std::uint64_t hash = 0;
  const Variables* variables = nullptr;
  bool uses_chance = false;
};

Result<Tree> parse_formula(std::string_view text, const Scope& scope, int line);

// The parser's other half: each checks its operands, and works out the node's shape.

Result<Node> make_name(std::string_view name, const Scope& scope);
Result<Node> make_member(Node owner, std::string_view name, const Scope& scope);
Result<Node> make_operation(Op op, std::string_view symbol, std::vector<Node> operands,
                            const Scope& scope);
Result<Node> make_call(std::string_view name, std::vector<Node> arguments, const Scope& scope,
                       int line);
Node make_constant(Datum value);

/// Of an item of that list.
Shape item_shape(const Shape& list);
/// Whether a value of one sort may turn out to be of the other.
constexpr bool may_be(Sort given, Sort wanted) {
  return given == wanted || given == Sort::any || wanted == Sort::any || given == Sort::nothing ||
         (given == Sort::flag && wanted == Sort::number) ||
         (given == Sort::vector && wanted == Sort::list);
}

void add_basic_functions(Registry& registry);

}  // namespace orrery::logic
