// Every name that a generated module uses is reached through one that starts with an underscore, as
// no name in the schema does. So a component called Script, or a field called float, hides nothing.

#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/python_bindings.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view python_keywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return self try "
    "while with yield";
constexpr std::string_view python_own_modules = "commands components enums events math records";
constexpr std::string_view python_own_classes =
    "Asset Color Columns Component EngineError Entity Event Matrix NO_ENTITY Quat Query Script "
    "Vec2 Vec3 Vec4";

enum class PythonUse : std::uint8_t { read, written };

std::string python_name(const std::string& name) {
  return unreserved(name, python_keywords);
}

/// One module, which imports the others that it turns out to use.
class PythonModule {
 public:
  PythonModule(std::string name, std::string_view doc) : name_(std::move(name)), doc_(doc) {}

  void add_enumeration(const ApiEnumeration& enumeration) {
    code_.line("\n\nclass {}(_sdk.StrEnum):", python_name(enumeration.name));
    add_doc("    ", enumeration.doc);
    for (const std::string& value : enumeration.values) {
      code_.line("    {} = \"{}\"", python_name(upper_case(value)), value);
    }
  }

  void add_class(const ApiRecord& record, std::string_view base) {
    code_.line("\n\nclass {}(_sdk.{}, name=\"{}\"):", python_name(record.name), base, record.name);
    add_doc("    ", record.doc);
    code_.line("    __slots__ = ()");
    for (const ApiMember& field : record.members) {
      const std::string convert = converter(field.type);
      code_.line("    {}: _sdk.Field[{}, {}] = _sdk.Field(\"{}.{}\"{}{})", python_name(field.name),
                 type(field.type, PythonUse::read),
                 record.read_only ? "_sdk.Never" : type(field.type, PythonUse::written),
                 record.name, field.name, convert.empty() ? "" : ", ", convert);
      add_doc("    ", field.doc);
    }
    code_.line("\n    def __init__(self{}{}) -> None:", record.members.empty() ? "" : ", *, ",
               join_members(record.members, [&](ApiMember field) {
                 field.type.optional = true;
                 return parameter(field);
               }));
    code_.line("        _sdk.Record.__init__(self, {})", dictionary(record.members));
  }

  void add_function(const ApiFunction& function) {
    std::string parameters = parameter_list(function);
    std::string arguments =
        join_members(function.parameters, [](const ApiMember& one) { return argument(one); });
    if (function.variadic) {
      const ApiMember& list = function.parameters[0];
      const bool of_components = list.name == "components";
      parameters = format_text("*{}: {}{}", python_name(list.name),
                               of_components ? "_py.type[_sdk.Component] | " : "",
                               type(*list.type.element, PythonUse::written));
      arguments = of_components ? "_sdk.names(components)" : python_name(list.name);
    }
    std::string call = format_text("_sdk.ask(\"{}\"{}{})", function.name(),
                                   arguments.empty() ? "" : ", ", arguments);
    if (const std::string convert = converter(function.result); !convert.empty()) {
      call = format_text("_sdk.converted({}, {})", convert, call);
    }
    code_.line("\n");
    add_definition("", function, parameters, call);
  }

  /// So that `import *` hides nothing of the package's own, such as Script.
  void add_exports(std::span<const ApiRecord> records) {
    code_.line("\n__all__ = [");
    for (const ApiRecord& record : records) {
      if (unreserved(record.name, python_own_classes) == record.name) {
        code_.line("    \"{}\",", python_name(record.name));
      }
    }
    code_.line("]");
  }

  /// A group is a class of static methods. Commands with no group are the module's functions.
  void add_commands(std::span<const ApiFunction> group) {
    const std::string indent = group[0].group.empty() ? "" : "    ";
    if (!indent.empty()) {
      code_.line("\n\nclass {}:", python_name(group[0].group));
    }
    for (const ApiFunction& command : group) {
      code_.line("{}", indent.empty() ? "\n" : "\n    @_py.staticmethod");
      add_definition(
          indent, command, parameter_list(command),
          format_text("_sdk.command(\"{}\", {})", command.name(), dictionary(command.parameters)));
    }
  }

  TextFile take() && {
    return {
        format_text("orrery/{}.py", name_),
        format_text("# {}\n\"\"\"{}\"\"\"\n\nfrom __future__ import annotations\n\n"
                    "import builtins as _py\n\nimport orrery._bindings as _sdk\n{}{}{}",
                    generated_notice, doc_, uses_enums_ ? "import orrery.enums as _enums\n" : "",
                    uses_records_ ? "import orrery.records as _records\n" : "",
                    std::move(code_).take())};
  }

