// Working a formula out.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/sim/logic/detail/tree.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery::logic {
namespace {

/// Text that is joined stops growing here.
constexpr std::size_t longest_text = 65'536;

Datum property_of(const WorldView& world, Entity entity, Property property) {
  if (!world.alive(entity)) {
    return property == Property::alive ? Datum(false) : Datum();
  }
  switch (property) {
    case Property::position:
      return world_position(world, entity);
    case Property::forward:
      return normalize(-world_matrix(world, entity).z);
    case Property::name:
      return Datum::text(world.has<Identity>(entity) ? world.get<Identity>(entity)->name
                                                     : SharedString());
    case Property::parent:
      return parent_of(world, entity);
    case Property::children:
      return Datum::list(children_of(world, entity));
    case Property::alive:
      return true;
  }
  return {};
}

Datum item_of(const Datum& list, double index) {
  if (list.sort == Sort::vector) {
    const float parts[] = {list.vector.x, list.vector.y, list.vector.z};
    return index >= 0 && index < 3 ? Datum(double{parts[static_cast<int>(index)]}) : Datum();
  }
  return index >= 0 && index < static_cast<double>(list.items().size())
             ? Datum::of(list.items()[static_cast<std::size_t>(index)])
             : Datum();
}

Datum member_of(const Datum& owner, std::string_view name) {
  if (owner.sort == Sort::map && owner.data) {
    return Datum::of((*owner.data)[name]);
  }
  const std::size_t part =
      name.size() == 1 ? std::string_view("xyzwrgba").find(name) : std::string_view::npos;
  return part != std::string_view::npos ? item_of(owner, static_cast<double>(part % 4)) : Datum();
}

Datum on_vectors(Op op, const Datum& a, const Datum& b) {
  if (a.sort == Sort::vector && b.sort == Sort::vector) {
    return op == Op::add        ? Datum(a.vector + b.vector)
           : op == Op::subtract ? Datum(a.vector - b.vector)
           : op == Op::multiply ? Datum(a.vector * b.vector)
                                : Datum();
  }
  const bool first = a.sort == Sort::vector;
  const double factor = std::clamp((first ? b : a).number_or(NAN), -1e38, 1e38);
  if (op == Op::multiply) {
    return (first ? a : b).vector * static_cast<float>(factor);
  }
  return op == Op::divide && first ? Datum(a.vector / static_cast<float>(factor)) : Datum();
}

Datum arithmetic(const WorldView& world, Op op, const Datum& a, const Datum& b) {
  if (op == Op::add && (a.sort == Sort::text || b.sort == Sort::text)) {
    const std::string joined = to_text(world, a) + to_text(world, b);
    return joined.size() <= longest_text ? Datum::text(joined) : Datum();
  }
  if (a.sort == Sort::vector || b.sort == Sort::vector) {
    return on_vectors(op, a, b);
  }
  const double x = a.number_or(NAN);
  const double y = b.number_or(NAN);
  switch (op) {
    case Op::add:
      return x + y;
    case Op::subtract:
      return x - y;
    case Op::multiply:
      return x * y;
    case Op::divide:
      return x / y;
    default:
      return x - y * std::floor(x / y);
  }
}

class Evaluation {
 public:
  Evaluation(const Tree& tree, Context& context) : tree_(tree), context_(context) {}

