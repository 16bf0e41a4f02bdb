#pragma once

// This folder is written for Lua 5.4. In a build with Luau, the sources that the module's
// CMakeLists.txt lists are compiled a second time, with ORRERY_LUAU_DIALECT defined. What the two
// do differently is here for Lua, and under the same names in luau/dialect.hpp.

#ifdef ORRERY_LUAU_DIALECT

#include <orrery/sim/script/detail/luau/dialect.hpp>

#else

#include <lua.hpp>

#include <cstdint>
#include <string_view>

namespace orrery::detail::lua {

/// The key of a metatable under which errors find the name of its type.
inline constexpr const char* type_name_key = "__name";

/// Opens the libraries that only this dialect has.
inline void open_dialect(lua_State* /*lua*/) {}

/// Pushes the function of a project's file, or else a message, and gives Lua's status.
int load_script(lua_State* lua, std::string_view text, const char* name);

/// Whether a number is stored as an integer.
inline bool is_whole(lua_State* lua, int index) {
  return lua_isinteger(lua, index) != 0;
}

inline std::int64_t whole_at(lua_State* lua, int index) {
  return lua_tointeger(lua, index);
}

/// False, with nothing pushed, if no number holds it exactly.
inline bool push_whole(lua_State* lua, std::int64_t whole) {
  lua_pushinteger(lua, whole);
  return true;
}

inline bool is_buffer(lua_State* /*lua*/, int /*index*/) {
  return false;
}

/// Whether the machine itself refuses writes to a table, raw ones too.
inline bool is_read_only(lua_State* /*lua*/, int /*index*/) {
  return false;
}

/// Empties a table whose __newindex the library can get around. Lua's cannot.
inline void forget_raw_writes(lua_State* /*lua*/, int /*index*/) {}

}  // namespace orrery::detail::lua

#endif
