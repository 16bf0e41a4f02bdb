// {"entity": ..., "field": ..., COMPARISONS} and {"entity": ..., "exists": ...}

#include <orrery/host/condition/detail/comparisons.hpp>
#include <orrery/host/condition/detail/path.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail {
namespace {

/// The first step of a field: a component, or one of the properties that scripts also have.
struct Root {
  std::string name;
  const Type* type = nullptr;
  Value (*property)(const WorldView&, Entity) = nullptr;
};

Value name_of(const WorldView& world, Entity entity) {
  return world.has<Identity>(entity) ? world.get<Identity>(entity)->name : SharedString();
}

Result<Root> parse_root(const Registry& registry, std::string_view name) {
  const Root properties[] = {
      {"name", &type_of<SharedString>(), name_of},
      {"parent", &type_of<Entity>(),
       [](const WorldView& world, Entity entity) { return Value(parent_of(world, entity)); }},
      {"world_position", &type_of<Vec3>(), [](const WorldView& world, Entity entity) {
         return to_value(world_matrix(world, entity).origin);
       }}};
  std::vector<std::string_view> known;
  for (const Root& property : properties) {
    if (property.name == name) {
      return property;
    }
    known.emplace_back(property.name);
  }
  std::string owners;
  for (const ComponentInfo& component : registry.components()) {
    if (component.type->name == name) {
      return Root{std::string(name), component.type};
    }
    known.emplace_back(component.type->name);
    if (!component.derived && component.type->find_field(name) != nullptr) {
      owners += format_text("{}'{}.{}'", owners.empty() ? "" : " or ", component.type->name, name);
    }
  }
  return fail("unknown_component", "a field starts with a component, and there is no '{}'", name)
      .hint(owners.empty() ? suggest(name, known) : format_text("Did you mean {}?", owners));
}

Error missing_component(const World& world, Entity entity, std::string_view reference,
                        std::string_view name) {
  std::vector<std::string_view> present;
  for (const Type* type : world.components_of(entity)) {
    if (!world.schema().component(*type).derived) {
      present.emplace_back(type->name);
    }
  }
  return fail("unknown_component", "{} has never had a {}", reference, name)
      .hint(present.empty() ? "It has no components." : suggest(name, present))
      .error();
}

struct EntityClause {
  std::string reference;
  std::string label;  ///< "Game's Script.state.score"
  std::optional<Root> root;
  Path path;
  std::optional<bool> exists;
  Comparisons comparisons;

  Result<std::optional<Value>> read(const Root& start, const World& world, Entity entity,
                                    Names& names) const {
    const std::string owner = format_text("{}'s {}", reference, start.name);
    if (start.property != nullptr) {
      return path.follow(start.property(world, entity), owner, label, names);
    }
    const void* component = world.get(entity, *start.type);
    names.note("component " + owner, component != nullptr,
               [&] { return missing_component(world, entity, reference, start.name); });
    if (component == nullptr) {
      return std::nullopt;
    }
    Value fields = to_value(*start.type, component);
    if (start.type == &type_of<Script>()) {
      ORRERY_TRY_ASSIGN(Value state, script_state(world, entity));
      fields.set("state", std::move(state));
    }
    return path.follow(plain_value(fields), owner, label, names);
  }

  Result<Finding> operator()(World& world, Names& names) const {
    const std::vector<Entity> entities = names.entities(world, reference);
    if (entities.empty()) {
      return Finding{exists ? truth_of(!*exists) : Truth::unknown, reference + " does not exist"};
    }
    if (!root) {
      return Finding{truth_of(exists == true), reference + " exists"};
    }
    if (entities.size() > 1) {
      return fail("ambiguous_name", "{} entities are named '{}'", entities.size(), reference)
          .hint("Give an id, or ask about them all with 'count' or 'script'.");
    }
    ORRERY_TRY_ASSIGN(const std::optional<Value> value, read(*root, world, entities[0], names));
    if (!value) {
      return Finding{exists ? truth_of(!*exists) : Truth::unknown, label + " does not exist"};
    }
    return exists ? Finding{truth_of(*exists), label + " exists"}
                  : comparisons.apply(*value, label, world, names);
  }
};

Result<> parse_field(const Value& json, const Registry& registry, EntityClause& clause) {
  ORRERY_TRY_ASSIGN(const std::string field, text_member(json, "field"));
  const std::size_t dot = std::min(field.find('.'), field.size());
  ORRERY_TRY_ASSIGN(const Root root, parse_root(registry, field.substr(0, dot)));
  ORRERY_TRY_ASSIGN(clause.path, Path::parse(*root.type, root.name,
                                             field.substr(std::min(dot + 1, field.size()))));
  clause.root = root;
  clause.label = format_text("{}'s {}", clause.reference, field);
  return {};
}

}  // namespace

Result<Clause> parse_entity_clause(const Value& json, const Registry& registry) {
  ORRERY_TRY(
      check_keys(json, "a condition on an entity", {"entity", "field", "exists"}, comparison_keys));
  EntityClause clause;
  ORRERY_TRY_ASSIGN(clause.reference, text_member(json, "entity"));
  if (const Value* field = json.find("field")) {
    if (const Result<> parsed = parse_field(json, registry, clause); !parsed) {
      return fail(parsed.error()).at_line(field->line());
    }
  }
  if (const Value* exists = json.find("exists")) {
    if (!exists->is_boolean() || Comparisons::any_in(json)) {
      return fail("wrong_type", "'exists' must be true or false, with no comparison beside it")
          .hint("A comparison holds only for what exists, so it needs no 'exists'.");
    }
    clause.exists = exists->as_boolean();
  } else if (!clause.root) {
    return fail("missing_field", "a condition on an entity needs 'field' or 'exists'")
        .hint(R"(Add "field": "Transform.position.y", "above": 0, or "exists": true.)");
  } else {
    ORRERY_TRY_ASSIGN(clause.comparisons,
                      Comparisons::parse(json, clause.label, clause.path.leaf_type()));
  }
  return clause;
}

}  // namespace orrery::detail
