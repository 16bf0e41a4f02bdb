#pragma once

#include <orrery/sim/script/detail/lua/vm.hpp>

namespace orrery::detail::lua {

// values.cpp

void push_text(lua_State* lua, std::string_view text);
/// Empty unless it is a string.
std::string_view text_at(lua_State* lua, int index);
/// For an argument that is not what a function takes.
Failure wrong_argument(lua_State* lua, int index, std::string_view wanted);
Result<double> number_argument(lua_State* lua, int index);
Result<std::string_view> text_argument(lua_State* lua, int index);

/// What JSON has no form for is an object with one key: "$entity", "$vec2", "$vec3", "$vec4",
/// "$quat",
/// "$number" for an infinity, and "$map" for a table with other keys than names or 1 to n.
void push_value(lua_State* lua, const Value& value);
/// `name` is what an error calls it. Objects come out sorted by key.
Result<Value> read_value(lua_State* lua, int index, std::string_view name);
/// Likewise for a value that will not come back into Lua, in which a component stands for its
/// fields.
Result<Value> read_result(lua_State* lua, int index, std::string_view name);
void push_object(lua_State* lua, const Type& type, const void* object);

// vectors.cpp

/// Immutable, so that two variables never share one by accident.
struct Vector {
  enum class Kind : std::uint8_t { vec2, vec3, vec4, quat };
  static constexpr std::array<std::string_view, 4> tags = {"$vec2", "$vec3", "$vec4", "$quat"};

  Kind kind = Kind::vec3;
  std::array<float, 4> parts{};

  [[nodiscard]] std::size_t size() const { return std::min(std::to_underlying(kind) + 2, 4); }
  [[nodiscard]] std::string_view tag() const { return tags[std::to_underlying(kind)]; }
};

void open_vectors(lua_State* lua);
void push_vector(lua_State* lua, const Vector& vector);
int push_vector(lua_State* lua, Vec3 vector);
const Vector* vector_at(lua_State* lua, int index);
Result<Vec3> vec3_argument(lua_State* lua, int index);

// entities.cpp

void open_entities(lua_State* lua);
/// One entity is always the same Lua value, so it can be a key. The null one is nil.
void push_entity(lua_State* lua, Entity entity);
/// no_entity, which stands for null where nil cannot.
void push_no_entity(lua_State* lua);
const Entity* entity_at(lua_State* lua, int index);
/// The fields of a component, or null if it is something else or is gone.
Value component_at(lua_State* lua, int index);

// library.cpp

void open_library(lua_State* lua);
/// Both take lists that end with an empty entry. Each operator has the methods as its upvalue.
void open_table(lua_State* lua, const char* name, const luaL_Reg* functions);
void open_class(lua_State* lua, const char* name, const luaL_Reg* operators,
                const luaL_Reg* methods);

// powers.cpp

/// Lua's `^` calls the C library's pow, which differs between machines. This rewrites `a ^ b` as
/// `a ^ __pow ^ b`, whose metamethods call the engine's. `^` groups to the right, so nothing else
/// about the expression changes, and neither do line numbers.
std::string route_powers(std::string_view source);

}  // namespace orrery::detail::lua