 private:
  void add_doc(std::string_view indent, std::string_view doc) {
    if (!doc.empty()) {
      code_.line(R"({}"""{}""")", indent, comment_text(doc));
    }
  }

  void add_definition(const std::string& indent, const ApiFunction& function,
                      std::string_view parameters, std::string_view call) {
    const std::string result = type(function.result, PythonUse::read);
    code_.line("{}def {}({}) -> {}:", indent, python_name(snake_case(function.verb)), parameters,
               result);
    add_doc(indent + "    ", function.doc);
    if (function.result.kind == ApiType::Kind::nothing) {
      code_.line("{}    {}", indent, call);
    } else {
      code_.line("{0}    _result: {1} = {2}\n{0}    return _result", indent, result, call);
    }
  }

  /// Wherever a map of components is wanted, a list of them will do.
  static bool holds_components(const ApiMember& member) {
    return member.name == "components" && member.type.kind == ApiType::Kind::map;
  }

  static std::string argument(const ApiMember& member) {
    return holds_components(member) ? "_sdk.by_name(components)" : python_name(member.name);
  }

  static std::string dictionary(std::span<const ApiMember> members) {
    return format_text("{{{}}}", join_members(members, [](const ApiMember& member) {
                         return format_text("\"{}\": {}", member.name, argument(member));
                       }));
  }

  std::string parameter(const ApiMember& member) {
    return format_text("{}: {}{}{}", python_name(member.name),
                       holds_components(member) ? "_sdk.Iterable[_sdk.Component] | " : "",
                       type(member.type, PythonUse::written),
                       member.type.optional ? " = None" : "");
  }

  std::string parameter_list(const ApiFunction& function) {
    return (function.named && !function.parameters.empty() ? "*, " : "") +
           join_members(function.parameters, [&](const ApiMember& one) { return parameter(one); });
  }

  std::string class_of(const ApiType& named) {
    if (named.kind == ApiType::Kind::enumeration) {
      uses_enums_ = true;
      return "_enums." + python_name(named.name);
    }
    uses_records_ = name_ != "records";
    return (uses_records_ ? "_records." : "") + python_name(named.name);
  }

  /// What makes the type of what the wire gives; empty if that is it already.
  std::string converter(const ApiType& of) {
    if (of.kind == ApiType::Kind::list) {
      const std::string item = converter(*of.element);
      return item.empty() ? item : format_text("_sdk.each({})", item);
    }
    return of.name.empty() ? "" : class_of(of) + (of.kind == ApiType::Kind::record ? "._of" : "");
  }

  std::string type(const ApiType& of, PythonUse use) {
    return bare_type(of, use) + (of.optional && of.kind != ApiType::Kind::any ? " | None" : "");
  }

  std::string bare_type(const ApiType& of, PythonUse use) {
    using enum ApiType::Kind;
    const bool read = use == PythonUse::read;
    switch (of.kind) {
      case nothing:
        return "None";
      case boolean:
        return "_py.bool";
      case int32:
      case uint32:
      case int64:
      case uint64:
        return "_py.int";
      case float32:
      case float64:
        return "_py.float";
      case string:
        return "_py.str";
      case bytes:
        return "_py.bytes";
      case asset:
        return read ? "_sdk.Asset" : "_sdk.Asset | _py.str";
      case enumeration:
      case record:
        return class_of(of);
      case list:
        return format_text("{}[{}]", read ? "_py.list" : "_sdk.Sequence", type(*of.element, use));
      case map:
        return format_text("{}[_py.str, _sdk.Any]", read ? "_py.dict" : "_sdk.Mapping");
      default:
        return "_sdk." + pascal_case(ApiType{of.kind}.text());
    }
  }

  std::string name_;
  std::string doc_;
  CodeText code_;
  bool uses_enums_ = false;
  bool uses_records_ = false;
};

TextFile python_classes(PythonModule module, std::span<const ApiRecord> records,
                        std::string_view base) {
  module.add_exports(records);
  for (const ApiRecord& record : records) {
    module.add_class(record, base);
  }
  return std::move(module).take();
}

}  // namespace

std::vector<TextFile> python_bindings(const Api& api) {
  std::vector<TextFile> files = {
      python_classes({"components", "The engine's components, and the project's."}, api.components,
                     "Component"),
      python_classes({"events", "What on_events is given."}, api.events, "Event"),
      python_classes({"records", "What fields and results are made of."}, api.records, "Record")};
  PythonModule enums("enums", "The choices that fields have. Each is a string too.");
  for (const ApiEnumeration& enumeration : api.enumerations) {
    enums.add_enumeration(enumeration);
  }
  files.push_back(std::move(enums).take());
  PythonModule commands("commands", "Each command that needs no session, by its group.");
  std::vector<ApiFunction> sorted = api.commands;
  std::ranges::stable_sort(sorted, {}, &ApiFunction::group);
  for (const auto group : by_group(sorted)) {
    commands.add_commands(group);
  }
  files.push_back(std::move(commands).take());
  for (const auto group : by_group(api.functions)) {
    PythonModule module(unreserved(python_name(group[0].group), python_own_modules),
                        format_text("The engine's {} functions.", group[0].group));
    for (const ApiFunction& function : group) {
      module.add_function(function);
    }
    files.push_back(std::move(module).take());
  }
  return files;
}

}  // namespace orrery::detail
