#pragma once

#include <orrery/base/core/result.hpp>

#include <map>

namespace orrery {
class Registry;
struct Type;
}  // namespace orrery

// Bindings for script languages are generated from the names that a project declares. So they are
// plain identifiers, and no two types share one.

namespace orrery::detail {

/// `what` is "a field" or the like.
Result<> check_snake_case(std::string_view what, std::string_view name);

/// "MaxSpeed" for "max_speed".
std::string type_name_part(std::string_view name);

/// The names of the engine's types, and of those that a file has declared so far.
class TypeNames {
 public:
  explicit TypeNames(const Registry& registry);

  Result<> claim_for_component(std::string_view name);
  /// Gives the name of the field's enumeration.
  Result<std::string> claim_for_enumeration(std::string_view component, std::string_view field);

 private:
  void note(const Type& type, std::string_view owner);

  std::map<std::string, std::string, std::less<>> owners_;  ///< What has each name, in words.
};

}  // namespace orrery::detail
