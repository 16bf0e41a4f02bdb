#include <orrery/world/commands/registry.hpp>
#include <orrery/world/scene/detail/declared_names.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::string_view engine_type = "a type of the engine";

bool is_small(char letter) {
  return letter >= 'a' && letter <= 'z';
}

bool is_capital(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

bool is_small_or_digit(char letter) {
  return is_small(letter) || (letter >= '0' && letter <= '9');
}

Result<> check_name(std::string_view what, std::string_view name, bool well_formed,
                    std::string_view rule) {
  if (name.size() > longest_name) {
    return fail("too_large", "the name of {} has {} bytes, and may have {}", what, name.size(),
                longest_name)
        .hint("Shorten it, and say the rest in a 'doc'.");
  }
  if (!well_formed) {
    return fail("invalid_name", "'{}' cannot be the name of {}", name, what)
        .hint(std::string(rule));
  }
  return {};
}

}  // namespace

Result<> check_snake_case(std::string_view what, std::string_view name) {
  const auto is_allowed = [](char letter) { return is_small_or_digit(letter) || letter == '_'; };
  return check_name(what, name,
                    !name.empty() && is_small(name.front()) && !name.ends_with('_') &&
                        !name.contains("__") && std::ranges::all_of(name, is_allowed),
                    "Write it like max_speed: words of a to z and digits, with one underscore "
                    "between them, and a letter first.");
}

std::string type_name_part(std::string_view name) {
  std::string result;
  char before = '_';
  for (const char letter : name) {
    if (letter != '_') {
      result += before == '_' && is_small(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    before = letter;
  }
  return result;
}

TypeNames::TypeNames(const Registry& registry) {
  for (const ComponentInfo& component : registry.components()) {
    if (component.type->prototype == nullptr) {
      note(*component.type, "a component of the engine");
    }
  }
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::resource) {
      note(*single.type, "a resource of the engine");
    } else {
      note(*single.type->element, "an event of the engine");
    }
  }
  for (const Command& command : registry.commands()) {
    note(*command.parameters, engine_type);
  }
  // What bindings call the types of fields, which have no such name here.
  for (const char* name : {"Affine", "Asset", "Blob", "Color", "Entity", "Matrix", "Quat", "String",
                           "Value", "Vec2", "Vec3", "Vec4", "World"}) {
    owners_.emplace(name, engine_type);
  }
}

void TypeNames::note(const Type& type, std::string_view owner) {
  owners_.emplace(type.name, owner);
  if (type.element != nullptr) {
    note(*type.element, engine_type);
  }
  for (const Field& field : type.fields) {
    note(*field.type, engine_type);
  }
}

Result<> TypeNames::claim_for_component(std::string_view name) {
  const auto is_allowed = [](char letter) {
    return is_small_or_digit(letter) || is_capital(letter);
  };
  ORRERY_TRY(
      check_name("a component", name,
                 !name.empty() && is_capital(name.front()) && std::ranges::all_of(name, is_allowed),
                 "Write it like HitPoints: the letters A to Z and digits, and a capital first."));
  if (const auto [found, fresh] = owners_.emplace(name, "a component in this file"); !fresh) {
    return fail("duplicate_name", "'{}' is already the name of {}", name, found->second)
        .hint(format_text("Rename the component, perhaps to Game{}.", name));
  }
  return {};
}

Result<std::string> TypeNames::claim_for_enumeration(std::string_view component,
                                                     std::string_view field) {
  std::string name = std::string(component) + type_name_part(field);
  if (const auto [found, fresh] =
          owners_.emplace(name, format_text("the enum of {}.{}", component, field));
      !fresh) {
    return fail("duplicate_name", "its enum is called {}, which is already the name of {}", name,
                found->second)
        .hint("An enum is named after its component and its field. Rename one of them.");
  }
  return name;
}

}  // namespace orrery::detail
