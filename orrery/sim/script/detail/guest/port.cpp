#include <orrery/sim/script/detail/guest/port.hpp>

#include <ranges>

namespace orrery::detail {

Result<Value> Port::ask(std::string_view function, std::initializer_list<Value> arguments) {
  ORRERY_TRY_ASSIGN(const CatalogFunction* found, catalog().function(function));
  return ask(*found, std::span(arguments));
}

Result<std::vector<Value>> in_parameter_order(const CatalogFunction& function, const Value& given) {
  const std::vector<std::string_view> names(function.parameters.begin(), function.parameters.end());
  std::vector<Value> arguments(names.size());
  for (const auto& [key, value] : given.members()) {
    const auto name = std::ranges::find(names, key.view());
    if (name == names.end()) {
      return fail("unknown_field", "{} has no parameter '{}'", function.name, key.view())
          .hint(suggest(key.view(), names));
    }
    arguments[name - names.begin()] = value;
  }
  return arguments;
}

Result<Value> draw_from(Random& stream, std::string_view function,
                        std::span<const Value> arguments) {
  if (function == "random.number") {
    return stream.unit();
  }
  const auto low = arguments.size() >= 2 ? arguments[0].to_integer() : std::nullopt;
  const auto high = arguments.size() >= 2 ? arguments[1].to_integer() : std::nullopt;
  if (!low || !high || *low > *high) {
    return fail("script_error", "random.integer needs whole numbers, the lower one first")
        .hint("Write it like random.integer(1, 6).");
  }
  const auto first = static_cast<std::uint64_t>(*low);
  return static_cast<std::int64_t>(first +
                                   stream.below(static_cast<std::uint64_t>(*high) - first + 1));
}

std::string_view stream_name(std::string_view function, std::span<const Value> arguments,
                             std::string_view script) {
  const std::size_t index = function == "random.number" ? 0 : 2;
  return index < arguments.size() && arguments[index].is_string() ? arguments[index].as_string()
                                                                  : script;
}

Result<std::string> resolve_import(std::string_view from, std::string_view name) {
  if (!name.starts_with("./") && !name.starts_with("../")) {
    return std::string(name);
  }
  const std::size_t scheme = from.find("://");
  const std::size_t root = scheme == std::string_view::npos ? 0 : from.find('/', scheme + 3) + 1;
  std::string path(from.substr(0, from.rfind('/') + 1));
  for (const auto part : std::views::split(name, '/')) {
    const std::string_view word(part);
    if (word == ".." && path.size() <= root) {
      return fail("outside_project", "'{}' leaves the project", name)
          .hint("Import only files that are in it.");
    }
    if (word == "..") {
      path.pop_back();
      path.erase(path.rfind('/') + 1);
    } else if (word != "." && !word.empty()) {
      path += format_text("{}/", word);
    }
  }
  return path.substr(0, path.size() - 1);
}

Failure foreign_entity(Entity entity) {
  return fail("script_error", "entity {} is from another world", to_string(entity))
      .hint("Keep entities in the script's state, and nowhere else, between callbacks.");
}

}  // namespace orrery::detail
