#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/native.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view cpp_sdk_types =
    "Arithmetic Asset Bytes Color Columns Convert Entity Error Event Events Matrix Quat Query "
    "Script Value Vec2 "
    "Vec3 Vec4 EOF FILE NULL";

std::string cpp_type_name(const std::string& name) {
  return unreserved(name, cpp_sdk_types);
}

std::string cpp_name(const std::string& name) {
  return unreserved(unreserved(name, native_keywords), "type_name");
}

std::string cpp_type(const ApiType& type) {
  using enum ApiType::Kind;
  const std::string text = ApiType{type.kind}.text();
  if (type.kind == any || type.kind == map) {
    return "Value";
  }
  const std::string plain = type.kind == nothing                        ? "void"
                            : type.kind >= int32 && type.kind <= uint64 ? text + "_t"
                            : type.kind <= float64                      ? text
                            : type.kind == string                       ? "std::string"
                            : type.kind == list
                                ? format_text("std::vector<{}>", cpp_type(*type.element))
                            : type.name.empty() ? pascal_case(text)
                                                : cpp_type_name(type.name);
  return type.optional && type.kind != entity ? format_text("std::optional<{}>", plain) : plain;
}

std::string cpp_value(const ApiType& type, std::string_view name) {
  return type.optional && type.kind == ApiType::Kind::entity
             ? format_text("{0} ? Value({0}) : Value()", name)
             : format_text("Value({})", name);
}

std::string cpp_map_of(std::span<const ApiMember> members, std::string_view object) {
  return format_text(
      "Value::map({{{}}})", join_members(members, [&](const ApiMember& member) {
        return format_text(
            "{{\"{}\", {}}}", member.name,
            cpp_value(member.type, format_text("{}.{}", object, cpp_name(member.name))));
      }));
}

void write_cpp_members(CodeText& code, std::span<const ApiMember> members) {
  for (const ApiMember& member : members) {
    code.line("  {} {} = {{}};{}{}", cpp_type(member.type), cpp_name(member.name),
              member.doc.empty() ? "" : "  ///< ", comment_text(member.doc));
  }
  code.line("}};");
}

void write_cpp_enumeration(CodeText& code, const ApiEnumeration& enumeration) {
  const std::string type = cpp_type_name(enumeration.name);
  std::string names;
  code.line("/// {}\nenum class {} {{", comment_text(enumeration.doc), type);
  for (const std::string& value : enumeration.values) {
    code.line("  {},", cpp_name(value));
    names += format_text("{}\"{}\"", names.empty() ? "" : ", ", value);
  }
  code.line(
      "}};\ntemplate <>\nstruct Convert<{0}> {{\n"
      "  static Value to_value({0} value) {{ return "
      "detail::enumerator_name(static_cast<int>(value), {{{1}}}); }}\n"
      "  static {0} from_value(Value value) {{ return static_cast<{0}>(detail::enumerator(value, "
      "{{{1}}})); }}\n}};\n",
      type, names);
}

void write_cpp_record(CodeText& code, const ApiRecord& record) {
  const std::string type = cpp_type_name(record.name);
  code.line("/// {}\nstruct {} {{\n  static constexpr const char* type_name = \"{}\";",
            comment_text(record.doc), type, record.name);
  write_cpp_members(code, record.members);
  code.line(
      "template <>\nstruct Convert<{0}> {{\n"
      "  static Value to_value([[maybe_unused]] const {0}& made) {{ return {1}; }}\n"
      "  static {0} from_value([[maybe_unused]] Value value) {{ return {{{2}}}; }}\n}};\n",
      type, cpp_map_of(record.members, "made"),
      join_members(record.members, [](const ApiMember& member) {
        return format_text("value[\"{}\"].as<{}>()", member.name, cpp_type(member.type));
      }));
}

void write_cpp_component(CodeText& code, const ApiRecord& component) {
  code.line(
      "/// {0}\nclass {1} {{\n public:\n  static constexpr const char* type_name = \"{2}\";\n"
      "  explicit {1}(Entity entity) : owner_(entity) {{}}",
      comment_text(component.doc), cpp_type_name(component.name), component.name);
  for (const ApiMember& field : component.members) {
    const std::string type = cpp_type(field.type);
    const std::string name = format_text("\"{}.{}\"", component.name, field.name);
    const bool raw = is_raw_type(field.type);
    code.line(
        "  /// {}\n  [[nodiscard]] {} {}() const {{ return {}; }}", comment_text(field.doc), type,
        cpp_name(field.name),
        raw ? format_text("detail::read<{}>(owner_, {})", type, name)
            : format_text("detail::call(\"field.get\", {{owner_, {}}}).as<{}>()", name, type));
    if (!component.read_only) {
      code.line("  void set_{}(const {}& value) const {{ {}; }}", field.name, type,
                raw ? format_text("detail::write(owner_, {}, &value, sizeof value)", name)
                    : format_text("detail::call(\"field.set\", {{owner_, {}, {}}})", name,
                                  cpp_value(field.type, "value")));
    }
  }
  code.line("\n private:\n  [[maybe_unused]] Entity owner_;\n}};\n");
}

void write_cpp_function(CodeText& code, const ApiFunction& function, bool is_command) {
  const std::string name = cpp_name(is_command ? snake_case(function.name()) : function.verb);
  std::string parameters = join_members(function.parameters, [](const ApiMember& one) {
    return format_text("const {}& {}{}", cpp_type(one.type), cpp_name(one.name),
                       one.type.optional ? " = {}" : "");
  });
  if (function.named) {
    code.line("struct {}_params {{", name);
    write_cpp_members(code, function.parameters);
    parameters = format_text("[[maybe_unused]] const {}_params& given = {{}}", name);
  }
  const std::string arguments =
      is_command
          ? format_text("\"{}\", {}", function.name(), cpp_map_of(function.parameters, "given"))
          : join_members(function.parameters, [&](const ApiMember& one) {
              return cpp_value(one.type, (function.named ? "given." : "") + cpp_name(one.name));
            });
  const std::string call = format_text("detail::call(\"{}\", {{{}}})",
                                       is_command ? "world.call" : function.name(), arguments);
  const std::string result = cpp_type(function.result);
  code.line("/// {}\ninline {} {}({}) {{\n  {};\n}}", comment_text(function.doc), result, name,
            parameters, result == "void" ? call : format_text("return {}.as<{}>()", call, result));
}

}  // namespace

std::vector<TextFile> cpp_bindings(const Api& api) {
  CodeText code;
  code.line("// {}\n\n#pragma once\n\n#include \"orrery_values.hpp\"\n\nnamespace orrery::sdk {{\n",
            generated_notice);
  for (const ApiEnumeration& enumeration : api.enumerations) {
    write_cpp_enumeration(code, enumeration);
  }
  for (const auto* records : {&api.records, &api.events}) {
    for (const ApiRecord& record : *records) {
      write_cpp_record(code, record);
    }
  }
  for (const ApiRecord& component : api.components) {
    write_cpp_component(code, component);
  }
  for (const auto group : by_group(api.functions)) {
    code.line("namespace {} {{", group[0].group);
    for (const ApiFunction& function : group) {
      write_cpp_function(code, function, false);
    }
    code.line("}}\n");
  }
  code.line("namespace commands {{");
  for (const ApiFunction& command : api.commands) {
    write_cpp_function(code, command, true);
  }
  code.line("}}\n\n}}  // namespace orrery::sdk");
  return {{"orrery_api.hpp", std::move(code).take()},
          {"orrery_abi.h", std::string(sdk_file("c/orrery_abi.h"))}};
}

}  // namespace orrery::detail