  Datum value(const Node& node) {
    const auto operand = [&](std::size_t index) { return value(node.operands[index]); };
    const WorldView& world = context_.world;
    switch (node.op) {
      case Op::constant:
        return node.constant;
      case Op::self:
        return context_.self;
      case Op::local:
        return node.slot < context_.locals.size() ? context_.locals[node.slot] : Datum();
      case Op::variable:
        return tree_.variables->read(world, context_.self, tree_.variables->slots()[node.slot]);
      case Op::has_component:
        return world.get(operand(0).as_entity(), *node.component) != nullptr;
      case Op::field: {
        const void* component = world.get(operand(0).as_entity(), *node.component);
        return component != nullptr ? Datum::of(*node.field->type, node.field->in(component))
                                    : Datum();
      }
      case Op::property:
        return property_of(world, operand(0).as_entity(), static_cast<Property>(node.slot));
      case Op::member: {
        const Datum owner = operand(0);
        if (owner.sort == Sort::map && owner.data &&
            owner.data->find(node.constant.as_text()) == nullptr) {
          context_.lacked_key = node.constant.as_text();
        }
        return owner.sort == Sort::entity
                   ? property_of(world, owner.entity, static_cast<Property>(node.slot))
                   : member_of(owner, node.constant.as_text());
      }
      case Op::list:
        return list(node);
      case Op::call:
        return call(node);
      case Op::negate:
        return arithmetic(world, Op::multiply, operand(0), -1.0);
      case Op::invert:
        return !is_true(context_, operand(0));
      case Op::both:
        return is_true(context_, operand(0)) && is_true(context_, operand(1));
      case Op::either: {
        const std::string_view lacked = context_.lacked_key;
        Datum first = operand(0);
        context_.lacked_key = first.is_nothing() ? lacked : context_.lacked_key;
        return is_true(context_, first) ? first : operand(1);
      }
      case Op::choose:
        return operand(is_true(context_, operand(0)) ? 1 : 2);
      case Op::filter:
      case Op::best:
      case Op::sum:
        return loop(node);
      default:
        // In turn, since either may draw on chance.
        const Datum left = operand(0);
        return combine(node.op, left, operand(1));
    }
  }

 private:
  [[nodiscard]] Datum combine(Op op, const Datum& a, const Datum& b) const {
    const bool numbers = a.sort == Sort::number && b.sort == Sort::number;
    switch (op) {
      case Op::index:
        return b.sort == Sort::text ? member_of(a, b.as_text()) : item_of(a, b.number_or(-1));
      case Op::equal:
        return a == b;
      case Op::unequal:
        return a != b;
      case Op::less:
        return numbers && a.number < b.number && a != b;
      case Op::at_most:
        return numbers && (a.number < b.number || a == b);
      case Op::among:
        return std::ranges::any_of(b.as_list().items(),
                                   [&](const Value& item) { return a == Datum::of(item); });
      default:
        return arithmetic(context_.world, op, a, b);
    }
  }

  Datum list(const Node& node) {
    std::vector<Value> items;
    items.reserve(node.operands.size());
    for (const Node& item : node.operands) {
      items.push_back(value(item).to_value());
    }
    Datum made = Datum::of(Value::array(std::move(items)));
    return node.shape.sort == Sort::vector && made.sort != Sort::vector ? Datum() : made;
  }

  Datum call(const Node& node) {
    std::array<Datum, most_arguments> arguments;
    for (std::size_t index = 0; index < node.operands.size(); ++index) {
      const Parameter& parameter = node.parameters[index];
      Datum& argument = arguments[index] = value(node.operands[index]);
      if (parameter.place && argument.sort == Sort::entity) {
        const bool known = context_.mind == nullptr || argument.entity == context_.self;
        argument = known ? place_of(context_.world, argument) : std::nullopt;
      } else if (parameter.sort == Sort::list && argument.sort == Sort::vector) {
        argument = argument.as_list();
      } else if (parameter.sort == Sort::number && argument.sort == Sort::flag) {
        argument.sort = Sort::number;
      }
      if (parameter.sort != Sort::any && argument.sort != parameter.sort) {
        return {};
      }
    }
    return node.function->call(context_, std::span(arguments).first(node.parameters.size()));
  }

  Datum loop(const Node& node) {
    Datum all = value(node.operands[0]).as_list();
    std::vector<Value> kept;
    Datum best;
    double total = node.op == Op::best ? -HUGE_VAL : 0;
    for (const Value& item : all.items()) {
      context_.locals.resize(std::max(context_.locals.size(), node.slot + 1));
      context_.locals[node.slot] = Datum::of(item);
      const Datum found = value(node.operands[1]);
      if (node.op == Op::sum) {
        total += found.number_or(0);
      } else if (node.op == Op::filter && is_true(context_, found)) {
        kept.push_back(item);
      } else if (node.op == Op::best && found.number_or(-HUGE_VAL) > total) {
        total = found.number;
        best = Datum::of(item);
      }
    }
    all.data = Value::array(std::move(kept));
    return node.op == Op::sum ? Datum(total) : node.op == Op::best ? best : all;
  }

