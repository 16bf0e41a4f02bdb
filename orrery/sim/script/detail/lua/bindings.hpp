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

void push_value(lua_State* lua, const Value& value);
/// `name` is what an error calls it. Objects come out sorted by key.
Result<Value> read_value(lua_State* lua, int index, std::string_view name);
/// Likewise for a value that will not come back into Lua, in which a component stands for its
/// fields.
Result<Value> read_result(lua_State* lua, int index, std::string_view name);
/// True only if reading it would give this value. It is quick, and so says no for any table.
bool holds_value(lua_State* lua, int index, const Value& value);

// vectors.cpp

/// Immutable, so that two variables never share one by accident.
struct Vector {
  static constexpr Class own_class = Class::vector;

  Class kind = own_class;
  Shape shape = Shape::vec3;
  std::array<float, 4> parts{};

  [[nodiscard]] std::size_t size() const { return float_count(shape); }
};

void open_vectors(lua_State* lua);
Result<Vec3> vec3_argument(lua_State* lua, int index);

// boxes.cpp

/// What else Lua has no type for: bytes, an asset, a matrix, an integer that its numbers cannot
/// hold. Its contents follow it in memory; an integer's are its digits.
struct Boxed {
  static constexpr Class own_class = Class::boxed;

  Class kind = own_class;
  Shape shape{};
  std::size_t size = 0;

  [[nodiscard]] std::string_view contents() const {
    return {reinterpret_cast<const char*>(this + 1), size};
  }
  [[nodiscard]] Value value() const;
};

void open_boxes(lua_State* lua);
void push_boxed(lua_State* lua, const Value& value);

// entities.cpp

struct EntityRef {
  static constexpr Class own_class = Class::entity;

  Class kind = own_class;
  std::uint32_t world = 0;
  Entity entity;
};

void open_entities(lua_State* lua);
/// One entity is always the same Lua value, so it can be a key. The null one is no_entity.
void push_entity(lua_State* lua, Entity entity);
/// Fails for one from another world.
Result<Entity> entity_argument(lua_State* lua, int index);
/// The fields of a component, or null if it is something else or is gone.
Value component_at(lua_State* lua, int index);

// columns.cpp

/// Fills the table at the top of the stack, which the last call may have filled too.
void fill_columns(lua_State* lua, const ScriptColumns& columns);
/// Copies back those that may be written, from the table at `index`. The table that fill_columns
/// was given is at the top of the stack.
Result<> read_columns(lua_State* lua, int index, const ScriptColumns& columns);

// library.cpp

void open_library(lua_State* lua);
/// Both take lists that end with an empty entry.
void open_table(lua_State* lua, const char* name, const luaL_Reg* functions);
/// Takes the table of methods from the stack. Each operator has that as its upvalue.
void open_class(lua_State* lua, Class kind, const char* name, const luaL_Reg* operators);
void push_functions(lua_State* lua, const luaL_Reg* functions);
/// Calls one of the catalog's functions, and pushes its result.
Result<int> push_answer(lua_State* lua, std::string_view function,
                        std::initializer_list<Value> arguments);

}  // namespace orrery::detail::lua
