#include <apps/orrery-packager/wheel.hpp>
#include <orrery/world/commands/registry.hpp>

#include <map>

namespace orrery {
namespace {

constexpr std::string_view stub_start = R"(# Made from the engine's registry of commands.

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

_Entity: TypeAlias = str | np.void
_Text: TypeAlias = str | os.PathLike[str]
_Whole: TypeAlias = int | np.integer[Any]
_Number: TypeAlias = float | np.number[Any]
)";

/// As _commands.py spells it.
std::string python_word(std::string_view name) {
  static constexpr std::string_view keywords[] = {
      "and",    "as",   "assert", "async",  "await",  "break",   "class",    "continue",
      "def",    "del",  "elif",   "else",   "except", "finally", "for",      "from",
      "global", "if",   "import", "in",     "is",     "lambda",  "nonlocal", "not",
      "or",     "pass", "raise",  "return", "try",    "while",   "with",     "yield"};
  return format_text("{}{}", name, std::ranges::contains(keywords, name) ? "_" : "");
}

std::string annotation_of(const Type& type) {
  using enum TypeKind;
  switch (type.kind) {
    case boolean:
      return "bool";
    case int32:
    case uint32:
    case int64:
    case uint64:
      return "_Whole";
    case float32:
    case float64:
      return "_Number";
    case vec2:
    case vec3:
    case vec4:
    case quaternion:
    case color:
      return "ArrayLike";
    case entity:
      return "_Entity";
    case enumeration: {
      std::string names;
      for (const std::string& name : type.enumerators) {
        names += format_text("{}\"{}\"", names.empty() ? "" : ", ", name);
      }
      return format_text("Literal[{}]", names);
    }
    case string:
    case asset:
    case blob:
      return "_Text";
    case array:
      return format_text("Sequence[{}]", annotation_of(*type.element));
    case optional:
      return annotation_of(*type.element);
    case structure:
      return "Mapping[str, Any]";
    case value:
      break;
  }
  return "Any";
}

std::string docstring_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped.append(letter == '\\' || letter == '"' ? 1 : 0, '\\') += letter;
  }
  return escaped;
}

std::string method_stub(std::string_view name, const Command& command) {
  std::string parameters;
  std::string docs;
  for (const Field& field : command.parameters->fields) {
    parameters += format_text("        {}: {}{},\n", python_word(field.name),
                              annotation_of(*field.type), field.required ? "" : " | None = None");
    docs += format_text("\n        {}: {}", python_word(field.name), docstring_text(field.doc));
  }
  return format_text(
      "    def {}(\n        self,\n        /,\n{}{}    ) -> dict[str, Any]:\n        "
      "\"\"\"{}\n{}\n        \"\"\"\n",
      python_word(name), parameters.empty() ? "" : "        *,\n", parameters,
      docstring_text(command.info.doc), docs);
}

}  // namespace

std::string command_stubs(const Registry& registry) {
  std::map<std::string_view, std::string> groups;
  std::string own = "    def call(self, method: str, /, **params: Any) -> Any: ...\n";
  for (const Command& command : registry.commands()) {
    const std::string_view name = command.info.name;
    const std::size_t dot = name.find('.');
    (dot == std::string_view::npos ? own : groups[name.substr(0, dot)]) +=
        method_stub(name.substr(dot + 1), command);
  }
  std::string text(stub_start);
  for (const auto& [group, methods] : groups) {
    text += format_text("\nclass _Of_{}:\n{}", group, methods);
    own +=
        format_text("    @property\n    def {}(self) -> _Of_{}: ...\n", python_word(group), group);
  }
  return text + "\nclass Commands:\n" + own;
}

}  // namespace orrery