  const Tree& tree_;
  Context& context_;
};

}  // namespace

Result<Formula> Formula::compile(const Value& source, const Scope& scope, Sort wanted) {
  Formula formula;
  if (source.is_null()) {
    return formula;
  }
  const std::string_view text = source.as_string();
  Result<Tree> tree =
      source.is_string()
          ? parse_formula(text.substr(text.starts_with('=') ? 1 : 0), scope, source.line())
          : Tree{make_constant(Datum::of(source)), write_json(source)};
  if (!tree) {
    return fail(tree.error()).at_line(source.line());
  }
  const Sort sort = tree->root.shape.sort;
  if (wanted == Sort::flag ? source.is_object() || source.is_array() : !may_be(sort, wanted)) {
    return fail("wrong_type", "`{}` must be {}, not {}", tree->text, in_words(wanted),
                in_words(sort))
        .hint(wanted == Sort::text ? "To turn it into text, write '' + before it."
                                   : R"(A formula is text, such as "self.Health.points / 2".)")
        .at_line(source.line());
  }
  formula.tree_ = std::make_shared<const Tree>(*std::move(tree));
  return formula;
}

Result<Formula> Formula::compile_place(const Value& source, const Scope& scope) {
  ORRERY_TRY_ASSIGN(Formula formula, compile(source, scope));
  const Sort sort = formula.shape().sort;
  if (sort != Sort::entity && !may_be(sort, Sort::vector)) {
    return fail("wrong_type", "`{}` must be a vector or an entity, not {}", formula.text(),
                in_words(sort))
        .hint("An entity with a name is entity('Door').")
        .at_line(source.line());
  }
  return formula;
}

Shape Formula::shape() const {
  return tree_ != nullptr ? tree_->root.shape : Shape{Sort::nothing};
}

std::string_view Formula::text() const {
  return tree_ != nullptr ? std::string_view(tree_->text) : "";
}

Datum Formula::operator()(Context& context) const {
  if (tree_ == nullptr) {
    return {};
  }
  if (tree_->uses_chance && context.stream_world == nullptr) {
    const std::uint64_t seed = context.world.resource<RandomStreams>().seed;
    context.chance.state = hash_combine(hash_combine(seed, context.world.tick()),
                                        hash_combine(tree_->hash, context.self.bits()));
  }
  return Evaluation(*tree_, context).value(tree_->root);
}

bool Formula::holds(Context& context) const {
  return tree_ == nullptr || is_true(context, (*this)(context));
}

float Formula::number(Context& context, float fallback) const {
  return static_cast<float>(std::clamp((*this)(context).number_or(fallback), -1e30, 1e30));
}

bool is_true(const Context& context, const Datum& value) {
  switch (value.sort) {
    case Sort::flag:
    case Sort::number:
      return value.number != 0;
    case Sort::entity:
      // A mind is not told of what has gone.
      return context.mind != nullptr || context.world.alive(value.entity);
    case Sort::text:
      return !value.as_text().empty();
    case Sort::list:
      return !value.items().empty();
    default:
      return !value.is_nothing();
  }
}

std::optional<Vec3> place_of(const WorldView& world, const Datum& value) {
  if (value.sort == Sort::vector) {
    return value.vector;
  }
  return world.alive(value.as_entity()) ? std::optional(world_position(world, value.entity))
                                        : std::nullopt;
}

std::string to_text(const WorldView& world, const Datum& value) {
  if (value.sort == Sort::entity) {
    const auto* identity = world.get<Identity>(value.entity);
    return identity != nullptr && !identity->name.empty() ? std::string(identity->name.view())
                                                          : to_string(value.entity);
  }
  if (value.sort == Sort::number && std::abs(value.number) < 1e6) {
    return format_text("{:.6g}", value.number + 0.0);
  }
  return value.sort == Sort::text ? std::string(value.as_text())
         : value.is_nothing()     ? "nothing"
                                  : write_json(value.to_value());
}

}  // namespace orrery::logic
