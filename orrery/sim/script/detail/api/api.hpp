#pragma once

#include <orrery/base/core/value.hpp>

#include <memory>
#include <string>
#include <vector>

// The one schema of what scripts can reach. It is made from reflection, the registry and the table
// in functions.hpp, and each language's bindings are made from it.

namespace orrery {
class Registry;
}

namespace orrery::detail {

/// Rises when bindings that were made for the last one would misread the engine.
inline constexpr std::uint32_t script_api_version = 1;

struct ApiType {
  enum class Kind : std::uint8_t {
    nothing,  ///< The result of a function that has none.
    any,
    boolean,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64,
    string,
    bytes,
    vec2,
    vec3,
    vec4,
    quat,
    color,
    matrix,
    entity,
    asset,
    enumeration,  ///< It travels as the name of its value.
    record,       ///< It travels as a map.
    list,
    map,  ///< From names to anything.
  };

  Kind kind = Kind::any;
  /// It may be null. So may an entity in a field, in place of the null entity.
  bool optional = false;
  std::string name;  ///< Of an enumeration or a record.
  std::shared_ptr<const ApiType> element;

  /// "list<vec3>", "Hit?"
  [[nodiscard]] std::string text() const;
};

/// A field, or a parameter. One that is optional may be left out.
struct ApiMember {
  std::string name;
  std::string doc;
  ApiType type;
};

struct ApiRecord {
  std::string name;
  std::string doc;
  std::vector<ApiMember> members;
  bool read_only = false;  ///< A component that the engine works out.
};

struct ApiEnumeration {
  std::string name;
  std::string doc;
  std::vector<std::string> values;
};

struct ApiFunction {
  std::string group;  ///< "world"; empty for a command with no dot in its name.
  std::string verb;   ///< "find"
  std::string doc;
  std::vector<ApiMember> parameters;  ///< Those that are optional come last.
  ApiType result;
  /// Languages with no named arguments take them in one table or object.
  bool named = false;
  /// Its one parameter is a list, which a caller spells out as several arguments.
  bool variadic = false;

  /// "world.find"
  [[nodiscard]] std::string name() const { return group.empty() ? verb : group + "." + verb; }
};

/// Each list is sorted by name, apart from `records`, in which each follows those that it uses. No
/// two components, events, records or enumerations have the same name.
struct Api {
  std::vector<ApiRecord> components;
  /// An event is a map of its fields, and of `type`, which is its name.
  std::vector<ApiRecord> events;
  std::vector<ApiRecord> records;
  std::vector<ApiEnumeration> enumerations;
  /// Called by name, with their arguments in order. Each is in a group, such as input or world.
  std::vector<ApiFunction> functions;
  /// Called through "world.call", with a map of the arguments that were given. Each is `named`, and
  /// gives a map.
  std::vector<ApiFunction> commands;
};

Api describe_api(const Registry& registry);
Value api_value(const Api& api);

}  // namespace orrery::detail
