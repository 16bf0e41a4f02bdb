// Types and signatures as text.

#include <orrery/base/core/assert.hpp>
#include <orrery/sim/script/detail/api/functions.hpp>

#include <array>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::array<std::string_view, 23> kind_names = {
    "nothing", "any",    "bool",  "int32", "uint32", "int64", "uint64", "float",
    "double",  "string", "bytes", "vec2",  "vec3",   "vec4",  "quat",   "color",
    "matrix",  "entity", "asset", "",      "",       "list",  "map"};

ApiType parse_type(std::string_view text) {
  ApiType type{.optional = text.ends_with('?')};
  text.remove_suffix(type.optional ? 1 : 0);
  if (text.starts_with("list<")) {
    type.kind = ApiType::Kind::list;
    type.element = std::make_shared<ApiType>(parse_type(text.substr(5, text.size() - 6)));
  } else if (const auto* known = std::ranges::find(kind_names, text); known != kind_names.end()) {
    type.kind = static_cast<ApiType::Kind>(known - kind_names.begin());
  } else {
    type.kind = ApiType::Kind::record;
    type.name = text;
  }
  return type;
}

}  // namespace

std::string ApiType::text() const {
  const std::string_view word = name.empty() ? kind_names[std::to_underlying(kind)] : name;
  return format_text("{}{}{}", word, element != nullptr ? "<" + element->text() + ">" : "",
                     optional ? "?" : "");
}

ApiFunction parse_signature(std::string_view signature) {
  const std::size_t open = signature.find_first_of("({");
  const std::size_t close = signature.find_first_of(")}");
  const std::size_t dot = signature.find('.');
  const std::size_t arrow = signature.find(" -> ");
  ORRERY_ASSERT(dot < open && open < close, "a signature is like 'a.b(c: d) -> e'");
  ApiFunction function{
      .group = std::string(signature.substr(0, dot)),
      .verb = std::string(signature.substr(dot + 1, open - dot - 1)),
      .result =
          parse_type(arrow != std::string_view::npos ? signature.substr(arrow + 4) : "nothing"),
      .named = signature[open] == '{'};
  const std::string_view list = signature.substr(open + 1, close - open - 1);
  for (const auto part : std::views::split(list, std::string_view(", "))) {
    const std::string_view text(part);
    const std::string_view name = text.substr(0, text.find(':'));
    const std::string_view type = text.substr(name.size() + 2);
    function.variadic = name.ends_with("...");
    function.parameters.push_back(
        {.name = std::string(name.substr(0, name.find('.'))),
         .type =
             parse_type(function.variadic ? format_text("list<{}>", type) : std::string(type))});
  }
  return function;
}

}  // namespace orrery::detail
