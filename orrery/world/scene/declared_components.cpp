#include <orrery/base/json/resource.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/detail/declared_field.hpp>

namespace orrery {
namespace {

/// With the engine's own, they must fit on one entity, which holds 254.
constexpr std::size_t most_declared_components = 200;
constexpr std::size_t most_declared_fields = 64;

struct ComponentDeclaration {
  SharedString doc;
  std::uint32_t version = 1;
  SharedArray<SharedString> needs;
  bool replicated = false;
  Verbatim fields;
};

void describe(Describer<ComponentDeclaration>& type) {
  type.name("component", "");
  type.field("doc", &ComponentDeclaration::doc, "");
  type.field("version", &ComponentDeclaration::version, "Versions count from 1.").at_least(1);
  type.field("needs", &ComponentDeclaration::needs, "");
  type.field("replicated", &ComponentDeclaration::replicated, "");
  type.field("fields", &ComponentDeclaration::fields, "");
}

struct DeclarationFile {
  Verbatim components;
};

void describe(Describer<DeclarationFile>& type) {
  type.name("this file", "");
  type.field("components", &DeclarationFile::components, "It has each by its name.").required();
}

Result<> check_group(std::string_view key, const Value& group, std::size_t most,
                     std::string_view example) {
  if (!group.is_null() && !group.is_object()) {
    return fail("wrong_type", "{} must be an object, not {}", key, group.describe())
        .hint(format_text("Write it like {}.", example))
        .at_line(group.line());
  }
  if (group.members().size() > most) {
    return fail("too_large", "there are {} {}, and there may be {}", group.members().size(), key,
                most)
        .hint("Merge some: a field of the type value holds any data.")
        .at_line(group.line());
  }
  return {};
}

Result<> check_field_group(const Value& fields) {
  return check_group("fields", fields, most_declared_fields,
                     R"({"speed": "float", "lives": {"type": "int32", "default": 3}})");
}

Result<> declare_fields(RuntimeStruct& type, std::string_view name, const Value& fields,
                        detail::TypeNames& names) {
  for (const Member& field : fields.members()) {
    if (const Result<> added = detail::declare_field(type, name, field, names); !added) {
      return fail(added.error())
          .within(format_text("{}.{}", name, field.key.view()))
          .at_line(field.value.line());
    }
  }
  return {};
}

/// The first match, so the engine's if a name is used twice. A registry that is not finished cannot
/// look names up itself.
const ComponentInfo* find_registered(const Registry& registry, std::string_view name) {
  const auto found = std::ranges::find_if(
      registry.components(), [&](const ComponentInfo& known) { return known.type->name == name; });
  return found != registry.components().end() ? &*found : nullptr;
}

Result<> check_need(const Registry& registry, const Value& declared, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Member& member : declared.members()) {
    names.push_back(member.key.view());
  }
  for (const ComponentInfo& known : registry.components()) {
    if (!known.derived && !known.sparse && known.type->prototype == nullptr) {
      names.emplace_back(known.type->name);
    }
  }
  if (std::ranges::contains(names, name)) {
    return {};
  }
  if (const ComponentInfo* known = find_registered(registry, name);
      known != nullptr && (known->derived || known->sparse)) {
    return fail("derived_component", "it cannot need {}, which the engine adds and removes", name)
        .hint("Take it out of 'needs'. A Transform brings a WorldTransform.");
  }
  return fail("unknown_component", "it needs '{}', and there is no such component", name)
      .hint(suggest(name, names));
}

Result<ComponentDeclaration> read_declaration(const Registry& registry, const Value& all,
                                              const Value& given) {
  ORRERY_TRY_ASSIGN(auto declared, from_value<ComponentDeclaration>(given));
  ORRERY_TRY(check_field_group(declared.fields.value));
  for (const Value& needed : given["needs"].items()) {
    if (const Result<> known = check_need(registry, all, needed.as_string()); !known) {
      return fail(known.error()).at_line(needed.line());
    }
  }
  return declared;
}

/// One for each member of body["components"].
Result<std::vector<RuntimeStruct>> read_components(const Registry& registry, const Value& body) {
  ORRERY_TRY_ASSIGN(const auto file, from_value<DeclarationFile>(body));
  const Value& all = file.components.value;
  ORRERY_TRY(check_group("components", all, most_declared_components,
                         R"({"Health": {"fields": {"points": "float"}}})"));
  detail::TypeNames names(registry);
  std::vector<RuntimeStruct> types;
  for (const auto& [key, given] : all.members()) {
    const std::string_view name = key.view();
    if (const Result<> claimed = names.claim_for_component(name); !claimed) {
      return fail(claimed.error()).at_line(given.line());
    }
    const Result<ComponentDeclaration> declared = read_declaration(registry, all, given);
    if (!declared) {
      return fail(declared.error()).within(name).at_line(given.line());
    }
    RuntimeStruct& type = types.emplace_back(name, declared->doc.view(), declared->version);
    ORRERY_TRY(declare_fields(type, name, declared->fields.value, names));
  }
  return types;
}

Result<> add_declared(Registry& registry, const Value& body) {
  ORRERY_TRY_ASSIGN(auto types, read_components(registry, body));
  const std::span<const Member> declared = body["components"].members();
  std::vector<ComponentInfo*> added;
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Type& type =
        std::move(types[i]).intern(write_json(Value::object(std::vector{declared[i]})));
    const bool replicated = declared[i].value["replicated"].as_boolean();
    added.push_back(&registry.add_component(type, false)
                         .sent_to(replicated ? Audience::everyone : Audience::nobody));
  }
  for (std::size_t i = 0; i < added.size(); ++i) {
    for (const Value& name : declared[i].value["needs"].items()) {
      const Type* needed = find_registered(registry, name.as_string())->type;
      if (needed != added[i]->type && !std::ranges::contains(added[i]->needed, needed)) {
        added[i]->needed.push_back(needed);
      }
    }
  }
  return {};
}

}  // namespace

Result<> declare_components(Registry& registry, std::string_view text) {
  const Result<> added =
      parse_resource(text, components_kind, components_version).and_then([&](const Resource& file) {
        return add_declared(registry, file.body);
      });
  return added ? added : fail(added.error()).in_file(components_path);
}

Result<const Type*> declare_parameters(const Registry& registry, std::string_view name,
                                       const Value& fields) {
  ORRERY_TRY(detail::check_snake_case("a call", name));
  ORRERY_TRY(check_field_group(fields));
  detail::TypeNames names(registry);
  RuntimeStruct type(name, "", 1);
  ORRERY_TRY(declare_fields(type, name, fields, names));
  return &std::move(type).intern(write_json(Value::array({name, fields})));
}

Result<> check_components(const Registry& registry, const Value& body) {
  return read_components(registry, body).transform([](const auto&) {});
}

}  // namespace orrery
