// Each kind of class has a namespace of its own, and every other class is named in full. So a
// component called Script or Columns hides nothing.

#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/php_bindings.hpp>

#include <set>

namespace orrery::detail {
namespace {

constexpr std::string_view php_keywords =
    "abstract and array as bool break callable case catch class clone const continue declare "
    "default die do echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile "
    "eval exit extends false final finally float fn for foreach function global goto if implements "
    "include instanceof insteadof int interface isset iterable list match mixed namespace never "
    "new null object or parent print private protected public readonly require return self static "
    "string switch throw trait true try unset use var void while xor yield";
/// The classes that a group of functions stands beside.
constexpr std::string_view php_own_classes =
    "asset bytes color columns component engineerror entity event map math matrix quat script "
    "uint64 vec2 vec3 vec4";
constexpr std::string_view php_bridge = "\\Orrery\\Internal\\Bridge";

enum class PhpUse : std::uint8_t { read, written };

/// Gives out the names of one scope, with underscores behind any that is taken. PHP mostly ignores
/// case, and camelCase loses the difference between a_1 and a1.
class PhpScope {
 public:
  explicit PhpScope(std::string reserved = "") : reserved_(std::move(reserved)) {}

  std::string claim(const std::string& wanted) {
    std::string name = unreserved(wanted, "");
    while (unreserved(folded(name), reserved_) != folded(name) ||
           !taken_.insert(folded(name)).second) {
      name += '_';
    }
    return name;
  }

 private:
  static std::string folded(std::string name) {
    for (char& letter : name) {
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return name;
  }

  std::string reserved_;
  std::set<std::string> taken_;
};

/// The members under the names of their variables, and the array that gives the engine them.
struct PhpVariables {
  std::vector<ApiMember> members;
  std::string array;
  std::string list;
};

/// Wherever a map of components is wanted, a list of them will do.
bool holds_php_components(const ApiMember& member) {
  return member.name == "components" && member.type.kind == ApiType::Kind::map;
}

PhpVariables php_variables(std::span<const ApiMember> members) {
  PhpScope scope("this");
  PhpVariables made;
  for (const ApiMember& member : members) {
    const std::string& name = made.members.emplace_back(member).name =
        scope.claim(camel_case(member.name));
    const std::string value = holds_php_components(member)
                                  ? format_text("{}::byName(${})", php_bridge, name)
                                  : "$" + name;
    const std::string_view comma = made.list.empty() ? "" : ", ";
    made.array += format_text("{}'{}' => {}", comma, member.name, value);
    made.list += format_text("{}{}", comma, value);
  }
  return made;
}

class PhpWriter {
 public:
  std::vector<TextFile> write(const Api& api) && {
    for (const ApiEnumeration& enumeration : api.enumerations) {
      add_enumeration(enumeration);
    }
    for (const ApiRecord& record : api.records) {
      add_class("Records", "Internal\\Record", record);
    }
    for (const ApiRecord& component : api.components) {
      add_class("Components", "Component", component);
    }
    for (const ApiRecord& event : api.events) {
      add_class("Events", "Event", event);
    }
    for (const auto group : by_group(api.functions)) {
      add_group("", group);
    }
    std::vector<ApiFunction> commands = api.commands;
    std::ranges::stable_sort(commands, {}, &ApiFunction::group);
    for (const auto group : by_group(commands)) {
      add_group("Commands", group);
    }
    return std::move(files_);
  }

 private:
  /// Starts a file, and gives the name of its class.
  std::string open(const std::string& space, const std::string& wanted, std::string_view doc) {
    const std::string reserved =
        format_text("{} {}", php_keywords, space.empty() ? php_own_classes : "");
    std::string name = scopes_.try_emplace(space, reserved).first->second.claim(wanted);
    const std::string full_space = space.empty() ? "Orrery" : "Orrery\\" + space;
    files_.push_back({format_text("src/{}{}{}.php", space, space.empty() ? "" : "/", name)});
    if (space == "Enums" || space == "Records") {
      classes_[wanted] = format_text("\\{}\\{}", full_space, name);
    }
    code_.line("<?php\n\n// {}\n\ndeclare(strict_types=1);\n\nnamespace {};\n", generated_notice,
               full_space);
    if (!doc.empty()) {
      code_.line("/** {} */", comment_text(doc));
    }
    return name;
  }

  void close() {
    code_.line("}}");
    files_.back().text = std::exchange(code_, {}).take();
  }

  void add_enumeration(const ApiEnumeration& enumeration) {
    code_.line("enum {}: string\n{{", open("Enums", enumeration.name, enumeration.doc));
    PhpScope cases("class");
    for (const std::string& value : enumeration.values) {
      code_.line("    case {} = '{}';", cases.claim(pascal_case(value)), value);
    }
    close();
  }

  void add_class(const std::string& space, std::string_view base, const ApiRecord& record) {
    code_.line("final class {} extends \\Orrery\\{}\n{{", open(space, record.name, record.doc),
               base);
    PhpVariables variables = php_variables(record.members);
    const auto key_of = [&](const ApiMember& property) {
      return record.members[&property - variables.members.data()].name;
    };
    code_.line("    public const string _NAME = '{}';\n    public const array _FIELDS = [{}];",
               record.name, join_members(variables.members, [&](const ApiMember& property) {
                 return format_text("'{}' => '{}'", property.name, key_of(property));
               }));
    PhpScope constants("class");
    for (const ApiMember& field : record.members) {
      if (space == "Components") {
        code_.line("    public const string {} = '{}.{}';", constants.claim(upper_case(field.name)),
                   record.name, field.name);
      }
    }
    for (ApiMember& property : variables.members) {
      add_property(property, key_of(property), record.read_only);
      property.type.optional = true;
    }
    code_.blank();
    add_docs("", variables.members, {});
    code_.line(
        "    public function __construct({})\n    {{\n        parent::__construct([{}]);\n    }}",
        parameters(variables.members), variables.array);
    close();
  }

