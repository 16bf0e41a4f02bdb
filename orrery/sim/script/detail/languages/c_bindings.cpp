#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/native.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view c_sdk_types =
    "OrAsset OrBytes OrCall OrColor OrEntity OrError OrField OrFieldKind OrHost OrKind OrList "
    "OrMatrix OrMember "
    "OrModule OrModuleEntry OrNoState OrQuat OrQuery OrScript OrState OrValue OrVec2 OrVec3 OrVec4 "
    "OrVisit";

std::string c_type_name(std::string_view name) {
  return unreserved(format_text("Or{}", name), c_sdk_types);
}

std::string c_name(const ApiMember& member) {
  return unreserved(member.name, native_keywords);
}

/// How a type is spelt, and the end of the names of its or_from_ and or_to_.
struct CForm {
  std::string type;
  std::string conversion;
  bool has_none = false;  ///< Whether the type has a value of its own for null.
};

CForm c_form(const ApiType& type) {
  using enum ApiType::Kind;
  const std::string text = ApiType{type.kind}.text();
  switch (type.kind) {
    case boolean:
      return {"bool", "bool"};
    case int32:
    case int64:
      return {text + "_t", "int"};
    case uint32:
    case uint64:
      return {text + "_t", "uint"};
    case float32:
    case float64:
      return {text, "number"};
    case string:
      return {"const char*", "string", true};
    case enumeration:
    case record:
      return {c_type_name(type.name), type.name};
    case any:
    case list:
    case map:
      return {"OrValue", "value", true};
    default:
      return {"Or" + pascal_case(text), text, type.kind == entity};
  }
}

/// What may be left out is given by a pointer.
bool goes_by_pointer(const ApiType& type) {
  return type.optional && !c_form(type).has_none;
}

std::string c_declaration(const ApiType& type, std::string_view name) {
  const std::string plain = c_form(type).type;
  return format_text("{} {}", goes_by_pointer(type) ? format_text("const {}*", plain) : plain,
                     name);
}

std::string c_to_value(const ApiType& type, std::string_view name) {
  const std::string conversion = c_form(type).conversion;
  if (type.optional && type.kind == ApiType::Kind::entity) {
    return format_text("{0}.generation ? or_from_entity({0}) : OR_NONE", name);
  }
  return goes_by_pointer(type) ? format_text("{0} ? or_from_{1}(*{0}) : OR_NONE", name, conversion)
                               : format_text("or_from_{}({})", conversion, name);
}

std::string c_from_value(const ApiType& type, std::string_view value) {
  const CForm form = c_form(type);
  if (goes_by_pointer(type)) {
    return format_text(
        "{1}.handle ? ({0}*)memcpy(or_host->allocate(sizeof({0})), ({0}[]){{{2}}}, sizeof({0})) : "
        "NULL",
        form.type, value, c_from_value({type.kind, false, type.name}, value));
  }
  const bool narrows =
      form.conversion == "int" || form.conversion == "uint" || form.conversion == "number";
  return format_text("{}or_to_{}({})", narrows ? format_text("({})", form.type) : "",
                     form.conversion, value);
}

void write_c_enumeration(CodeText& code, const ApiEnumeration& enumeration) {
  const std::string type = c_type_name(enumeration.name);
  std::string names;
  code.line("/// {}\ntypedef enum {} {{", comment_text(enumeration.doc), type);
  for (const std::string& value : enumeration.values) {
    code.line("  {}_{},", enumeration.name, value);
    names += format_text("{}\"{}\"", names.empty() ? "" : ", ", value);
  }
  code.line("}} {};", type);
  code.line(
      "static inline {0} or_to_{1}(OrValue value) {{\n  return ({0})or_enumerator(value, "
      "OR_COUNTED(const char*, {2}));\n}}",
      type, enumeration.name, names);
  code.line(
      "static inline OrValue or_from_{1}({0} value) {{\n  return or_enumerator_name((int)value, "
      "OR_COUNTED(const char*, {2}));\n}}\n",
      type, enumeration.name, names);
}

void write_c_struct(CodeText& code, std::string_view type, std::span<const ApiMember> members) {
  code.line("typedef struct {} {{", type);
  for (const ApiMember& member : members) {
    code.line("  {};{}{}", c_declaration(member.type, c_name(member)),
              member.doc.empty() ? "" : "  ///< ", comment_text(member.doc));
  }
  code.line("{}}} {};", members.empty() ? "  char nothing;\n" : "", type);
}

std::string c_map_of(std::span<const ApiMember> members, std::string_view object) {
  if (members.empty()) {
    return format_text("((void){}, or_map_of(NULL, 0))", object);
  }
  return format_text("or_map({})", join_members(members, [&](const ApiMember& member) {
                       return format_text(
                           "{{\"{}\", {}}}", member.name,
                           c_to_value(member.type, format_text("{}.{}", object, c_name(member))));
                     }));
}

void write_c_record(CodeText& code, const ApiRecord& record) {
  const std::string type = c_type_name(record.name);
  code.line("/// {}", comment_text(record.doc));
  write_c_struct(code, type, record.members);
  code.line("static inline {0} or_to_{1}(OrValue value) {{\n  {0} made = {{0}};", type,
            record.name);
  for (const ApiMember& member : record.members) {
    code.line("  made.{} = {};", c_name(member),
              c_from_value(member.type, format_text("or_member(value, \"{}\")", member.name)));
  }
  code.line("  (void)value;\n  return made;\n}}");
  code.line("static inline OrValue or_from_{}({} value) {{\n  return {};\n}}\n", record.name, type,
            c_map_of(record.members, "value"));
}

