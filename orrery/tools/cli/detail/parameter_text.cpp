#include <orrery/base/json/json.hpp>
#include <orrery/tools/cli/detail/parameter_text.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

bool is_text(TypeKind kind) {
  return kind == TypeKind::string || kind == TypeKind::asset || kind == TypeKind::entity ||
         kind == TypeKind::enumeration || kind == TypeKind::blob;
}

bool is_vector(TypeKind kind) {
  return kind >= TypeKind::vec2 && kind <= TypeKind::color;
}

bool looks_like_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
}

}  // namespace

std::string shape_of(const Type& type) {
  switch (type.kind) {
    case TypeKind::optional:
      return shape_of(*type.element);
    case TypeKind::array:
      return is_text(type.element->kind) ? "A,B,..." : "JSON";
    case TypeKind::boolean:
      return "[true|false]";
    case TypeKind::vec2:
      return "X,Y";
    case TypeKind::vec3:
      return "X,Y,Z";
    case TypeKind::vec4:
    case TypeKind::quaternion:
      return "X,Y,Z,W";
    case TypeKind::color:
      return "R,G,B,A";
    case TypeKind::entity:
      return "ENTITY";
    case TypeKind::enumeration:
      return type.enumerators | std::views::join_with('|') | std::ranges::to<std::string>();
    case TypeKind::value:
    case TypeKind::structure:
      return "JSON";
    default:
      return is_text(type.kind) ? "TEXT" : "N";
  }
}

Result<Value> read_parameter(const Type& type, const std::string& text) {
  if (type.kind == TypeKind::optional) {
    return read_parameter(*type.element, text);
  }
  if (is_text(type.kind)) {
    return text;
  }
  if (looks_like_json(text)) {
    return parse_json(text);
  }
  if (type.kind == TypeKind::boolean && text.empty()) {
    return true;
  }
  if (type.kind == TypeKind::array && is_text(type.element->kind)) {
    Value items = Value::array();
    for (const auto item : std::views::split(text, ',')) {
      items.push(std::string_view(item));
    }
    return items;
  }
  // What is not JSON goes as text, for the command to take, as with 320x180, or to explain.
  const bool listed = type.kind == TypeKind::array || is_vector(type.kind) || text.contains(',');
  return parse_json(listed ? "[" + text + "]" : text).value_or(text);
}

}  // namespace orrery::detail
