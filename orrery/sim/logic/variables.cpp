#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/logic/variables.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::logic {
namespace {

Sort sort_of(VariableType type) {
  constexpr Sort sorts[] = {Sort::number, Sort::flag,   Sort::text,
                            Sort::vector, Sort::entity, Sort::any};
  return sorts[std::to_underlying(type)];
}

Datum zero_of(Sort sort) {
  if (sort == Sort::number) {
    return 0.0;
  }
  return sort == Sort::flag ? Datum(false) : sort == Sort::text ? Datum::text({}) : Datum();
}

Result<> check_fits(const Variables::Slot& slot, const Datum& value) {
  const bool may_be_nothing = zero_of(slot.sort).is_nothing();
  if (slot.sort == Sort::any || slot.sort == value.sort || (may_be_nothing && value.is_nothing())) {
    return {};
  }
  return fail("wrong_type", "'{}' must be {}, not {}", slot.name.view(), in_words(slot.sort),
              in_words(value.sort))
      .hint("Give it that, or declare it with another type.");
}

/// An entity is tagged, so that a scene saves it by its id.
Value stored_form(const Value& value) {
  if (std::ranges::any_of(value.items(), &Value::is_entity)) {
    std::vector<Value> items;
    std::ranges::transform(value.items(), std::back_inserter(items), stored_form);
    return Value::array(std::move(items));
  }
  return value.is_entity() ? Value::object({{entity_tag, value}}) : value;
}

}  // namespace

void describe(Describer<VariableType>& type) {
  type.name("VariableType", "What a variable holds. A vector or an entity may also be nothing.");
  type.values({"number", "flag", "text", "vector", "entity", "any"});
}

void describe(Describer<Variable>& type) {
  type.name("Variable", "A value that each entity with this file keeps for itself.");
  type.field("name", &Variable::name, "What formulas call it.").required();
  type.field("type", &Variable::type, "What it holds.");
  type.field("default", &Variable::initial, "Without one: 0, false, empty text, or nothing.");
}

Result<> check_identifier(std::string_view what, std::string_view name) {
  constexpr std::string_view own[] = {"and", "event",   "false", "in",   "it",
                                      "not", "nothing", "or",    "self", "true"};
  const auto is_lower = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || letter == '_';
  };
  if (name.empty() || !is_lower(name[0]) || std::ranges::contains(own, name) ||
      !std::ranges::all_of(name, [&](char c) { return is_lower(c) || (c >= '0' && c <= '9'); })) {
    return fail("invalid_name", "{} cannot be called '{}'", what, name)
        .hint("Use snake_case, and no word that formulas have, such as 'self' or 'not'.");
  }
  return {};
}

Variables::Variables(const Type& component, std::string_view field)
    : component_(&component), field_(component.find_field(field)) {}

Result<> Variables::declare(std::span<const Variable> variables) {
  const std::size_t earlier = slots_.size();
  for (const auto& [name, type, initial] : variables) {
    ORRERY_TRY(check_identifier("a variable", name.view()));
    const Sort sort = sort_of(type);
    const Slot made{name, sort, initial.value.is_null() ? zero_of(sort) : Datum::of(initial.value)};
    if (const Result<> fits = check_fits(made, made.initial); !fits) {
      return fail(fits.error()).within("a default").at_line(initial.value.line());
    }
    const auto known = std::ranges::find(slots_, name, &Slot::name);
    if (known == slots_.end()) {
      slots_.push_back(made);
    } else if (known->sort != sort || std::cmp_greater_equal(known - slots_.begin(), earlier)) {
      return fail("duplicate_name", "the variable '{}' is declared twice", name.view())
          .hint("Keep one. Files that share a variable must give it one type.");
    }
  }
  return {};
}

Result<const Variables::Slot*> Variables::slot(std::string_view name) const {
  std::vector<SharedString> known;
  for (const Slot& one : slots_) {
    if (one.name.view() == name) {
      return &one;
    }
    known.push_back(one.name);
  }
  return unknown_name("variable", name, known, "Declare it in the file.");
}

const Value* Variables::map_of(const WorldView& world, Entity entity) const {
  const void* component = component_ != nullptr ? world.get(entity, *component_) : nullptr;
  return component != nullptr ? static_cast<const Value*>(field_->in(component)) : nullptr;
}

Datum Variables::read(const WorldView& world, Entity entity, const Slot& slot) const {
  const Value* map = map_of(world, entity);
  for (const Member& member : map != nullptr ? map->members() : std::span<const Member>()) {
    if (member.key == slot.name) {
      // A reload may have given it another type.
      Datum value = Datum::of(member.value);
      return slot.sort == Sort::any || value.sort == slot.sort || value.is_nothing() ? value
                                                                                     : slot.initial;
    }
  }
  return slot.initial;
}

Result<> Variables::write(World& world, Entity entity, const Slot& slot, const Datum& value) const {
  ORRERY_TRY(check_fits(slot, value));
  const Value* map = map_of(world, entity);
  Value stored = stored_form(value.to_value());
  if (map == nullptr ||
      (map->find(slot.name.view()) != nullptr && (*map)[slot.name.view()] == stored)) {
    return {};
  }
  Value& own = *static_cast<Value*>(field_->in(world.edit(entity, *component_)));
  own = own.is_object() ? std::move(own) : Value::object();
  own.set(slot.name.view(), std::move(stored));
  return {};
}

Result<> Variables::write(World& world, Entity entity, std::string_view name,
                          const Value& value) const {
  ORRERY_TRY_ASSIGN(const Slot* found, slot(name));
  if (found->sort == Sort::entity && value.is_string()) {
    ORRERY_TRY_ASSIGN(const Entity named, find_entity_near(world, entity, value));
    return write(world, entity, *found, named);
  }
  return write(world, entity, *found, Datum::of(value));
}

Result<> Variables::adopt(World& world, Entity entity) const {
  const Value given = *map_of(world, entity);
  const std::string place = format_text("{}.{}", component_->name, field_->name);
  if (!given.is_object()) {
    return fail("wrong_type", "{} must be an object, not {}", place, given.describe())
        .hint(R"(Write it like {"count": 7}.)");
  }
  for (const auto& [name, value] : given.members()) {
    const Result<const Slot*> found = slot(name.view());
    // What is right stays as it was written.
    const Result<> adopted = found && check_fits(**found, Datum::of(value))
                                 ? Result<>()
                                 : write(world, entity, name.view(), value);
    if (!adopted) {
      return fail(adopted.error()).within(place).at_line(value.line());
    }
  }
  return {};
}

Value Variables::values(const WorldView& world, Entity entity) const {
  std::vector<Member> members;
  members.reserve(slots_.size());
  for (const Slot& one : slots_) {
    members.push_back({one.name, read(world, entity, one).to_value()});
  }
  return Value::object(std::move(members));
}

void Variables::fill(World& world, Entity entity) const {
  Value all = Value::object();
  for (const Slot& one : slots_) {
    all.set(one.name.view(), stored_form(read(world, entity, one).to_value()));
  }
  if (all != *map_of(world, entity)) {
    *static_cast<Value*>(field_->in(world.edit(entity, *component_))) = std::move(all);
  }
}

}  // namespace orrery::logic