void write_c_event(CodeText& code, const ApiRecord& event) {
  write_c_record(code, event);
  const ApiType pointer{ApiType::Kind::record, true, event.name};
  code.line("/// Null if it is another kind of event.\nstatic inline {}(OrValue event) {{",
            c_declaration(pointer, "or_as_" + event.name));
  code.line(
      "  if (strcmp(or_to_string(or_member(event, \"type\")), \"{}\") != 0) {{\n    return NULL;\n "
      " }}",
      event.name);
  code.line("  return {};\n}}\n", c_from_value(pointer, "event"));
}

void write_c_field(CodeText& code, const ApiRecord& component, const ApiMember& field) {
  const std::string name = format_text("\"{}.{}\"", component.name, field.name);
  const std::string target =
      format_text("OR_COUNTED(OrValue, or_from_entity(entity), or_from_string({})", name);
  code.line("/// {}\nstatic inline {}(OrEntity entity) {{", comment_text(field.doc),
            c_declaration(field.type, format_text("{}_get_{}", component.name, field.name)));
  if (is_raw_type(field.type)) {
    code.line(
        "  {} = {{0}};\n  or_host->read(entity, {}, &value, sizeof value);\n  or_check();\n  "
        "return value;\n}}",
        c_declaration(field.type, "value"), name);
  } else {
    code.line("  const OrValue value = or_call(\"field.get\", {}));\n  return {};\n}}", target,
              c_from_value(field.type, "value"));
  }
  if (component.read_only) {
    return;
  }
  code.line("static inline void {}_set_{}(OrEntity entity, {}) {{", component.name, field.name,
            c_declaration(field.type, "value"));
  if (is_raw_type(field.type)) {
    code.line("  or_host->write(entity, {}, &value, sizeof value);\n  or_check();\n}}", name);
  } else {
    code.line("  or_call(\"field.set\", {}, {}));\n}}", target, c_to_value(field.type, "value"));
  }
}

void write_c_component(CodeText& code, const ApiRecord& component) {
  const std::string target = format_text(
      "OR_COUNTED(OrValue, or_from_entity(entity), or_from_string(\"{}\")", component.name);
  code.line(
      "/// {}\nstatic inline bool {}_has(OrEntity entity) {{\n  return "
      "or_to_bool(or_call(\"component.has\", {})));\n}}",
      comment_text(component.doc), component.name, target);
  if (!component.read_only) {
    code.line(
        "/// Adds it, or merges a map of fields into it.\nstatic inline void {}_add(OrEntity "
        "entity, OrValue fields) {{\n"
        "  or_call(\"component.add\", {}, fields));\n}}",
        component.name, target);
    code.line(
        "static inline void {}_remove(OrEntity entity) {{\n  or_call(\"component.remove\", "
        "{}));\n}}",
        component.name, target);
  }
  for (const ApiMember& field : component.members) {
    write_c_field(code, component, field);
  }
  code.blank();
}

void write_c_function(CodeText& code, const ApiFunction& function, bool is_command) {
  const std::string name = format_text("{}{}", is_command ? "command." : "", function.name());
  std::string parameters = join_members(function.parameters, [](const ApiMember& one) {
    return c_declaration(one.type, c_name(one));
  });
  if (function.named) {
    const std::string type = format_text("Or{}_params", pascal_case(name));
    write_c_struct(code, type, function.parameters);
    parameters = type + " given";
  }
  const std::string arguments =
      is_command ? format_text("or_from_string(\"{}\"), {}", function.name(),
                               c_map_of(function.parameters, "given"))
                 : join_members(function.parameters, [&](const ApiMember& one) {
                     return c_to_value(one.type, (function.named ? "given." : "") + c_name(one));
                   });
  const std::string call = format_text(
      "or_call(\"{}\", {})", is_command ? "world.call" : function.name(),
      arguments.empty() ? "NULL, 0" : format_text("OR_COUNTED(OrValue, {})", arguments));
  const std::string signature =
      format_text("or_{}({})", snake_case(name), parameters.empty() ? "void" : parameters);
  code.line("/// {}", comment_text(function.doc));
  if (function.result.kind == ApiType::Kind::nothing) {
    code.line("static inline void {} {{\n  {};\n}}\n", signature, call);
  } else {
    code.line("static inline {} {{\n  const OrValue result = {};\n  return {};\n}}\n",
              c_declaration(function.result, signature), call,
              c_from_value(function.result, "result"));
  }
}

}  // namespace

std::vector<TextFile> c_bindings(const Api& api) {
  CodeText code;
  code.line(
      "// {}\n\n#ifndef ORRERY_API_H\n#define ORRERY_API_H\n\n#include <string.h>\n\n#include "
      "\"orrery_values.h\"\n",
      generated_notice);
  for (const ApiEnumeration& enumeration : api.enumerations) {
    write_c_enumeration(code, enumeration);
  }
  for (const ApiRecord& record : api.records) {
    write_c_record(code, record);
  }
  for (const ApiRecord& event : api.events) {
    write_c_event(code, event);
  }
  for (const ApiRecord& component : api.components) {
    write_c_component(code, component);
  }
  for (const auto* functions : {&api.functions, &api.commands}) {
    for (const ApiFunction& function : *functions) {
      write_c_function(code, function, functions == &api.commands);
    }
  }
  code.line("#endif");
  return {{"orrery_api.h", std::move(code).take()}};
}

}  // namespace orrery::detail
