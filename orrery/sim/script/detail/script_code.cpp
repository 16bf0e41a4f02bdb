#include <orrery/base/core/hash.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/script_code.hpp>
#include <orrery/world/ecs/schema.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::string_view query_hint =
    "A query has lists of fields under 'read' and 'write', and of components under 'with' and "
    "'without'.";

Result<> add_term(ScriptQuery& query, const CatalogComponent& component, Term::Kind kind,
                  bool writes) {
  if (component.info->sparse) {
    return fail("script_error", "{} is not kept in columns", component.name)
        .hint("Reach it through an entity.");
  }
  const auto known = std::ranges::find(query.terms, component.info->type, &Term::type);
  if (known == query.terms.end()) {
    query.terms.push_back({component.info->type, kind, writes});
  } else if ((known->kind == Term::Kind::without) != (kind == Term::Kind::without)) {
    return fail("script_error", "it both needs and refuses {}", component.name)
        .hint("Take it out of 'without'.");
  } else {
    known->writes |= writes;
    known->kind = std::min(known->kind, kind);
  }
  return {};
}

Result<> add_column(ScriptQuery& query, const ApiCatalog& catalog, std::string_view name,
                    bool writes) {
  ORRERY_TRY_ASSIGN(const CatalogField* field, catalog.field(name));
  if (!field->raw()) {
    return fail("script_error", "{} cannot be a column", name)
        .hint("A column holds booleans, numbers or vectors. Reach the rest through an entity.");
  }
  if (writes && field->component->derived) {
    return fail("script_error", "the engine works out {}, so it cannot be written", name)
        .hint("Move it to 'read'.");
  }
  if (std::ranges::contains(query.columns, field, &ScriptColumn::field)) {
    return fail("script_error", "it names {} twice", name)
        .hint("A column under 'write' can be read too.");
  }
  query.columns.push_back({field, writes});
  return add_term(query, *field->component, Term::Kind::required, writes);
}

Result<ScriptQuery> read_query(const Value& given, const ApiCatalog& catalog) {
  static constexpr std::string_view parts[] = {"read", "write", "with", "without"};
  ScriptQuery query;
  for (const auto& [key, names] : given.members()) {
    // An empty Lua table is a map.
    if (!std::ranges::contains(parts, key.view()) ||
        !(names.is_array() || names == Value::object())) {
      return fail("script_error", "'{}' is not one of its lists", key.view())
          .hint(std::string(query_hint));
    }
    for (const Value& name : names.items()) {
      if (key == "read" || key == "write") {
        ORRERY_TRY(add_column(query, catalog, name.as_string(), key == "write"));
        continue;
      }
      ORRERY_TRY_ASSIGN(const CatalogComponent* component, catalog.component(name.as_string()));
      ORRERY_TRY(add_term(query, *component, key == "with" ? Term::Kind::with : Term::Kind::without,
                          false));
    }
  }
  if (std::ranges::none_of(query.terms, &Term::demands)) {
    return fail("script_error", "it asks for nothing").hint(std::string(query_hint));
  }
  return query;
}

}  // namespace

Result<> take_description(ScriptCode& code, const Value& description, const ApiCatalog& catalog) {
  code.defaults = description["state"].is_null() ? Value::object() : description["state"];
  if (shape_of(code.defaults) != Shape::map || code.defaults.find("$map") != nullptr) {
    return fail("script_error", "state must be a table whose keys are names")
        .hint("Write it like state = { count = 0 }.");
  }
  for (const Member& member : code.defaults.members()) {
    code.keys += hash_text(member.key.view());
  }
  for (const Value& method : description["methods"].items()) {
    code.methods.emplace(method.as_string());
  }
  code.steps = code.methods.contains("fixed_update");
  if (const Value& version = description["version"]; !version.is_null()) {
    const std::int64_t number = version.to_integer().value_or(0);
    if (number < 1 || !std::in_range<std::uint32_t>(number)) {
      return fail("script_error", "version is {}", version.describe())
          .hint("Use a whole number from 1 up.");
    }
    code.version = static_cast<std::uint32_t>(number);
  }
  if (description["query"].is_null() == code.methods.contains("system")) {
    return fail("script_error", "a system needs both a 'query' and a 'system' callback")
        .hint(std::string(query_hint));
  }
  if (!description["query"].is_null()) {
    Result<ScriptQuery> query = read_query(description["query"], catalog);
    if (!query) {
      return fail(query.error()).within("the query");
    }
    code.query = *std::move(query);
  }
  return {};
}

Error finish_error(Error error, const ScriptCode& code) {
  if (!error.language.empty()) {
    return error;
  }
  error.language = code.language->name;
  error.file = error.file.empty() ? code.path : project_paths(error.file);
  error.stack = project_paths(error.stack);
  error.hint = error.hint.empty() ? general_script_hint : error.hint;
  std::string callers;
  for (const auto line : std::views::split(error.stack, '\n') | std::views::drop(1)) {
    if (const std::string_view frame(line); !frame.empty()) {
      callers += format_text("{}{}", callers.empty() ? " Called from " : ", from ",
                             frame.substr(0, frame.rfind(" in ")));
    }
  }
  error.hint += callers.empty() ? "" : callers + ".";
  return error;
}

}  // namespace orrery::detail