  void add_property(const ApiMember& property, std::string_view key, bool read_only) {
    code_.line("\n    /** @var {} {} */", documented(property.type, PhpUse::read),
               comment_text(property.doc));
    code_.line("    public {} ${} {{\n        get => {};", declared(property.type, PhpUse::read),
               property.name, converted(property.type, format_text("$this->read('{}')", key)));
    if (!read_only) {
      code_.line("        set({} $value) {{ $this->write('{}', $value); }}",
                 declared(property.type, PhpUse::written), key);
    }
    code_.line("    }}");
  }

  void add_group(const std::string& space, std::span<const ApiFunction> group) {
    const std::string name = group[0].group.empty() ? "general" : group[0].group;
    const std::string doc =
        format_text("The engine's {} {}.", name, space.empty() ? "functions" : "commands");
    code_.line("final class {}\n{{\n    private function __construct() {{}}",
               open(space, pascal_case(name), doc));
    PhpScope methods;
    for (const ApiFunction& function : group) {
      add_method(methods.claim(camel_case(function.verb)), function, !space.empty());
    }
    close();
  }

  void add_method(std::string_view name, const ApiFunction& function, bool is_command) {
    PhpVariables variables = php_variables(function.parameters);
    std::string list = parameters(variables.members);
    if (function.variadic) {
      const ApiMember rest = variables.members[0];
      list = format_text("{} ...${}", declared(*rest.type.element, PhpUse::written), rest.name);
      variables.members.clear();
      variables.list = rest.name == "components" ? format_text("{}::names($components)", php_bridge)
                                                 : variables.list;
    }
    const std::string call =
        is_command
            ? format_text("{}::command('{}', [{}])", php_bridge, function.name(), variables.array)
            : format_text("{}::ask('{}'{}{})", php_bridge, function.name(),
                          variables.list.empty() ? "" : ", ", variables.list);
    const bool gives = function.result.kind != ApiType::Kind::nothing;
    code_.blank();
    add_docs(function.doc, variables.members,
             gives ? documented(function.result, PhpUse::read) : "");
    code_.line("    public static function {}({}): {}\n    {{\n        {}{};\n    }}", name, list,
               declared(function.result, PhpUse::read), gives ? "return " : "",
               converted(function.result, call));
  }

  void add_docs(std::string_view doc, std::span<const ApiMember> members, std::string_view result) {
    code_.line("    /**");
    if (!doc.empty()) {
      code_.line("     * {}\n     *", comment_text(doc));
    }
    for (const ApiMember& member : members) {
      code_.line("     * @param {}{} ${} {}",
                 holds_php_components(member) ? "list<\\Orrery\\Component>|" : "",
                 documented(member.type, PhpUse::written), member.name, comment_text(member.doc));
    }
    if (!result.empty()) {
      code_.line("     * @return {}", result);
    }
    code_.line("     */");
  }

  [[nodiscard]] std::string parameters(std::span<const ApiMember> members) const {
    return join_members(members, [&](const ApiMember& member) {
      return format_text("{} ${}{}", declared(member.type, PhpUse::written), member.name,
                         member.type.optional ? " = null" : "");
    });
  }

  /// What makes the type of what the wire gives.
  [[nodiscard]] std::string converted(const ApiType& type, const std::string& value) const {
    const ApiType* inner = &type;
    int depth = 0;
    for (; inner->element != nullptr; ++depth) {
      inner = inner->element.get();
    }
    return inner->name.empty() ? value
                               : format_text("{}::converted({}::class, {}, {})", php_bridge,
                                             classes_.at(inner->name), depth, value);
  }

  /// For a docblock, which can say what an array holds.
  [[nodiscard]] std::string documented(const ApiType& type, PhpUse use) const {
    const std::string_view null = type.optional ? "|null" : "";
    return type.kind == ApiType::Kind::list
               ? format_text("list<{}>{}", documented(*type.element, use), null)
           : type.kind == ApiType::Kind::map ? format_text("array<string, mixed>{}", null)
                                             : declared(type, use);
  }

  [[nodiscard]] std::string declared(const ApiType& type, PhpUse use) const {
    const std::string bare = bare_type(type, use);
    return !type.optional || type.kind == ApiType::Kind::any ? bare
           : bare.contains('|')                              ? bare + "|null"
                                                             : "?" + bare;
  }

  [[nodiscard]] std::string bare_type(const ApiType& type, PhpUse use) const {
    using enum ApiType::Kind;
    switch (type.kind) {
      case nothing:
        return "void";
      case any:
        return "mixed";
      case boolean:
        return "bool";
      case int32:
      case uint32:
      case int64:
        return "int";
      case uint64:
        return "int|\\Orrery\\UInt64";
      case float32:
      case float64:
        return "float";
      case string:
        return "string";
      case asset:
        return use == PhpUse::read ? "\\Orrery\\Asset" : "\\Orrery\\Asset|string";
      case enumeration:
      case record:
        return classes_.at(type.name);
      case list:
      case map:
        return "array";
      default:
        return "\\Orrery\\" + pascal_case(ApiType{type.kind}.text());
    }
  }

  std::vector<TextFile> files_;
  CodeText code_;
  std::map<std::string, PhpScope> scopes_;
  std::map<std::string, std::string> classes_;  ///< Of each enumeration and record, in full.
};

}  // namespace

std::vector<TextFile> php_bindings(const Api& api) {
  return PhpWriter().write(api);
}

}  // namespace orrery::detail
