#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/world/commands/registry.hpp>

#include <set>

namespace orrery::detail {
namespace {

using ApiKind = ApiType::Kind;

/// Makes each enumeration and record once, when a field first uses it.
class TypeMapper {
 public:
  TypeMapper(Api& api, const Registry& registry) : api_(api) {
    for (const ComponentInfo& component : registry.components()) {
      taken_.insert(component.type->name);
    }
    for (const SingleInfo& single : registry.singles()) {
      taken_.insert(single.name);
    }
    for (const ApiRecord& record : api.records) {
      taken_.insert(record.name);
    }
  }

  /// In a command's parameters a struct is a map, since any of its fields may be left out.
  ApiType map(const Type& type, bool in_command) {
    constexpr ApiKind simple[] = {
        ApiKind::boolean, ApiKind::int32,   ApiKind::uint32, ApiKind::int64,       ApiKind::uint64,
        ApiKind::float32, ApiKind::float64, ApiKind::vec2,   ApiKind::vec3,        ApiKind::vec4,
        ApiKind::quat,    ApiKind::color,   ApiKind::entity, ApiKind::enumeration, ApiKind::string,
        ApiKind::asset,   ApiKind::bytes,   ApiKind::any};
    switch (type.kind) {
      case TypeKind::enumeration:
        return {.kind = ApiKind::enumeration, .name = name_of(type)};
      case TypeKind::array:
        return {.kind = ApiKind::list,
                .element = std::make_shared<ApiType>(map(*type.element, in_command))};
      case TypeKind::optional: {
        ApiType inner = map(*type.element, in_command);
        inner.optional = true;
        return inner;
      }
      case TypeKind::structure:
        return &type == &type_of<Affine>() ? ApiType{ApiKind::matrix}
               : in_command ? ApiType{ApiKind::map}
                            : ApiType{.kind = ApiKind::record, .name = name_of(type)};
      default:
        return {simple[std::to_underlying(type.kind)],
                type.kind == TypeKind::entity && !in_command};
    }
  }

  ApiRecord record(const Type& type) {
    ApiRecord made{type.name, type.doc};
    for (const Field& field : type.fields) {
      made.members.push_back({field.name, field.doc, map(*field.type, false)});
    }
    return made;
  }

 private:
  std::string name_of(const Type& type) {
    if (const auto known = names_.find(&type); known != names_.end()) {
      return known->second;
    }
    const bool is_enumeration = type.kind == TypeKind::enumeration;
    std::string name = pascal_case(type.name);
    while (!taken_.insert(name).second) {
      name += is_enumeration ? "Kind" : "Fields";
    }
    names_[&type] = name;
    if (is_enumeration) {
      api_.enumerations.push_back({name, type.doc, type.enumerators});
    } else {
      ApiRecord made = record(type);
      made.name = name;
      api_.records.push_back(std::move(made));
    }
    return name;
  }

  Api& api_;
  std::set<std::string> taken_;
  std::map<const Type*, std::string> names_;
};

ApiFunction command_function(const Command& command, TypeMapper& types) {
  const std::string_view name = command.info.name;
  const std::size_t dot = name.find('.');
  ApiFunction function{
      .group = std::string(dot == std::string_view::npos ? "" : name.substr(0, dot)),
      .verb = std::string(name.substr(dot + 1)),
      .doc = std::string(command.info.doc),
      .result = {ApiKind::map},
      .named = true};
  for (const Field& field : command.parameters->fields) {
    ApiType type = types.map(*field.type, true);
    type.optional = !field.required;
    function.parameters.push_back({field.name, field.doc, std::move(type)});
  }
  std::ranges::stable_sort(function.parameters, {},
                           [](const ApiMember& member) { return member.type.optional; });
  return function;
}

Value members_value(std::span<const ApiMember> members) {
  Value list = Value::array();
  for (const ApiMember& member : members) {
    list.push(
        Value::object({{"name", member.name}, {"type", member.type.text()}, {"doc", member.doc}}));
  }
  return list;
}

Value records_value(std::span<const ApiRecord> records) {
  Value list = Value::array();
  for (const ApiRecord& record : records) {
    list.push(Value::object({{"name", record.name},
                             {"doc", record.doc},
                             {"read_only", record.read_only},
                             {"fields", members_value(record.members)}}));
  }
  return list;
}

Value functions_value(std::span<const ApiFunction> functions) {
  Value list = Value::array();
  for (const ApiFunction& function : functions) {
    list.push(Value::object({{"name", function.name()},
                             {"doc", function.doc},
                             {"parameters", members_value(function.parameters)},
                             {"result", function.result.text()}}));
  }
  return list;
}

}  // namespace

Api describe_api(const Registry& registry) {
  Api api{.records = function_records()};
  TypeMapper types(api, registry);
  for (const ComponentInfo& component : registry.components()) {
    ApiRecord record = types.record(*component.type);
    record.read_only = component.derived;
    api.components.push_back(std::move(record));
  }
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      api.events.push_back(types.record(*single.type->element));
    }
  }
  for (const FunctionEntry& entry : function_entries()) {
    if (!entry.doc.empty()) {
      api.functions.emplace_back(parse_signature(entry.signature)).doc = entry.doc;
    }
  }
  for (const Command& command : registry.commands()) {
    if (!needs_session(command.info.effect) && command.info.name != "asset.swap") {
      api.commands.push_back(command_function(command, types));
    }
  }
  std::ranges::sort(api.functions, {}, &ApiFunction::name);
  std::ranges::sort(api.enumerations, {}, &ApiEnumeration::name);
  return api;
}

Value api_value(const Api& api) {
  Value enumerations = Value::array();
  for (const ApiEnumeration& enumeration : api.enumerations) {
    enumerations.push(
        Value::object({{"name", enumeration.name},
                       {"doc", enumeration.doc},
                       {"values", Value::array(std::vector<Value>(enumeration.values.begin(),
                                                                  enumeration.values.end()))}}));
  }
  return Value::object({{"version", script_api_version},
                        {"components", records_value(api.components)},
                        {"events", records_value(api.events)},
                        {"records", records_value(api.records)},
                        {"enumerations", enumerations},
                        {"functions", functions_value(api.functions)},
                        {"commands", functions_value(api.commands)}});
}

}  // namespace orrery::detail
